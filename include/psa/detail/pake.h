/* The names of the PAKE extension, so that code which mentions them builds. Ferrule has no PAKE:
 * every call but psa_pake_abort() gives PSA_ERROR_NOT_SUPPORTED. */
#ifndef FERRULE_PSA_DETAIL_PAKE_H
#define FERRULE_PSA_DETAIL_PAKE_H

#include "psa/detail/link_names.h"
#include "psa/detail/operations.h"
#include "psa/error.h"

#define PSA_ALG_IS_PAKE(alg) FERRULE_PSA_IN_CATEGORY(alg, 10U)
#define PSA_ALG_JPAKE(hash) FERRULE_PSA_WITH_HASH(0x0a000100U, hash)
#define PSA_ALG_SPAKE2P_HMAC(hash) FERRULE_PSA_WITH_HASH(0x0a000400U, hash)
#define PSA_ALG_SPAKE2P_CMAC(hash) FERRULE_PSA_WITH_HASH(0x0a000500U, hash)
#define PSA_ALG_SPAKE2P_MATTER ((psa_algorithm_t)0x0a000609)
#define PSA_ALG_IS_JPAKE(alg) FERRULE_PSA_IS_SCHEME(alg, 0x0a000100U)
#define PSA_ALG_IS_SPAKE2P(alg) (FERRULE_PSA_FIELD(alg, 0xfffffc00U) == 0x0a000400U)
#define PSA_ALG_IS_SPAKE2P_HMAC(alg) FERRULE_PSA_IS_SCHEME(alg, 0x0a000400U)
#define PSA_ALG_IS_SPAKE2P_CMAC(alg) FERRULE_PSA_IS_SCHEME(alg, 0x0a000500U)
#define PSA_KEY_TYPE_SPAKE2P_PUBLIC_KEY(family) ((psa_key_type_t)(0x4400 | (family)))
#define PSA_KEY_TYPE_SPAKE2P_KEY_PAIR(family) ((psa_key_type_t)(0x7400 | (family)))
#define PSA_KEY_TYPE_IS_SPAKE2P(type) (FERRULE_PSA_FIELD(type, 0xcf00U) == 0x4400U)
#define PSA_KEY_TYPE_IS_SPAKE2P_PUBLIC_KEY(type) (FERRULE_PSA_FIELD(type, 0xff00U) == 0x4400U)
#define PSA_KEY_TYPE_IS_SPAKE2P_KEY_PAIR(type) (FERRULE_PSA_FIELD(type, 0xff00U) == 0x7400U)
#define PSA_KEY_TYPE_SPAKE2P_GET_FAMILY(type) ((psa_ecc_family_t)FERRULE_PSA_FIELD(type, 0xffU))

typedef uint32_t psa_pake_primitive_t;
typedef uint8_t psa_pake_primitive_type_t;
typedef uint8_t psa_pake_family_t;
#define PSA_PAKE_PRIMITIVE_TYPE_ECC ((psa_pake_primitive_type_t)0x01)
#define PSA_PAKE_PRIMITIVE_TYPE_DH ((psa_pake_primitive_type_t)0x02)
#define PSA_PAKE_PRIMITIVE(type, family, bits) \
  ((bits) > 0xffff ? 0U : (uint32_t)(type) << 24 | (uint32_t)(family) << 16 | (uint32_t)(bits))
#define PSA_PAKE_PRIMITIVE_GET_TYPE(primitive) ((psa_pake_primitive_type_t)((primitive) >> 24))
#define PSA_PAKE_PRIMITIVE_GET_FAMILY(primitive) ((psa_pake_family_t)((primitive) >> 16))
#define PSA_PAKE_PRIMITIVE_GET_BITS(primitive) ((size_t)FERRULE_PSA_FIELD(primitive, 0xffffU))

typedef uint8_t psa_pake_role_t;
#define PSA_PAKE_ROLE_NONE ((psa_pake_role_t)0x00)
#define PSA_PAKE_ROLE_FIRST ((psa_pake_role_t)0x01)
#define PSA_PAKE_ROLE_SECOND ((psa_pake_role_t)0x02)
#define PSA_PAKE_ROLE_CLIENT ((psa_pake_role_t)0x11)
#define PSA_PAKE_ROLE_SERVER ((psa_pake_role_t)0x12)

