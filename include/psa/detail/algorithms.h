/* Algorithm identifiers and their predicates (PSA Crypto API 1.2, appendix B.1). All of them are
 * here, whether or not Ferrule has the algorithm. */
#ifndef FERRULE_PSA_DETAIL_ALGORITHMS_H
#define FERRULE_PSA_DETAIL_ALGORITHMS_H

#include <stdint.h>

typedef uint32_t psa_algorithm_t;

#define FERRULE_PSA_FIELD(value, mask) ((uint32_t)(value) & (mask))
#define FERRULE_PSA_IN_CATEGORY(alg, number) (FERRULE_PSA_FIELD(alg, 0x7f000000U) >> 24 == (number))
/* The low byte names a hash, and bits 15 to 21 a tag's length and whether that is only a minimum.
 */
#define FERRULE_PSA_WITH_HASH(scheme, hash) \
  ((psa_algorithm_t)((scheme) | FERRULE_PSA_FIELD(hash, 0xffU)))
#define FERRULE_PSA_IS_SCHEME(alg, scheme) (FERRULE_PSA_FIELD(alg, 0xffffff00U) == (scheme))
#define FERRULE_PSA_AT_LEAST 0x8000U
#define FERRULE_PSA_TAG_FIELD(alg) (FERRULE_PSA_FIELD(alg, 0x3f0000U) >> 16)
#define FERRULE_PSA_WITH_TAG(alg, length) \
  ((psa_algorithm_t)(FERRULE_PSA_FIELD(alg, 0xffc07fffU) | FERRULE_PSA_FIELD(length, 0x3fU) << 16))

#define PSA_ALG_NONE ((psa_algorithm_t)0)
#define PSA_ALG_IS_HASH(alg) FERRULE_PSA_IN_CATEGORY(alg, 2U)
#define PSA_ALG_IS_MAC(alg) FERRULE_PSA_IN_CATEGORY(alg, 3U)
#define PSA_ALG_IS_CIPHER(alg) FERRULE_PSA_IN_CATEGORY(alg, 4U)
#define PSA_ALG_IS_AEAD(alg) FERRULE_PSA_IN_CATEGORY(alg, 5U)
#define PSA_ALG_IS_SIGN(alg) FERRULE_PSA_IN_CATEGORY(alg, 6U)
#define PSA_ALG_IS_ASYMMETRIC_ENCRYPTION(alg) FERRULE_PSA_IN_CATEGORY(alg, 7U)
#define PSA_ALG_IS_KEY_DERIVATION(alg) FERRULE_PSA_IN_CATEGORY(alg, 8U)
#define PSA_ALG_IS_KEY_AGREEMENT(alg) FERRULE_PSA_IN_CATEGORY(alg, 9U)
#define PSA_ALG_GET_HASH(alg) \
  (FERRULE_PSA_FIELD(alg, 0xffU) != 0 ? FERRULE_PSA_WITH_HASH(0x02000000U, alg) : PSA_ALG_NONE)
#define PSA_ALG_IS_WILDCARD(alg)                                                  \
  (FERRULE_PSA_FIELD(alg, 0xffU) == 0xffU || (alg) == PSA_ALG_CCM_STAR_ANY_TAG || \
   ((PSA_ALG_IS_MAC(alg) || PSA_ALG_IS_AEAD(alg)) &&                              \
    FERRULE_PSA_FIELD(alg, FERRULE_PSA_AT_LEAST) != 0))

/* Hashes. */
#define PSA_ALG_MD2 ((psa_algorithm_t)0x02000001)
#define PSA_ALG_MD4 ((psa_algorithm_t)0x02000002)
#define PSA_ALG_MD5 ((psa_algorithm_t)0x02000003)
#define PSA_ALG_RIPEMD160 ((psa_algorithm_t)0x02000004)
#define PSA_ALG_SHA_1 ((psa_algorithm_t)0x02000005)
#define PSA_ALG_AES_MMO_ZIGBEE ((psa_algorithm_t)0x02000007)
#define PSA_ALG_SHA_224 ((psa_algorithm_t)0x02000008)
#define PSA_ALG_SHA_256 ((psa_algorithm_t)0x02000009)
#define PSA_ALG_SHA_384 ((psa_algorithm_t)0x0200000a)
#define PSA_ALG_SHA_512 ((psa_algorithm_t)0x0200000b)
#define PSA_ALG_SHA_512_224 ((psa_algorithm_t)0x0200000c)
#define PSA_ALG_SHA_512_256 ((psa_algorithm_t)0x0200000d)
#define PSA_ALG_SHA3_224 ((psa_algorithm_t)0x02000010)
#define PSA_ALG_SHA3_256 ((psa_algorithm_t)0x02000011)
#define PSA_ALG_SHA3_384 ((psa_algorithm_t)0x02000012)
#define PSA_ALG_SHA3_512 ((psa_algorithm_t)0x02000013)
#define PSA_ALG_SM3 ((psa_algorithm_t)0x02000014)
#define PSA_ALG_SHAKE256_512 ((psa_algorithm_t)0x02000015)
#define PSA_ALG_ANY_HASH ((psa_algorithm_t)0x020000ff)

