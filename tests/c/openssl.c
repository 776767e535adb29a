#include "openssl.h"

#include <openssl/ecdsa.h>
#include <openssl/pem.h>
#include <openssl/rsa.h>

EVP_PKEY* openssl_key(const char* name) {
  const ferrule_bytes_t file = file_of(name, "key");
  BIO* const source = BIO_new_mem_buf(file.data, (int)file.size);
  EVP_PKEY* const key = PEM_read_bio_PrivateKey(source, NULL, NULL, NULL);
  BIO_free(source);
  CHECK(key != NULL);
  return key;
}

ferrule_bytes_t openssl_public_key(EVP_PKEY* key) {
  static uint8_t room[600];
  size_t size = sizeof room;
  uint8_t* cursor = room;
  if (EVP_PKEY_is_a(key, "ED25519")) {
    CHECK(EVP_PKEY_get_raw_public_key(key, room, &size) == 1);
  } else {
    size = (size_t)i2d_PublicKey(key, &cursor);
  }
  return ferrule_bytes(room, size);
}

static size_t without_der(EVP_PKEY* key, const uint8_t* der, size_t size, uint8_t* output) {
  const int half = (EVP_PKEY_get_bits(key) + 7) / 8;
  ECDSA_SIG* const signature = d2i_ECDSA_SIG(NULL, &der, (long)size);
  BN_bn2binpad(ECDSA_SIG_get0_r(signature), output, half);
  BN_bn2binpad(ECDSA_SIG_get0_s(signature), output + half, half);
  ECDSA_SIG_free(signature);
  return 2 * (size_t)half;
}

size_t openssl_sign(EVP_PKEY* key, int algorithm, ferrule_bytes_t input, uint8_t* output) {
  uint8_t made[512];
  size_t size = sizeof made;
  if (algorithm == FERRULE_SIGN_ED25519) {
    EVP_MD_CTX* const context = EVP_MD_CTX_new();
    CHECK(EVP_DigestSignInit(context, NULL, NULL, NULL, key) == 1);
    CHECK(EVP_DigestSign(context, made, &size, input.data, input.size) == 1);
    EVP_MD_CTX_free(context);
  } else {
    EVP_PKEY_CTX* const context = EVP_PKEY_CTX_new(key, NULL);
    CHECK(EVP_PKEY_sign_init(context) == 1);
    if (algorithm != FERRULE_SIGN_ECDSA) {
      EVP_PKEY_CTX_set_signature_md(context, input.size == 32   ? EVP_sha256()
                                             : input.size == 48 ? EVP_sha384()
                                                                : EVP_sha512());
    }
    if (algorithm == FERRULE_SIGN_RSA_PSS) {
      EVP_PKEY_CTX_set_rsa_padding(context, RSA_PKCS1_PSS_PADDING);
      EVP_PKEY_CTX_set_rsa_pss_saltlen(context, RSA_PSS_SALTLEN_DIGEST);
    }
    CHECK(EVP_PKEY_sign(context, made, &size, input.data, input.size) == 1);
    EVP_PKEY_CTX_free(context);
  }
  if (algorithm == FERRULE_SIGN_ECDSA) return without_der(key, made, size, output);
  memcpy(output, made, size);
  return size;
}

bool openssl_accepts_request(EVP_PKEY* key, ferrule_bytes_t der) {
  X509_REQ* const request = d2i_X509_REQ(NULL, &der.data, (long)der.size);
  const bool is_good = request != NULL && X509_REQ_verify(request, key) == 1 &&
                       EVP_PKEY_eq(X509_REQ_get0_pubkey(request), key) == 1;
  X509_REQ_free(request);
  return is_good;
}
