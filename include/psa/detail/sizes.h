/* The sizes of outputs. Those that end in MAX_SIZE cover what the settings enable. */
#ifndef FERRULE_PSA_DETAIL_SIZES_H
#define FERRULE_PSA_DETAIL_SIZES_H

#include "psa/detail/keys.h"
#include "psa/detail/settings.h"

#define FERRULE_PSA_MAX(a, b) ((a) > (b) ? (a) : (b))
#define FERRULE_PSA_BYTES(bits) (((bits) + 7U) / 8U)
#define PSA_BITS_TO_BYTES(bits) FERRULE_PSA_BYTES(bits)
#define PSA_BYTES_TO_BITS(bytes) ((bytes)*8U)

/* Hashes. An algorithm that is built on a hash stands for that hash. */
#define FERRULE_PSA_HASH_IS(alg, name) (FERRULE_PSA_FIELD(alg, 0xffU) == (PSA_ALG_##name & 0xffU))
#define FERRULE_PSA_IS_SHA_512_KIN(alg)                                      \
  (FERRULE_PSA_HASH_IS(alg, SHA_384) || FERRULE_PSA_HASH_IS(alg, SHA_512) || \
   FERRULE_PSA_HASH_IS(alg, SHA_512_224) || FERRULE_PSA_HASH_IS(alg, SHA_512_256))
#define PSA_HASH_LENGTH(alg)                                                       \
  (FERRULE_PSA_HASH_IS(alg, SHA_256) || FERRULE_PSA_HASH_IS(alg, SHA_512_256) ||   \
           FERRULE_PSA_HASH_IS(alg, SHA3_256) || FERRULE_PSA_HASH_IS(alg, SM3)     \
       ? 32U                                                                       \
   : FERRULE_PSA_HASH_IS(alg, SHA_512) || FERRULE_PSA_HASH_IS(alg, SHA3_512) ||    \
           FERRULE_PSA_HASH_IS(alg, SHAKE256_512)                                  \
       ? 64U                                                                       \
   : FERRULE_PSA_HASH_IS(alg, SHA_384) || FERRULE_PSA_HASH_IS(alg, SHA3_384) ? 48U \
   : FERRULE_PSA_HASH_IS(alg, SHA_224) || FERRULE_PSA_HASH_IS(alg, SHA_512_224) || \
           FERRULE_PSA_HASH_IS(alg, SHA3_224)                                      \
       ? 28U                                                                       \
   : FERRULE_PSA_HASH_IS(alg, SHA_1) ? 20U                                         \
   : FERRULE_PSA_HASH_IS(alg, MD5)   ? 16U                                         \
                                     : 0U)
#define PSA_HASH_BLOCK_LENGTH(alg)                                                       \
  (FERRULE_PSA_IS_SHA_512_KIN(alg)                                                ? 128U \
   : FERRULE_PSA_HASH_IS(alg, SHA3_224)                                           ? 144U \
   : FERRULE_PSA_HASH_IS(alg, SHA3_256) || FERRULE_PSA_HASH_IS(alg, SHAKE256_512) ? 136U \
   : FERRULE_PSA_HASH_IS(alg, SHA3_384)                                           ? 104U \
   : FERRULE_PSA_HASH_IS(alg, SHA3_512)                                           ? 72U  \
   : PSA_HASH_LENGTH(alg) != 0                                                    ? 64U  \
                                                                                  : 0U)
#define PSA_HASH_MAX_SIZE                                                    \
  (FERRULE_PSA_WANTS(ALG_SHA_512) || FERRULE_PSA_WANTS(ALG_SHA3_512) ||      \
           FERRULE_PSA_WANTS(ALG_SHAKE256_512)                               \
       ? 64U                                                                 \
   : FERRULE_PSA_WANTS(ALG_SHA_384) || FERRULE_PSA_WANTS(ALG_SHA3_384) ? 48U \
                                                                       : 32U)

