#include "tool/signatures.hpp"

namespace ferrule::tool {
namespace {

std::array<std::uint8_t, sm2_digest_size> sm2_digest(const Sm2PublicKey& key,
                                                     const SignedFile& file) {
  Sm2MessageHash running{key, file.id ? bytes_of(*file.id) : Bytes{sm2_default_id}};
  absorb_file(file.path, running);
  std::array<std::uint8_t, sm2_digest_size> digest{};
  check(running.finish(digest), "SM2");
  return digest;
}

}  // namespace

Signature signature_to_der(Bytes raw) {
  Signature der(P521::max_der_signature_size);
  const Result<std::size_t> size = ecdsa_signature_to_der(raw, der);
  check(size.status(), "the signature");
  der.resize(size.value());
  return der;
}

Signature sign(const RsaPrivateKey& key, const RsaPublicKey& /*half*/, const SignedFile& file,
               Random& random) {
  Signature signature(key.signature_size());
  check(file.pss ? rsa_pss_sign(key, file.hash(), file.digest(), random, signature)
                 : rsa_pkcs1_sign(key, file.hash(), file.digest(), random, signature),
        "RSA");
  return signature;
}

// OpenSSL's versions differ in the salt that they choose.
Status verify(const RsaPublicKey& key, const SignedFile& file, Bytes signature) {
  if (!file.pss) return rsa_pkcs1_verify(key, file.hash(), file.digest(), signature);
  return rsa_pss_verify(key, file.hash(), file.digest(), signature, {PssOptions::any_salt});
}

Signature sign(const legacy::DsaPrivateKey& key, const legacy::DsaPublicKey& /*half*/,
               const SignedFile& file, Random& random) {
  Signature raw(key.parameters().signature_size());
  check(legacy::dsa_sign(key, file.digest(), random, raw), "DSA");
  return signature_to_der(raw);
}

Status verify(const legacy::DsaPublicKey& key, const SignedFile& file, Bytes signature) {
  Signature raw(key.parameters().signature_size());
  FERRULE_TRY(legacy::dsa_signature_from_der(signature, raw));
  return legacy::dsa_verify(key, file.digest(), raw);
}

Signature sign(const Sm2PrivateKey& key, const Sm2PublicKey& half, const SignedFile& file,
               Random& random) {
  std::array<std::uint8_t, Sm2Curve::signature_size> raw{};
  check(sm2_sign_digest(key, sm2_digest(half, file), random, raw), "SM2");
  return signature_to_der(raw);
}

Status verify(const Sm2PublicKey& key, const SignedFile& file, Bytes signature) {
  std::array<std::uint8_t, Sm2Curve::signature_size> raw{};
  FERRULE_TRY(ecdsa_signature_from_der(signature, raw));
  return sm2_verify_digest(key, sm2_digest(key, file), raw);
}

}  // namespace ferrule::tool
