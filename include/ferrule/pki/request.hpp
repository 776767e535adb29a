// Certificate requests (PKCS #10, RFC 2986), signed by a key in memory or in a device.
#pragma once

#include "ferrule/pki/peer_name.hpp"
#include "ferrule/pki/signer.hpp"

namespace ferrule::pki {

// What a request asks a CA to certify.
struct RequestFields {
  // As in "CN=device-1,O=Example" or "/CN=device-1/O=Example", in UTF-8, and encoded in the order
  // given. The attributes are CN, O, OU, C, ST, L, DC, serialNumber and emailAddress. A backslash
  // takes the meaning from the punctuation after it, and \xNN is a byte.
  std::string_view subject;
  // The signer's public half as a DER SubjectPublicKeyInfo: see write_public_key(). Only its type
  // is checked here; Signer::check_matches() checks the rest.
  Bytes public_key;
  // For subjectAltName: DNS names, which may start with "*.", and IP addresses.
  std::span<const PeerName> names{};
};

// An operation, as task.hpp says, but that the fields are read at once. It signs with the hash of
// the key's best scheme, and for RSA with PKCS #1 v1.5, which every CA takes.
class CertificateRequest {
 public:
  // Enough if the subject and the names take `names_size` bytes as DER: their text, 24 bytes more
  // for each attribute, and 18 for each name.
  template <SigningKey Key>
  static constexpr std::size_t workspace_for(std::size_t names_size = 256) {
    return room_for(Signer::workspace_for<Key>, std::is_same_v<Key, RsaPrivateKey>) + names_size;
  }
  static std::size_t workspace_for(const Signer& signer, std::size_t names_size = 256) {
    return room_for(signer.workspace_size(), signer.key_type() == KeyType::rsa) + names_size;
  }

  CertificateRequest(const Signer& signer, const RequestFields& fields, Random& random,
                     MutableBytes workspace);

  Status poll();
  Status poll(WorkBudget& budget);
  Status wait();

  // After success, these write the request at the start of `output`, apart from the workspace, and
  // return its size. A failure writes nothing, so a larger output can be tried; twice the
  // workspace is always enough. PEM has lines that end in LF, and no final NUL.
  Result<std::size_t> write_pem(MutableBytes output) const { return write(output, false); }
  Result<std::size_t> write_der(MutableBytes output) const { return write(output, true); }

 private:
  static constexpr std::size_t room_for(std::size_t task, bool is_rsa) {
    const std::size_t key_and_signature = is_rsa ? 2 * (RsaPublicKey::max_bits / 8) + 48 : 304;
    constexpr std::size_t framing = 64;
    return task + key_and_signature + framing;
  }

  Status start(const Signer& signer, const RequestFields& fields, Random& random);
  Result<std::size_t> write(MutableBytes output, bool as_der) const;

  MutableBytes workspace_;
  Task task_;
  const SchemeInfo* scheme_ = nullptr;
  Bytes signed_part_;
  MutableBytes signature_;
  std::size_t signature_size_ = 0;
  Status status_;
};

}  // namespace ferrule::pki