/* MACs. */
#define PSA_ALG_HMAC(hash) FERRULE_PSA_WITH_HASH(0x03800000U, hash)
#define PSA_ALG_CBC_MAC ((psa_algorithm_t)0x03c00100)
#define PSA_ALG_CMAC ((psa_algorithm_t)0x03c00200)
#define PSA_ALG_TRUNCATED_MAC(alg, length) FERRULE_PSA_WITH_TAG(alg, length)
#define PSA_ALG_FULL_LENGTH_MAC(alg) FERRULE_PSA_WITH_TAG(alg, 0)
#define PSA_ALG_AT_LEAST_THIS_LENGTH_MAC(alg, length) \
  (FERRULE_PSA_WITH_TAG(alg, length) | FERRULE_PSA_AT_LEAST)
#define PSA_ALG_IS_HMAC(alg) (FERRULE_PSA_FIELD(alg, 0x7fc07f00U) == 0x03800000U)
#define PSA_ALG_IS_BLOCK_CIPHER_MAC(alg) (FERRULE_PSA_FIELD(alg, 0x7fc00000U) == 0x03c00000U)

/* Ciphers. */
#define PSA_ALG_ECB_NO_PADDING ((psa_algorithm_t)0x04404400)
#define PSA_ALG_CBC_NO_PADDING ((psa_algorithm_t)0x04404000)
#define PSA_ALG_CBC_PKCS7 ((psa_algorithm_t)0x04404100)
#define PSA_ALG_XTS ((psa_algorithm_t)0x0440ff00)
#define PSA_ALG_STREAM_CIPHER ((psa_algorithm_t)0x04800100)
#define PSA_ALG_CTR ((psa_algorithm_t)0x04c01000)
#define PSA_ALG_CFB ((psa_algorithm_t)0x04c01100)
#define PSA_ALG_OFB ((psa_algorithm_t)0x04c01200)
#define PSA_ALG_CCM_STAR_NO_TAG ((psa_algorithm_t)0x04c01300)
#define PSA_ALG_CCM_STAR_ANY_TAG ((psa_algorithm_t)0x04c09300)
#define PSA_ALG_IS_STREAM_CIPHER(alg) (FERRULE_PSA_FIELD(alg, 0x7f800000U) == 0x04800000U)

/* AEADs. The default tag of each has 16 bytes. */
#define PSA_ALG_CCM ((psa_algorithm_t)0x05500100)
#define PSA_ALG_GCM ((psa_algorithm_t)0x05500200)
#define PSA_ALG_CHACHA20_POLY1305 ((psa_algorithm_t)0x05100500)
#define PSA_ALG_XCHACHA20_POLY1305 ((psa_algorithm_t)0x05100600)
#define PSA_ALG_AEAD_WITH_SHORTENED_TAG(alg, length) FERRULE_PSA_WITH_TAG(alg, length)
#define PSA_ALG_AEAD_WITH_DEFAULT_LENGTH_TAG(alg) \
  (PSA_ALG_IS_AEAD(alg) ? FERRULE_PSA_WITH_TAG(alg, 16) : PSA_ALG_NONE)
#define PSA_ALG_AEAD_WITH_AT_LEAST_THIS_LENGTH_TAG(alg, length) \
  (FERRULE_PSA_WITH_TAG(alg, length) | FERRULE_PSA_AT_LEAST)
#define PSA_ALG_IS_AEAD_ON_BLOCK_CIPHER(alg) (FERRULE_PSA_FIELD(alg, 0x7f400000U) == 0x05400000U)

