// What the API names and Ferrule lacks.
#include "psa/calls.hpp"

psa_status_t psa_hash_suspend(psa_hash_operation_t* operation, uint8_t* hash_state,
                              size_t hash_state_size, size_t* hash_state_length) {
  const ferrule::psa::Output output{hash_state, hash_state_size, hash_state_length};
  return ferrule::psa::end(*operation, PSA_ERROR_NOT_SUPPORTED);
}

psa_status_t psa_hash_resume(psa_hash_operation_t*, const uint8_t*, size_t) {
  return PSA_ERROR_NOT_SUPPORTED;
}

psa_status_t psa_pake_setup(psa_pake_operation_t*, psa_key_id_t, const psa_pake_cipher_suite_t*) {
  return PSA_ERROR_NOT_SUPPORTED;
}

psa_status_t psa_pake_set_role(psa_pake_operation_t*, psa_pake_role_t) {
  return PSA_ERROR_NOT_SUPPORTED;
}

psa_status_t psa_pake_set_user(psa_pake_operation_t*, const uint8_t*, size_t) {
  return PSA_ERROR_NOT_SUPPORTED;
}

psa_status_t psa_pake_set_peer(psa_pake_operation_t*, const uint8_t*, size_t) {
  return PSA_ERROR_NOT_SUPPORTED;
}

psa_status_t psa_pake_set_context(psa_pake_operation_t*, const uint8_t*, size_t) {
  return PSA_ERROR_NOT_SUPPORTED;
}

psa_status_t psa_pake_output(psa_pake_operation_t*, psa_pake_step_t, uint8_t*, size_t,
                             size_t* output_length) {
  *output_length = 0;
  return PSA_ERROR_NOT_SUPPORTED;
}

psa_status_t psa_pake_input(psa_pake_operation_t*, psa_pake_step_t, const uint8_t*, size_t) {
  return PSA_ERROR_NOT_SUPPORTED;
}

psa_status_t psa_pake_get_shared_key(psa_pake_operation_t*, const psa_key_attributes_t*,
                                     psa_key_id_t* key) {
  *key = PSA_KEY_ID_NULL;
  return PSA_ERROR_NOT_SUPPORTED;
}

psa_status_t psa_pake_abort(psa_pake_operation_t*) { return PSA_SUCCESS; }
