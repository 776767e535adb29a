// What path building needs of a certificate, small enough to keep when the certificate is gone.
#pragma once

#include "ferrule/pki/certificate.hpp"

namespace ferrule::pki::detail {

class Summary {
 public:
  struct Facts {
    // Fingerprints of the key identifiers; zero if there is none.
    std::uint32_t subject_key_id;
    std::uint32_t authority_key_id;
    std::uint16_t position;
    SignatureAlgorithm signature_algorithm;
    std::uint8_t max_path_length;
    bool is_self_issued;
  };

  // Points into the certificate and to `digest`, which is that of its signed part.
  Summary(const Certificate& certificate, std::uint16_t position, Bytes digest = {});
  // Points into `stored`, which starts with what store() wrote.
  explicit Summary(Bytes stored);

  std::size_t stored_size() const;
  // Writes it at the start of `room`, and may overwrite the rest. The certificate may lie in
  // `room`.
  void store(MutableBytes room) const;

  const Facts& facts() const { return facts_; }
  Bytes digest() const { return parts_[digest_part]; }
  Bytes issuer() const { return parts_[issuer_part]; }
  Bytes subject() const { return parts_[subject_part]; }
  Bytes public_key() const { return parts_[public_key_part]; }
  Bytes signature() const { return parts_[signature_part]; }

 private:
  // In the order that a certificate has them, which store() relies on.
  enum Part { digest_part, issuer_part, subject_part, public_key_part, signature_part, part_count };

  struct Header {
    Facts facts;
    std::array<std::uint32_t, part_count> sizes;
  };

  Facts facts_{};
  std::array<Bytes, part_count> parts_{};
};

// A short hash that is zero only for no bytes. It is a hint, and nothing is trusted on its word.
std::uint32_t fingerprint(Bytes bytes);

}  // namespace ferrule::pki::detail
