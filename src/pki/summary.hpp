// What path building needs of a certificate, small enough to keep when the certificate is gone.
#pragma once

#include "ferrule/pki/certificate.hpp"
#include "ferrule/pki/path_checks.hpp"
#include "pki/seal.hpp"

namespace ferrule::pki::detail {

class Summary {
 public:
  struct Facts {
    // Fingerprints of the key identifiers; zero if there is none.
    std::uint32_t subject_key_id;
    std::uint32_t authority_key_id;
    std::uint32_t issuer;  // A fingerprint too.
    std::uint16_t position;
    SignatureAlgorithm signature_algorithm;
    std::uint8_t max_path_length;
    bool is_self_issued : 1;
    bool is_ca : 1;
    bool may_issue : 1;  // It has passed the checks of an issuer.
    bool may_sign_crls : 1;
    std::array<std::uint8_t, 3> extension_parts;  // Which part holds each Kept extension.
  };

  // No summary is larger than its certificate by more than this.
  static constexpr std::size_t max_growth = 96;

  Summary() = default;
  // Points into the certificate and to `digest`, which is that of its signed part. Ed25519
  // hashes the issuer's key first, so there `digest` is the signed part itself.
  Summary(const Certificate& certificate, std::uint16_t position, Bytes digest = {},
          bool may_issue = true);
  // Points into `stored`, which starts with what store() wrote.
  explicit Summary(Bytes stored);

  // Drops what none of these will ask for.
  void trim_for(const PathChecks& checks);

  std::size_t stored_size() const;
  // Writes it at the start of `room`, and may overwrite the rest. The certificate may lie in
  // `room`. Of all the bytes that it has to move, it moves those from `first` up to `end`; go on
  // from there until it returns true.
  bool store(MutableBytes room, std::size_t first, std::size_t end) const;

  const Facts& facts() const { return facts_; }
  Bytes digest() const { return parts_[digest_part]; }
  Bytes serial_number() const { return parts_[serial_number_part]; }
  Bytes issuer() const { return parts_[issuer_part]; }
  Bytes subject() const { return parts_[subject_part]; }
  Bytes public_key() const { return parts_[public_key_part]; }
  Bytes signature() const { return parts_[signature_part]; }
  Seal seal() const {
    return {facts_.signature_algorithm, facts_.authority_key_id, digest(), signature()};
  }

  // As Certificate has them.
  Bytes alt_names() const { return parts_[facts_.extension_parts[kept_names]]; }
  Bytes name_constraints() const { return parts_[facts_.extension_parts[kept_constraints]]; }
  Bytes crl_distribution_points() const { return parts_[facts_.extension_parts[kept_points]]; }

 private:
  enum Kept { kept_names, kept_constraints, kept_points, kept_count };

  // In the order that a certificate has them, which store() relies on.
  enum Part {
    digest_part,
    serial_number_part,
    issuer_part,
    subject_part,
    public_key_part,
    first_extension_part,
    signature_part = first_extension_part + static_cast<int>(kept_count),
    part_count,
  };

  struct Header {
    Facts facts;
    std::array<std::uint32_t, part_count> sizes;
  };

  // A summary that holds the signed part stores where the others lie in that, and not their bytes.
  static constexpr std::size_t offset_size = 4;
  bool holds_signed_part() const {
    return facts_.signature_algorithm.kind == SignatureKind::ed25519 && !digest().empty();
  }
  bool is_stored(std::size_t part) const {
    return part == digest_part || part == signature_part || !holds_signed_part();
  }

  Facts facts_{};
  std::array<Bytes, part_count> parts_{};
};

// A short hash that is zero only for no bytes. It is a hint, and nothing is trusted on its word.
std::uint32_t fingerprint(Bytes bytes);

}  // namespace ferrule::pki::detail
