/* A private key that is held elsewhere, such as by PSA Crypto or a secure element, behind one
 * callback that signs. It needs no change to the library's build. */
#ifndef FERRULE_C_SIGNER_H
#define FERRULE_C_SIGNER_H

#include "ferrule/c/keys.h"

FERRULE_BEGIN_C

enum {
  FERRULE_SIGN_ECDSA = 1, /* The signature is r then s, each as long as the curve's order. */
  FERRULE_SIGN_ED25519,
  FERRULE_SIGN_RSA_PSS, /* MGF1 has the digest's hash, and the salt its size. */
  FERRULE_SIGN_RSA_PKCS1
};

/* It stays where it is, with all that it points to, until the signing ends or is cancelled. */
typedef struct ferrule_signing {
  int algorithm;
  /* A digest, whose size says whether it is of SHA-256, SHA-384 or SHA-512. For Ed25519 it is the
   * message. */
  ferrule_bytes_t input;
  ferrule_buffer_t output;
  size_t written; /* The callback sets it. */
  /* The callback's own. It is zero at the first call, and is kept between the calls. */
  uint32_t step;
} ferrule_signing_t;

typedef struct ferrule_signer {
  /* Answers FERRULE_OK, or ferrule_status_pending to be called again, or a status with which the
   * connection then fails; one below zero becomes ferrule_status_engine_fault. Bound every wait.
   * Connections that share the key may each have a signing under way. */
  ferrule_status_t (*sign)(void* context, ferrule_signing_t* signing);
  /* Gives up a signing that is pending. It may be NULL if there is nothing to undo. */
  void (*cancel)(void* context, ferrule_signing_t* signing);
  void* context;
  /* As psa_export_public_key() writes it: an uncompressed point, Ed25519's 32 bytes, or a DER
   * RSAPublicKey. A connection does without it; ferrule_key_check() and requests need it. */
  ferrule_bytes_t public_key;
} ferrule_signer_t;

/* The signer is copied. */
#define ferrule_key_from_signer_p256 FERRULE_LINK_NAME(ferrule_key_from_signer_p256)
ferrule_status_t ferrule_key_from_signer_p256(ferrule_key_t* key, const ferrule_signer_t* signer);
#define ferrule_key_from_signer_p384 FERRULE_LINK_NAME(ferrule_key_from_signer_p384)
ferrule_status_t ferrule_key_from_signer_p384(ferrule_key_t* key, const ferrule_signer_t* signer);
#define ferrule_key_from_signer_p521 FERRULE_LINK_NAME(ferrule_key_from_signer_p521)
ferrule_status_t ferrule_key_from_signer_p521(ferrule_key_t* key, const ferrule_signer_t* signer);
#define ferrule_key_from_signer_ed25519 FERRULE_LINK_NAME(ferrule_key_from_signer_ed25519)
ferrule_status_t ferrule_key_from_signer_ed25519(ferrule_key_t* key,
                                                 const ferrule_signer_t* signer);
#define ferrule_key_from_signer_rsa FERRULE_LINK_NAME(ferrule_key_from_signer_rsa)
ferrule_status_t ferrule_key_from_signer_rsa(ferrule_key_t* key, const ferrule_signer_t* signer);

FERRULE_END_C

#endif
