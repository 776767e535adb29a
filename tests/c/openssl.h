/* OpenSSL as the holder of a key, and as the judge of what Ferrule writes. */
#ifndef TESTS_C_OPENSSL_H
#define TESTS_C_OPENSSL_H

#include <openssl/evp.h>

#include "harness.h"

/* From NAME.key. */
EVP_PKEY* openssl_key(const char* name);
/* As psa_export_public_key() has it. It lasts until the next call. */
ferrule_bytes_t openssl_public_key(EVP_PKEY* key);
/* Does what a ferrule_signing_t asks for, and returns the size. */
size_t openssl_sign(EVP_PKEY* key, int algorithm, ferrule_bytes_t input, uint8_t* output);
/* Whether this DER request is signed by `key`, and is for it. */
bool openssl_accepts_request(EVP_PKEY* key, ferrule_bytes_t der);

#endif