typedef uint8_t psa_pake_step_t;
#define PSA_PAKE_STEP_KEY_SHARE ((psa_pake_step_t)0x01)
#define PSA_PAKE_STEP_ZK_PUBLIC ((psa_pake_step_t)0x02)
#define PSA_PAKE_STEP_ZK_PROOF ((psa_pake_step_t)0x03)
#define PSA_PAKE_STEP_CONFIRM ((psa_pake_step_t)0x04)

#define PSA_PAKE_CONFIRMED_KEY 0
#define PSA_PAKE_UNCONFIRMED_KEY 1
#define PSA_PAKE_OUTPUT_SIZE(alg, primitive, step) 0U
#define PSA_PAKE_INPUT_SIZE(alg, primitive, step) 0U
#define PSA_PAKE_OUTPUT_MAX_SIZE 1U
#define PSA_PAKE_INPUT_MAX_SIZE 1U

typedef struct psa_pake_cipher_suite_s {
  psa_algorithm_t algorithm;
  psa_pake_primitive_t primitive;
  uint32_t key_confirmation;
} psa_pake_cipher_suite_t;
#define PSA_PAKE_CIPHER_SUITE_INIT \
  { 0, 0, 0 }

static inline psa_pake_cipher_suite_t psa_pake_cipher_suite_init(void) {
  const psa_pake_cipher_suite_t empty = PSA_PAKE_CIPHER_SUITE_INIT;
  return empty;
}
static inline void psa_pake_cs_set_algorithm(psa_pake_cipher_suite_t* suite,
                                             psa_algorithm_t algorithm) {
  suite->algorithm = algorithm;
}
static inline psa_algorithm_t psa_pake_cs_get_algorithm(const psa_pake_cipher_suite_t* suite) {
  return suite->algorithm;
}
static inline void psa_pake_cs_set_primitive(psa_pake_cipher_suite_t* suite,
                                             psa_pake_primitive_t primitive) {
  suite->primitive = primitive;
}
static inline psa_pake_primitive_t psa_pake_cs_get_primitive(const psa_pake_cipher_suite_t* suite) {
  return suite->primitive;
}
static inline void psa_pake_cs_set_key_confirmation(psa_pake_cipher_suite_t* suite,
                                                    uint32_t key_confirmation) {
  suite->key_confirmation = key_confirmation;
}
static inline uint32_t psa_pake_cs_get_key_confirmation(const psa_pake_cipher_suite_t* suite) {
  return suite->key_confirmation;
}

FERRULE_PSA_OPERATION(pake, 8)
#define PSA_PAKE_OPERATION_INIT FERRULE_PSA_INACTIVE

#ifdef __cplusplus
extern "C" {
#endif

psa_status_t psa_pake_setup(psa_pake_operation_t* operation, psa_key_id_t password_key,
                            const psa_pake_cipher_suite_t* suite);
psa_status_t psa_pake_set_role(psa_pake_operation_t* operation, psa_pake_role_t role);
psa_status_t psa_pake_set_user(psa_pake_operation_t* operation, const uint8_t* id, size_t length);
psa_status_t psa_pake_set_peer(psa_pake_operation_t* operation, const uint8_t* id, size_t length);
psa_status_t psa_pake_set_context(psa_pake_operation_t* operation, const uint8_t* context,
                                  size_t length);
psa_status_t psa_pake_output(psa_pake_operation_t* operation, psa_pake_step_t step, uint8_t* output,
                             size_t output_size, size_t* output_length);
psa_status_t psa_pake_input(psa_pake_operation_t* operation, psa_pake_step_t step,
                            const uint8_t* input, size_t input_length);
psa_status_t psa_pake_get_shared_key(psa_pake_operation_t* operation,
                                     const psa_key_attributes_t* attributes, psa_key_id_t* key);
psa_status_t psa_pake_abort(psa_pake_operation_t* operation);

#ifdef __cplusplus
}
#endif

#endif
