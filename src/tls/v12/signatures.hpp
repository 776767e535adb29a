// Signatures in version 1.2, whose codes name a hash and a kind of key, but no curve.
#pragma once

#include "tls/handshake/peer_proof.hpp"

namespace ferrule::tls::detail::v12 {

// Zero for Ed25519, which cannot sign a digest. Only the suite's hash of the handshake is kept, so
// a client's CertificateVerify must use that.
std::uint16_t code_for(pki::SignatureKind kind, const HashAlgorithm& hash);

constexpr bool fits_suite(pki::KeyType type, SuiteKind kind) {
  return kind == (type == pki::KeyType::rsa ? SuiteKind::ecdhe_rsa : SuiteKind::ecdhe_ecdsa);
}

// RFC 8422, 5.4: the two randoms, then the ServerECDHParams.
class SignedParameters {
 public:
  SignedParameters(const Handshake& handshake, Bytes parameters);

  // Empty if the parameters are too long for any curve.
  Bytes bytes() const { return Bytes{storage_}.first(size_); }

 private:
  std::array<std::uint8_t, 2 * hello_random_size + 4 + 133> storage_{};
  std::size_t size_ = 0;
};

// Each leaves the check in the handshake's task.
Status start_verifying_parameters(Handshake& handshake, Bytes parameters,
                                  const SignatureField& field);
Status start_verifying_transcript(Handshake& handshake, const SignatureField& field);

}  // namespace ferrule::tls::detail::v12
