/* Key types, identifiers, lifetimes, policies and attributes (PSA Crypto API 1.2, chapter 9). */
#ifndef FERRULE_PSA_DETAIL_KEYS_H
#define FERRULE_PSA_DETAIL_KEYS_H

#include <stddef.h>

#include "psa/detail/algorithms.h"

typedef uint16_t psa_key_type_t;
#define PSA_KEY_TYPE_NONE ((psa_key_type_t)0x0000)
#define PSA_KEY_TYPE_RAW_DATA ((psa_key_type_t)0x1001)
#define PSA_KEY_TYPE_HMAC ((psa_key_type_t)0x1100)
#define PSA_KEY_TYPE_DERIVE ((psa_key_type_t)0x1200)
#define PSA_KEY_TYPE_PASSWORD ((psa_key_type_t)0x1203)
#define PSA_KEY_TYPE_PASSWORD_HASH ((psa_key_type_t)0x1205)
#define PSA_KEY_TYPE_PEPPER ((psa_key_type_t)0x1206)
#define PSA_KEY_TYPE_ARC4 ((psa_key_type_t)0x2002)
#define PSA_KEY_TYPE_CHACHA20 ((psa_key_type_t)0x2004)
#define PSA_KEY_TYPE_XCHACHA20 ((psa_key_type_t)0x2007)
#define PSA_KEY_TYPE_DES ((psa_key_type_t)0x2301)
#define PSA_KEY_TYPE_AES ((psa_key_type_t)0x2400)
#define PSA_KEY_TYPE_CAMELLIA ((psa_key_type_t)0x2403)
#define PSA_KEY_TYPE_SM4 ((psa_key_type_t)0x2405)
#define PSA_KEY_TYPE_ARIA ((psa_key_type_t)0x2406)
#define PSA_KEY_TYPE_RSA_PUBLIC_KEY ((psa_key_type_t)0x4001)
#define PSA_KEY_TYPE_RSA_KEY_PAIR ((psa_key_type_t)0x7001)

#define FERRULE_PSA_KEY_CATEGORY(type) (FERRULE_PSA_FIELD(type, 0x7000U) >> 12)
#define PSA_KEY_TYPE_IS_UNSTRUCTURED(type) \
  (FERRULE_PSA_KEY_CATEGORY(type) == 1 || FERRULE_PSA_KEY_CATEGORY(type) == 2)
#define PSA_KEY_TYPE_IS_ASYMMETRIC(type) (FERRULE_PSA_KEY_CATEGORY(type) >= 4)
#define PSA_KEY_TYPE_IS_PUBLIC_KEY(type) (FERRULE_PSA_KEY_CATEGORY(type) == 4)
#define PSA_KEY_TYPE_IS_KEY_PAIR(type) (FERRULE_PSA_KEY_CATEGORY(type) == 7)
#define PSA_KEY_TYPE_KEY_PAIR_OF_PUBLIC_KEY(type) ((psa_key_type_t)((type) | 0x3000))
#define PSA_KEY_TYPE_PUBLIC_KEY_OF_KEY_PAIR(type) ((psa_key_type_t)FERRULE_PSA_FIELD(type, 0xcfffU))
#define PSA_KEY_TYPE_IS_RSA(type) (FERRULE_PSA_FIELD(type, 0xcfffU) == 0x4001U)

