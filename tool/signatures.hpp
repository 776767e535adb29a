// Signs and verifies a file with each type of key, in the forms that OpenSSL reads and writes. All
// but EdDSA signing read it a piece at a time.
#pragma once

#include "ferrule/crypto/dsa.hpp"
#include "ferrule/crypto/eddsa.hpp"
#include "ferrule/crypto/ml_dsa.hpp"
#include "ferrule/crypto/rsa_signing.hpp"
#include "ferrule/crypto/sm2.hpp"
#include "tool/hashing.hpp"
#include "tool/signed_file.hpp"

namespace ferrule::tool {

using Signature = std::vector<std::uint8_t>;

Signature signature_to_der(Bytes raw);

Signature sign(const RsaPrivateKey& key, const RsaPublicKey& half, const SignedFile& file,
               Random& random);
Status verify(const RsaPublicKey& key, const SignedFile& file, Bytes signature);

Signature sign(const legacy::DsaPrivateKey& key, const legacy::DsaPublicKey& half,
               const SignedFile& file, Random& random);
Status verify(const legacy::DsaPublicKey& key, const SignedFile& file, Bytes signature);

Signature sign(const Sm2PrivateKey& key, const Sm2PublicKey& half, const SignedFile& file,
               Random& random);
Status verify(const Sm2PublicKey& key, const SignedFile& file, Bytes signature);

template <class Curve>
Signature sign(const EcPrivateKey<Curve>& key, const EcPublicKey<Curve>& /*half*/,
               const SignedFile& file, Random& random) {
  std::array<std::uint8_t, Curve::signature_size> raw{};
  check(ecdsa_sign(key, file.digest(), random, raw), "ECDSA");
  return signature_to_der(raw);
}

template <class Curve>
Status verify(const EcPublicKey<Curve>& key, const SignedFile& file, Bytes signature) {
  std::array<std::uint8_t, Curve::signature_size> raw{};
  FERRULE_TRY(ecdsa_signature_from_der(signature, raw));
  return ecdsa_verify(key, file.digest(), raw);
}

// The message is read twice, and a file that changed in between would give the key away. So it is
// copied to memory, and not mapped or read again.
template <class Curve>
Signature sign(const EddsaPrivateKey<Curve>& key, const EddsaPublicKey<Curve>& /*half*/,
               const SignedFile& file, Random& /*random*/) {
  Signature signature(Curve::signature_size);
  check(eddsa_sign(key, file.whole(), signature, file.context_bytes()), "EdDSA");
  return signature;
}

template <class Curve>
Status verify(const EddsaPublicKey<Curve>& key, const SignedFile& file, Bytes signature) {
  EddsaVerifier<Curve> verifier{key, signature, file.context_bytes()};
  absorb_file(file.path, verifier);
  return verifier.finish();
}

template <MlDsaSet Set>
auto ml_dsa_mu(const MlDsaPublicKey<Set>& key, const SignedFile& file) {
  MlDsaMessage message{key, file.context_bytes()};
  absorb_file(file.path, message);
  std::array<std::uint8_t, ml_dsa_mu_size> mu{};
  check(message.finish(mu), "ML-DSA");
  return mu;
}

template <MlDsaSet Set>
Signature sign(const MlDsaPrivateKey<Set>& key, const MlDsaPublicKey<Set>& half,
               const SignedFile& file, Random& random) {
  Signature signature(Set::signature_size);
  check(ml_dsa_sign_mu(key, ml_dsa_mu(half, file), random, signature), "ML-DSA");
  return signature;
}

template <MlDsaSet Set>
Status verify(const MlDsaPublicKey<Set>& key, const SignedFile& file, Bytes signature) {
  return ml_dsa_verify_mu(key, ml_dsa_mu(key, file), signature);
}

}  // namespace ferrule::tool