/* Signatures. */
#define PSA_ALG_RSA_PKCS1V15_SIGN(hash) FERRULE_PSA_WITH_HASH(0x06000200U, hash)
#define PSA_ALG_RSA_PSS(hash) FERRULE_PSA_WITH_HASH(0x06000300U, hash)
#define PSA_ALG_RSA_PSS_ANY_SALT(hash) FERRULE_PSA_WITH_HASH(0x06001300U, hash)
#define PSA_ALG_ECDSA(hash) FERRULE_PSA_WITH_HASH(0x06000600U, hash)
#define PSA_ALG_DETERMINISTIC_ECDSA(hash) FERRULE_PSA_WITH_HASH(0x06000700U, hash)
#define PSA_ALG_RSA_PKCS1V15_SIGN_RAW ((psa_algorithm_t)0x06000200)
#define PSA_ALG_ECDSA_ANY ((psa_algorithm_t)0x06000600)
#define PSA_ALG_PURE_EDDSA ((psa_algorithm_t)0x06000800)
#define PSA_ALG_ED25519PH ((psa_algorithm_t)0x0600090b)
#define PSA_ALG_ED448PH ((psa_algorithm_t)0x06000915)
#define PSA_ALG_IS_RSA_PKCS1V15_SIGN(alg) FERRULE_PSA_IS_SCHEME(alg, 0x06000200U)
#define PSA_ALG_IS_RSA_PSS_STANDARD_SALT(alg) FERRULE_PSA_IS_SCHEME(alg, 0x06000300U)
#define PSA_ALG_IS_RSA_PSS_ANY_SALT(alg) FERRULE_PSA_IS_SCHEME(alg, 0x06001300U)
#define PSA_ALG_IS_RANDOMIZED_ECDSA(alg) FERRULE_PSA_IS_SCHEME(alg, 0x06000600U)
#define PSA_ALG_IS_DETERMINISTIC_ECDSA(alg) FERRULE_PSA_IS_SCHEME(alg, 0x06000700U)
#define PSA_ALG_IS_HASH_EDDSA(alg) FERRULE_PSA_IS_SCHEME(alg, 0x06000900U)
#define PSA_ALG_IS_RSA_PSS(alg) \
  (PSA_ALG_IS_RSA_PSS_STANDARD_SALT(alg) || PSA_ALG_IS_RSA_PSS_ANY_SALT(alg))
#define PSA_ALG_IS_ECDSA(alg) \
  (PSA_ALG_IS_RANDOMIZED_ECDSA(alg) || PSA_ALG_IS_DETERMINISTIC_ECDSA(alg))
#define PSA_ALG_IS_SIGN_HASH(alg)                                                           \
  (PSA_ALG_IS_RSA_PKCS1V15_SIGN(alg) || PSA_ALG_IS_RSA_PSS(alg) || PSA_ALG_IS_ECDSA(alg) || \
   PSA_ALG_IS_HASH_EDDSA(alg))
#define PSA_ALG_IS_HASH_AND_SIGN(alg) \
  (PSA_ALG_IS_SIGN_HASH(alg) && FERRULE_PSA_FIELD(alg, 0xffU) != 0)
#define PSA_ALG_IS_SIGN_MESSAGE(alg) (PSA_ALG_IS_HASH_AND_SIGN(alg) || (alg) == PSA_ALG_PURE_EDDSA)

/* Asymmetric encryption. */
#define PSA_ALG_RSA_PKCS1V15_CRYPT ((psa_algorithm_t)0x07000200)
#define PSA_ALG_RSA_OAEP(hash) FERRULE_PSA_WITH_HASH(0x07000300U, hash)
#define PSA_ALG_IS_RSA_OAEP(alg) FERRULE_PSA_IS_SCHEME(alg, 0x07000300U)