typedef uint8_t psa_ecc_family_t;
#define PSA_ECC_FAMILY_SECP_R1 ((psa_ecc_family_t)0x12)
#define PSA_ECC_FAMILY_SECP_K1 ((psa_ecc_family_t)0x17)
#define PSA_ECC_FAMILY_SECP_R2 ((psa_ecc_family_t)0x1b)
#define PSA_ECC_FAMILY_SECT_R1 ((psa_ecc_family_t)0x22)
#define PSA_ECC_FAMILY_SECT_K1 ((psa_ecc_family_t)0x27)
#define PSA_ECC_FAMILY_SECT_R2 ((psa_ecc_family_t)0x2b)
#define PSA_ECC_FAMILY_BRAINPOOL_P_R1 ((psa_ecc_family_t)0x30)
#define PSA_ECC_FAMILY_FRP ((psa_ecc_family_t)0x33)
#define PSA_ECC_FAMILY_MONTGOMERY ((psa_ecc_family_t)0x41)
#define PSA_ECC_FAMILY_TWISTED_EDWARDS ((psa_ecc_family_t)0x42)
#define PSA_KEY_TYPE_ECC_PUBLIC_KEY(family) ((psa_key_type_t)(0x4100 | (family)))
#define PSA_KEY_TYPE_ECC_KEY_PAIR(family) ((psa_key_type_t)(0x7100 | (family)))
#define PSA_KEY_TYPE_IS_ECC(type) (FERRULE_PSA_FIELD(type, 0xcf00U) == 0x4100U)
#define PSA_KEY_TYPE_IS_ECC_PUBLIC_KEY(type) (FERRULE_PSA_FIELD(type, 0xff00U) == 0x4100U)
#define PSA_KEY_TYPE_IS_ECC_KEY_PAIR(type) (FERRULE_PSA_FIELD(type, 0xff00U) == 0x7100U)
#define PSA_KEY_TYPE_ECC_GET_FAMILY(type) ((psa_ecc_family_t)FERRULE_PSA_FIELD(type, 0xffU))

typedef uint8_t psa_dh_family_t;
#define PSA_DH_FAMILY_RFC7919 ((psa_dh_family_t)0x03)
#define PSA_KEY_TYPE_DH_PUBLIC_KEY(family) ((psa_key_type_t)(0x4200 | (family)))
#define PSA_KEY_TYPE_DH_KEY_PAIR(family) ((psa_key_type_t)(0x7200 | (family)))
#define PSA_KEY_TYPE_IS_DH(type) (FERRULE_PSA_FIELD(type, 0xcf00U) == 0x4200U)
#define PSA_KEY_TYPE_IS_DH_PUBLIC_KEY(type) (FERRULE_PSA_FIELD(type, 0xff00U) == 0x4200U)
#define PSA_KEY_TYPE_IS_DH_KEY_PAIR(type) (FERRULE_PSA_FIELD(type, 0xff00U) == 0x7200U)
#define PSA_KEY_TYPE_DH_GET_FAMILY(type) ((psa_dh_family_t)FERRULE_PSA_FIELD(type, 0xffU))

/* Volatile keys get identifiers in the vendor's range. */
typedef uint32_t psa_key_id_t;
#define PSA_KEY_ID_NULL ((psa_key_id_t)0x00000000)
#define PSA_KEY_ID_USER_MIN ((psa_key_id_t)0x00000001)
#define PSA_KEY_ID_USER_MAX ((psa_key_id_t)0x3fffffff)
#define PSA_KEY_ID_VENDOR_MIN ((psa_key_id_t)0x40000000)
#define PSA_KEY_ID_VENDOR_MAX ((psa_key_id_t)0x7fffffff)

typedef uint32_t psa_key_lifetime_t;
typedef uint8_t psa_key_persistence_t;
typedef uint32_t psa_key_location_t;
#define PSA_KEY_LIFETIME_VOLATILE ((psa_key_lifetime_t)0x00000000)
#define PSA_KEY_LIFETIME_PERSISTENT ((psa_key_lifetime_t)0x00000001)
#define PSA_KEY_PERSISTENCE_VOLATILE ((psa_key_persistence_t)0x00)
#define PSA_KEY_PERSISTENCE_DEFAULT ((psa_key_persistence_t)0x01)
#define PSA_KEY_PERSISTENCE_READ_ONLY ((psa_key_persistence_t)0xff)
#define PSA_KEY_LOCATION_LOCAL_STORAGE ((psa_key_location_t)0x000000)
#define PSA_KEY_LOCATION_PRIMARY_SECURE_ELEMENT ((psa_key_location_t)0x000001)
#define PSA_KEY_LIFETIME_GET_PERSISTENCE(lifetime) \
  ((psa_key_persistence_t)FERRULE_PSA_FIELD(lifetime, 0xffU))
#define PSA_KEY_LIFETIME_GET_LOCATION(lifetime) ((psa_key_location_t)(lifetime) >> 8)
#define PSA_KEY_LIFETIME_IS_VOLATILE(lifetime) (FERRULE_PSA_FIELD(lifetime, 0xffU) == 0)
#define PSA_KEY_LIFETIME_FROM_PERSISTENCE_AND_LOCATION(persistence, location) \
  ((psa_key_lifetime_t)(location) << 8 | FERRULE_PSA_FIELD(persistence, 0xffU))

