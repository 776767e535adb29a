// One SM2 key pair, held by both Ferrule and OpenSSL.
#pragma once

#include <openssl/evp.h>

#include "ferrule/crypto/sm2.hpp"
#include "kernel/weierstrass/reference.hpp"

namespace ferrule::test {

const ReferenceCurve& sm2_curve();

// GB/T 32918.4, 5.4.3, on OpenSSL's SM3.
Buffer reference_kdf(const Buffer& seed, std::size_t size);

class Party {
 public:
  explicit Party(const Integer& secret);
  explicit Party(Seeded& seeded) : Party{any_below(seeded, sm2_curve().n - 2) + 1} {}

  // Signatures and ciphertexts are in DER.
  Buffer openssl_sign(Bytes id, Bytes message) const;
  bool openssl_verify(Bytes id, Bytes message, Bytes signature) const;
  Buffer openssl_encrypt(Bytes plaintext) const;
  Buffer openssl_decrypt(Bytes ciphertext) const;

  // ZA of GB/T 32918.2, 5.5.
  Buffer reference_identity(const Buffer& id) const;

  Integer scalar;
  Buffer point;
  Sm2PrivateKey key;
  Sm2PublicKey public_key;

 private:
  std::shared_ptr<EVP_PKEY_CTX> context() const;

  std::shared_ptr<EVP_PKEY> other_;
};

}  // namespace ferrule::test
