/* Reads the settings, and works out what follows from them. docs/api/psa.md lists them. */
#ifndef FERRULE_PSA_DETAIL_SETTINGS_H
#define FERRULE_PSA_DETAIL_SETTINGS_H

#include "ferrule/base/config.h"

#if defined(__unix__) || defined(__APPLE__) || defined(_WIN32)
#define FERRULE_PSA_ON_A_PC 1
#else
#define FERRULE_PSA_ON_A_PC 0
#endif

#if defined(FERRULE_PSA_CONFIG_FILE)
#include FERRULE_PSA_CONFIG_FILE
#elif FERRULE_PSA_ON_A_PC
#include "psa/settings/everything.h"
#else
#include "psa/settings/firmware.h"
#endif

/* The token 1 if the setting is defined as 1 or as nothing, and otherwise the token 0. */
#define FERRULE_PSA_IS_ON(setting) FERRULE_PSA_PROBE(setting)
#define FERRULE_PSA_PROBE(value) FERRULE_PSA_SPLIT(FERRULE_PSA_COMMA_IF_##value 1, 0, ~)
#define FERRULE_PSA_COMMA_IF_1 ~,
#define FERRULE_PSA_COMMA_IF_ ~,
#define FERRULE_PSA_SPLIT(...) FERRULE_PSA_SECOND(__VA_ARGS__)
#define FERRULE_PSA_SECOND(first, second, ...) second
#define FERRULE_PSA_WANTS(name) FERRULE_PSA_IS_ON(PSA_WANT_##name)

/* Settings written for other libraries may split a key pair's uses. Any is taken to mean all. */
#if defined(PSA_WANT_KEY_TYPE_ECC_KEY_PAIR_BASIC) && !defined(PSA_WANT_KEY_TYPE_ECC_KEY_PAIR)
#define PSA_WANT_KEY_TYPE_ECC_KEY_PAIR PSA_WANT_KEY_TYPE_ECC_KEY_PAIR_BASIC
#endif
#if defined(PSA_WANT_KEY_TYPE_RSA_KEY_PAIR_BASIC) && !defined(PSA_WANT_KEY_TYPE_RSA_KEY_PAIR)
#define PSA_WANT_KEY_TYPE_RSA_KEY_PAIR PSA_WANT_KEY_TYPE_RSA_KEY_PAIR_BASIC
#endif
#if defined(PSA_WANT_KEY_TYPE_DH_KEY_PAIR_BASIC) && !defined(PSA_WANT_KEY_TYPE_DH_KEY_PAIR)
#define PSA_WANT_KEY_TYPE_DH_KEY_PAIR PSA_WANT_KEY_TYPE_DH_KEY_PAIR_BASIC
#endif

/* A key pair brings its public key with it. */
#define FERRULE_PSA_HAS_ECC \
  (FERRULE_PSA_WANTS(KEY_TYPE_ECC_PUBLIC_KEY) || FERRULE_PSA_WANTS(KEY_TYPE_ECC_KEY_PAIR))
#define FERRULE_PSA_HAS_RSA \
  (FERRULE_PSA_WANTS(KEY_TYPE_RSA_PUBLIC_KEY) || FERRULE_PSA_WANTS(KEY_TYPE_RSA_KEY_PAIR))
#define FERRULE_PSA_HAS_DH \
  (FERRULE_PSA_WANTS(KEY_TYPE_DH_PUBLIC_KEY) || FERRULE_PSA_WANTS(KEY_TYPE_DH_KEY_PAIR))

/* Numbers become part of symbols' names, so each is written as plain digits. */
#ifndef FERRULE_PSA_KEY_SLOTS
#define FERRULE_PSA_KEY_SLOTS 8
#endif
/* A slot takes a secret or a password of this size, or any larger key that the settings enable. */
#ifndef FERRULE_PSA_SECRET_BYTES
#define FERRULE_PSA_SECRET_BYTES 128
#endif
/* All the info, label, context and seed of one derivation, or its PBKDF2 salt. */
#ifndef FERRULE_PSA_DERIVATION_INPUT_BYTES
#define FERRULE_PSA_DERIVATION_INPUT_BYTES 256
#endif
#ifndef FERRULE_PSA_RSA_MIN_BITS
#define FERRULE_PSA_RSA_MIN_BITS 2048
#endif
#ifndef FERRULE_PSA_RSA_MAX_BITS
#define FERRULE_PSA_RSA_MAX_BITS 4096
#endif

/* The largest that is enabled, or 0. Ed448's encodings have 57 bytes. */
#define FERRULE_PSA_LARGEST_RSA (FERRULE_PSA_HAS_RSA ? FERRULE_PSA_RSA_MAX_BITS : 0)
#define FERRULE_PSA_LARGEST_DH                 \
  (FERRULE_PSA_WANTS(DH_RFC7919_8192)   ? 8192 \
   : FERRULE_PSA_WANTS(DH_RFC7919_6144) ? 6144 \
   : FERRULE_PSA_WANTS(DH_RFC7919_4096) ? 4096 \
   : FERRULE_PSA_WANTS(DH_RFC7919_3072) ? 3072 \
   : FERRULE_PSA_WANTS(DH_RFC7919_2048) ? 2048 \
                                        : 0)
#define FERRULE_PSA_LARGEST_CURVE                                                          \
  (FERRULE_PSA_WANTS(ECC_SECP_R1_521)                                                ? 521 \
   : FERRULE_PSA_WANTS(ECC_BRAINPOOL_P_R1_512)                                       ? 512 \
   : FERRULE_PSA_WANTS(ECC_TWISTED_EDWARDS_448)                                      ? 456 \
   : FERRULE_PSA_WANTS(ECC_MONTGOMERY_448)                                           ? 448 \
   : FERRULE_PSA_WANTS(ECC_SECP_R1_384) || FERRULE_PSA_WANTS(ECC_BRAINPOOL_P_R1_384) ? 384 \
   : FERRULE_PSA_HAS_ECC                                                             ? 256 \
                                                                                     : 0)

#if FERRULE_PSA_KEY_SLOTS < 1
#error "FERRULE_PSA_KEY_SLOTS must be at least 1"
#endif
#if FERRULE_PSA_SECRET_BYTES < 32 || FERRULE_PSA_SECRET_BYTES > 8191
#error "FERRULE_PSA_SECRET_BYTES must be from 32 to 8191"
#endif
#if FERRULE_PSA_RSA_MIN_BITS < 1024 || FERRULE_PSA_RSA_MAX_BITS > 4096
#error "Ferrule's RSA keys have from 1024 to 4096 bits"
#endif
#if FERRULE_PSA_HAS_DH && !FERRULE_PSA_LARGEST_DH
#error "Diffie-Hellman keys need a group, such as PSA_WANT_DH_RFC7919_2048"
#endif

#endif