/* Key derivation. */
#define PSA_ALG_HKDF(hash) FERRULE_PSA_WITH_HASH(0x08000100U, hash)
#define PSA_ALG_TLS12_PRF(hash) FERRULE_PSA_WITH_HASH(0x08000200U, hash)
#define PSA_ALG_TLS12_PSK_TO_MS(hash) FERRULE_PSA_WITH_HASH(0x08000300U, hash)
#define PSA_ALG_HKDF_EXTRACT(hash) FERRULE_PSA_WITH_HASH(0x08000400U, hash)
#define PSA_ALG_HKDF_EXPAND(hash) FERRULE_PSA_WITH_HASH(0x08000500U, hash)
#define PSA_ALG_SP800_108_COUNTER_HMAC(hash) FERRULE_PSA_WITH_HASH(0x08000700U, hash)
#define PSA_ALG_PBKDF2_HMAC(hash) FERRULE_PSA_WITH_HASH(0x08800100U, hash)
#define PSA_ALG_TLS12_ECJPAKE_TO_PMS ((psa_algorithm_t)0x08000609)
#define PSA_ALG_SP800_108_COUNTER_CMAC ((psa_algorithm_t)0x08000800)
#define PSA_ALG_PBKDF2_AES_CMAC_PRF_128 ((psa_algorithm_t)0x08800200)
#define PSA_ALG_IS_HKDF(alg) FERRULE_PSA_IS_SCHEME(alg, 0x08000100U)
#define PSA_ALG_IS_TLS12_PRF(alg) FERRULE_PSA_IS_SCHEME(alg, 0x08000200U)
#define PSA_ALG_IS_TLS12_PSK_TO_MS(alg) FERRULE_PSA_IS_SCHEME(alg, 0x08000300U)
#define PSA_ALG_IS_HKDF_EXTRACT(alg) FERRULE_PSA_IS_SCHEME(alg, 0x08000400U)
#define PSA_ALG_IS_HKDF_EXPAND(alg) FERRULE_PSA_IS_SCHEME(alg, 0x08000500U)
#define PSA_ALG_IS_SP800_108_COUNTER_HMAC(alg) FERRULE_PSA_IS_SCHEME(alg, 0x08000700U)
#define PSA_ALG_IS_PBKDF2_HMAC(alg) FERRULE_PSA_IS_SCHEME(alg, 0x08800100U)
#define PSA_ALG_IS_KEY_DERIVATION_STRETCHING(alg) \
  (FERRULE_PSA_FIELD(alg, 0x7f800000U) == 0x08800000U)

typedef uint16_t psa_key_derivation_step_t;
#define PSA_KEY_DERIVATION_INPUT_SECRET ((psa_key_derivation_step_t)1)
#define PSA_KEY_DERIVATION_INPUT_OTHER_SECRET ((psa_key_derivation_step_t)2)
#define PSA_KEY_DERIVATION_INPUT_PASSWORD ((psa_key_derivation_step_t)3)
#define PSA_KEY_DERIVATION_INPUT_LABEL ((psa_key_derivation_step_t)4)
#define PSA_KEY_DERIVATION_INPUT_CONTEXT ((psa_key_derivation_step_t)5)
#define PSA_KEY_DERIVATION_INPUT_SALT ((psa_key_derivation_step_t)6)
#define PSA_KEY_DERIVATION_INPUT_INFO ((psa_key_derivation_step_t)7)
#define PSA_KEY_DERIVATION_INPUT_SEED ((psa_key_derivation_step_t)8)
#define PSA_KEY_DERIVATION_INPUT_COST ((psa_key_derivation_step_t)9)

/* Key agreement, alone or followed by a derivation. */
#define PSA_ALG_FFDH ((psa_algorithm_t)0x09010000)
#define PSA_ALG_ECDH ((psa_algorithm_t)0x09020000)
#define PSA_ALG_KEY_AGREEMENT(agreement, derivation) ((psa_algorithm_t)((agreement) | (derivation)))
#define PSA_ALG_KEY_AGREEMENT_GET_BASE(alg) FERRULE_PSA_FIELD(alg, 0xff7f0000U)
#define PSA_ALG_KEY_AGREEMENT_GET_KDF(alg) FERRULE_PSA_FIELD(alg, 0xfe80ffffU)
#define PSA_ALG_IS_STANDALONE_KEY_AGREEMENT(alg) \
  (FERRULE_PSA_FIELD(alg, 0x7f80ffffU) == 0x09000000U)
#define PSA_ALG_IS_RAW_KEY_AGREEMENT(alg) PSA_ALG_IS_STANDALONE_KEY_AGREEMENT(alg)
#define PSA_ALG_IS_FFDH(alg) (PSA_ALG_KEY_AGREEMENT_GET_BASE(alg) == PSA_ALG_FFDH)
#define PSA_ALG_IS_ECDH(alg) (PSA_ALG_KEY_AGREEMENT_GET_BASE(alg) == PSA_ALG_ECDH)

#endif