typedef uint32_t psa_key_usage_t;
#define PSA_KEY_USAGE_EXPORT ((psa_key_usage_t)0x0001)
#define PSA_KEY_USAGE_COPY ((psa_key_usage_t)0x0002)
#define PSA_KEY_USAGE_CACHE ((psa_key_usage_t)0x0004)
#define PSA_KEY_USAGE_ENCRYPT ((psa_key_usage_t)0x0100)
#define PSA_KEY_USAGE_DECRYPT ((psa_key_usage_t)0x0200)
#define PSA_KEY_USAGE_SIGN_MESSAGE ((psa_key_usage_t)0x0400)
#define PSA_KEY_USAGE_VERIFY_MESSAGE ((psa_key_usage_t)0x0800)
#define PSA_KEY_USAGE_SIGN_HASH ((psa_key_usage_t)0x1000)
#define PSA_KEY_USAGE_VERIFY_HASH ((psa_key_usage_t)0x2000)
#define PSA_KEY_USAGE_DERIVE ((psa_key_usage_t)0x4000)
#define PSA_KEY_USAGE_VERIFY_DERIVATION ((psa_key_usage_t)0x8000)

/* The members are not API: use the calls below. */
typedef struct psa_key_attributes_s {
  psa_key_id_t id;
  psa_key_lifetime_t lifetime;
  psa_key_usage_t usage;
  psa_algorithm_t algorithm;
  size_t bits;
  psa_key_type_t type;
} psa_key_attributes_t;
#define PSA_KEY_ATTRIBUTES_INIT \
  { 0, 0, 0, 0, 0, 0 }

static inline psa_key_attributes_t psa_key_attributes_init(void) {
  const psa_key_attributes_t empty = PSA_KEY_ATTRIBUTES_INIT;
  return empty;
}
static inline void psa_reset_key_attributes(psa_key_attributes_t* attributes) {
  *attributes = psa_key_attributes_init();
}

/* Makes a volatile lifetime persistent, in the same location. */
static inline void psa_set_key_id(psa_key_attributes_t* attributes, psa_key_id_t id) {
  attributes->id = id;
  if (PSA_KEY_LIFETIME_IS_VOLATILE(attributes->lifetime))
    attributes->lifetime |= PSA_KEY_LIFETIME_PERSISTENT;
}
/* A volatile lifetime drops the identifier. */
static inline void psa_set_key_lifetime(psa_key_attributes_t* attributes,
                                        psa_key_lifetime_t lifetime) {
  attributes->lifetime = lifetime;
  if (PSA_KEY_LIFETIME_IS_VOLATILE(lifetime)) attributes->id = PSA_KEY_ID_NULL;
}
static inline void psa_set_key_type(psa_key_attributes_t* attributes, psa_key_type_t type) {
  attributes->type = type;
}
static inline void psa_set_key_bits(psa_key_attributes_t* attributes, size_t bits) {
  attributes->bits = bits;
}
static inline void psa_set_key_usage_flags(psa_key_attributes_t* attributes,
                                           psa_key_usage_t usage) {
  attributes->usage = usage;
}
static inline void psa_set_key_algorithm(psa_key_attributes_t* attributes,
                                         psa_algorithm_t algorithm) {
  attributes->algorithm = algorithm;
}

static inline psa_key_id_t psa_get_key_id(const psa_key_attributes_t* attributes) {
  return attributes->id;
}
static inline psa_key_lifetime_t psa_get_key_lifetime(const psa_key_attributes_t* attributes) {
  return attributes->lifetime;
}
static inline psa_key_type_t psa_get_key_type(const psa_key_attributes_t* attributes) {
  return attributes->type;
}
static inline size_t psa_get_key_bits(const psa_key_attributes_t* attributes) {
  return attributes->bits;
}
static inline psa_key_usage_t psa_get_key_usage_flags(const psa_key_attributes_t* attributes) {
  return attributes->usage;
}
static inline psa_algorithm_t psa_get_key_algorithm(const psa_key_attributes_t* attributes) {
  return attributes->algorithm;
}

#endif