/* Ferrule suspends no hash, but the format is the specification's. */
#define PSA_HASH_SUSPEND_ALGORITHM_FIELD_LENGTH ((size_t)4)
#define PSA_HASH_SUSPEND_HASH_STATE_FIELD_LENGTH(alg)                            \
  (FERRULE_PSA_IS_SHA_512_KIN(alg)                        ? 64U                  \
   : (alg) == PSA_ALG_SHA_224 || (alg) == PSA_ALG_SHA_256 ? 32U                  \
   : (alg) == PSA_ALG_SHA_1 || (alg) == PSA_ALG_MD5       ? PSA_HASH_LENGTH(alg) \
                                                          : 0U)
#define PSA_HASH_SUSPEND_INPUT_LENGTH_FIELD_LENGTH(alg) \
  (PSA_HASH_SUSPEND_HASH_STATE_FIELD_LENGTH(alg) != 0 ? PSA_HASH_BLOCK_LENGTH(alg) / 8U : 0U)
#define PSA_HASH_SUSPEND_OUTPUT_SIZE(alg)                                                      \
  (PSA_HASH_SUSPEND_ALGORITHM_FIELD_LENGTH + PSA_HASH_SUSPEND_INPUT_LENGTH_FIELD_LENGTH(alg) + \
   PSA_HASH_SUSPEND_HASH_STATE_FIELD_LENGTH(alg) + PSA_HASH_BLOCK_LENGTH(alg) - 1U)
#define PSA_HASH_SUSPEND_OUTPUT_MAX_SIZE 211U

/* Ciphers. A stream cipher's block is one byte. */
#define PSA_BLOCK_CIPHER_BLOCK_LENGTH(type) (1U << (FERRULE_PSA_FIELD(type, 0x700U) >> 8))
#define PSA_BLOCK_CIPHER_BLOCK_MAX_SIZE 16U
#define PSA_CIPHER_IV_LENGTH(type, alg)                                              \
  ((alg) == PSA_ALG_STREAM_CIPHER     ? ((type) == PSA_KEY_TYPE_CHACHA20 ? 12U : 0U) \
   : (alg) == PSA_ALG_CCM_STAR_NO_TAG ? 13U                                          \
   : PSA_ALG_IS_CIPHER(alg) && (alg) != PSA_ALG_ECB_NO_PADDING                       \
       ? PSA_BLOCK_CIPHER_BLOCK_LENGTH(type)                                         \
       : 0U)
#define PSA_CIPHER_IV_MAX_SIZE 16U
#define FERRULE_PSA_ROUND_UP(length, block) (((length) + (block)-1U) / (block) * (block))
#define PSA_CIPHER_ENCRYPT_OUTPUT_SIZE(type, alg, length)                          \
  (PSA_CIPHER_IV_LENGTH(type, alg) +                                               \
   ((alg) == PSA_ALG_CBC_PKCS7                                                     \
        ? FERRULE_PSA_ROUND_UP((length) + 1U, PSA_BLOCK_CIPHER_BLOCK_LENGTH(type)) \
        : (length) + 0U))
#define PSA_CIPHER_ENCRYPT_OUTPUT_MAX_SIZE(length) (16U + FERRULE_PSA_ROUND_UP((length) + 1U, 16U))
#define PSA_CIPHER_DECRYPT_OUTPUT_SIZE(type, alg, length) (length)
#define PSA_CIPHER_DECRYPT_OUTPUT_MAX_SIZE(length) (length)
#define PSA_CIPHER_UPDATE_OUTPUT_SIZE(type, alg, length) \
  (PSA_ALG_IS_STREAM_CIPHER(alg)                         \
       ? (length) + 0U                                   \
       : FERRULE_PSA_ROUND_UP(length, PSA_BLOCK_CIPHER_BLOCK_LENGTH(type)))
#define PSA_CIPHER_UPDATE_OUTPUT_MAX_SIZE(length) FERRULE_PSA_ROUND_UP(length, 16U)
#define PSA_CIPHER_FINISH_OUTPUT_SIZE(type, alg) \
  ((alg) == PSA_ALG_CBC_PKCS7 ? PSA_BLOCK_CIPHER_BLOCK_LENGTH(type) : 0U)
#define PSA_CIPHER_FINISH_OUTPUT_MAX_SIZE 16U

/* MACs. */
#define PSA_MAC_LENGTH(type, bits, alg)                                     \
  (FERRULE_PSA_TAG_FIELD(alg) != 0    ? FERRULE_PSA_TAG_FIELD(alg)          \
   : PSA_ALG_IS_HMAC(alg)             ? PSA_HASH_LENGTH(alg)                \
   : PSA_ALG_IS_BLOCK_CIPHER_MAC(alg) ? PSA_BLOCK_CIPHER_BLOCK_LENGTH(type) \
                                      : 0U)
#define PSA_MAC_MAX_SIZE PSA_HASH_MAX_SIZE

/* AEADs hold back no text. The sizes for finishing are 1 so that they can size an array. */
#define PSA_AEAD_TAG_LENGTH(type, bits, alg) \
  (PSA_ALG_IS_AEAD(alg) ? FERRULE_PSA_TAG_FIELD(alg) : 0U)
#define PSA_AEAD_TAG_MAX_SIZE 16U
#define PSA_AEAD_NONCE_LENGTH(type, alg) \
  (FERRULE_PSA_WITH_TAG(alg, 16) == PSA_ALG_CCM ? 13U : PSA_ALG_IS_AEAD(alg) ? 12U : 0U)
#define PSA_AEAD_NONCE_MAX_SIZE 13U
#define PSA_AEAD_ENCRYPT_OUTPUT_SIZE(type, alg, length) ((length) + FERRULE_PSA_TAG_FIELD(alg))
#define PSA_AEAD_ENCRYPT_OUTPUT_MAX_SIZE(length) ((length) + PSA_AEAD_TAG_MAX_SIZE)
#define PSA_AEAD_DECRYPT_OUTPUT_SIZE(type, alg, length) \
  ((length) + 0U > FERRULE_PSA_TAG_FIELD(alg) ? (length)-FERRULE_PSA_TAG_FIELD(alg) : 0U)
#define PSA_AEAD_DECRYPT_OUTPUT_MAX_SIZE(length) (length)
#define PSA_AEAD_UPDATE_OUTPUT_SIZE(type, alg, length) (length)
#define PSA_AEAD_UPDATE_OUTPUT_MAX_SIZE(length) (length)
#define PSA_AEAD_FINISH_OUTPUT_SIZE(type, alg) 1U
#define PSA_AEAD_FINISH_OUTPUT_MAX_SIZE 1U
#define PSA_AEAD_VERIFY_OUTPUT_SIZE(type, alg) 1U
#define PSA_AEAD_VERIFY_OUTPUT_MAX_SIZE 1U

/* Keys. RSA's are DER, with an exponent of up to 32 bytes and primes of up to 256. */
#define FERRULE_PSA_RSA_PUBLIC_BYTES(bits) (FERRULE_PSA_BYTES(bits) + 44U)
#define FERRULE_PSA_RSA_PAIR_BYTES(bits) \
  (4U * FERRULE_PSA_BYTES(bits) +        \
   (FERRULE_PSA_BYTES(bits) < 256U ? FERRULE_PSA_BYTES(bits) : 256U) + 80U)
#define FERRULE_PSA_IS_CURVE(type, family) \
  (PSA_KEY_TYPE_IS_ECC(type) && PSA_KEY_TYPE_ECC_GET_FAMILY(type) == PSA_ECC_FAMILY_##family)
#define FERRULE_PSA_PLAIN_BYTES(type, bits) \
  FERRULE_PSA_BYTES((bits) + (FERRULE_PSA_IS_CURVE(type, TWISTED_EDWARDS) ? 1U : 0U))
#define PSA_EXPORT_PUBLIC_KEY_OUTPUT_SIZE(type, bits)                      \
  (PSA_KEY_TYPE_IS_RSA(type) ? FERRULE_PSA_RSA_PUBLIC_BYTES(bits)          \
   : PSA_KEY_TYPE_IS_DH(type) || FERRULE_PSA_IS_CURVE(type, MONTGOMERY) || \
           FERRULE_PSA_IS_CURVE(type, TWISTED_EDWARDS)                     \
       ? FERRULE_PSA_PLAIN_BYTES(type, bits)                               \
   : PSA_KEY_TYPE_IS_ECC(type) ? 2U * FERRULE_PSA_BYTES(bits) + 1U         \
                               : 0U)
#define PSA_EXPORT_KEY_OUTPUT_SIZE(type, bits)                                      \
  (PSA_KEY_TYPE_IS_PUBLIC_KEY(type) ? PSA_EXPORT_PUBLIC_KEY_OUTPUT_SIZE(type, bits) \
   : PSA_KEY_TYPE_IS_RSA(type)      ? FERRULE_PSA_RSA_PAIR_BYTES(bits)              \
                                    : FERRULE_PSA_PLAIN_BYTES(type, bits))
#define PSA_EXPORT_PUBLIC_KEY_MAX_SIZE                                                   \
  FERRULE_PSA_MAX(FERRULE_PSA_MAX(FERRULE_PSA_RSA_PUBLIC_BYTES(FERRULE_PSA_LARGEST_RSA), \
                                  FERRULE_PSA_BYTES(FERRULE_PSA_LARGEST_DH)),            \
                  2U * FERRULE_PSA_BYTES(FERRULE_PSA_LARGEST_CURVE) + 1U)
#define PSA_EXPORT_KEY_PAIR_MAX_SIZE                                         \
  FERRULE_PSA_MAX(FERRULE_PSA_WANTS(KEY_TYPE_RSA_KEY_PAIR)                   \
                      ? FERRULE_PSA_RSA_PAIR_BYTES(FERRULE_PSA_RSA_MAX_BITS) \
                      : 1U,                                                  \
                  PSA_RAW_KEY_AGREEMENT_OUTPUT_MAX_SIZE)

/* Signatures, asymmetric encryption and agreement. No maximum is 0, so each can size an array. */
#define PSA_SIGN_OUTPUT_SIZE(type, bits, alg)                             \
  (PSA_KEY_TYPE_IS_RSA(type)   ? FERRULE_PSA_BYTES(bits)                  \
   : PSA_KEY_TYPE_IS_ECC(type) ? 2U * FERRULE_PSA_PLAIN_BYTES(type, bits) \
                               : 0U)
#define PSA_SIGNATURE_MAX_SIZE                            \
  FERRULE_PSA_MAX(PSA_ASYMMETRIC_ENCRYPT_OUTPUT_MAX_SIZE, \
                  2U * FERRULE_PSA_BYTES(FERRULE_PSA_LARGEST_CURVE))
#define PSA_ASYMMETRIC_ENCRYPT_OUTPUT_SIZE(type, bits, alg) \
  (PSA_KEY_TYPE_IS_RSA(type) ? FERRULE_PSA_BYTES(bits) : 0U)
#define PSA_ASYMMETRIC_ENCRYPT_OUTPUT_MAX_SIZE \
  FERRULE_PSA_MAX(FERRULE_PSA_BYTES(FERRULE_PSA_LARGEST_RSA), 1U)
#define PSA_ASYMMETRIC_DECRYPT_OUTPUT_SIZE(type, bits, alg) \
  PSA_ASYMMETRIC_ENCRYPT_OUTPUT_SIZE(type, bits, alg)
#define PSA_ASYMMETRIC_DECRYPT_OUTPUT_MAX_SIZE PSA_ASYMMETRIC_ENCRYPT_OUTPUT_MAX_SIZE
#define PSA_RAW_KEY_AGREEMENT_OUTPUT_SIZE(type, bits) FERRULE_PSA_BYTES(bits)
#define PSA_RAW_KEY_AGREEMENT_OUTPUT_MAX_SIZE                                    \
  FERRULE_PSA_BYTES(FERRULE_PSA_LARGEST_DH != 0      ? FERRULE_PSA_LARGEST_DH    \
                    : FERRULE_PSA_LARGEST_CURVE != 0 ? FERRULE_PSA_LARGEST_CURVE \
                                                     : 1)

/* Derivation. */
#define PSA_KEY_DERIVATION_UNLIMITED_CAPACITY SIZE_MAX
#define PSA_TLS12_PSK_TO_MS_PSK_MAX_SIZE (FERRULE_PSA_DERIVATION_INPUT_BYTES >= 324 ? 128U : 64U)
#define PSA_TLS12_ECJPAKE_TO_PMS_OUTPUT_SIZE 32

#endif
