/* The PSA Certified Crypto API, version 1.2. Its specification defines every call; the comments
 * here say what is particular to Ferrule, and docs/api/psa.md says the rest.
 *
 * Any output buffer may overlap any input. A multi-part operation that fails is wiped, as if it had
 * been aborted. Threads may share keys, but not an operation. */
#ifndef PSA_CRYPTO_H
#define PSA_CRYPTO_H

#include "psa/detail/link_names.h"
#include "psa/detail/operations.h"
#include "psa/detail/pake.h"
#include "psa/error.h"

#define PSA_CRYPTO_API_VERSION_MAJOR 1
#define PSA_CRYPTO_API_VERSION_MINOR 2

#ifdef __cplusplus
extern "C" {
#endif

/* There is nothing to set up, so this always succeeds. Portable code calls it first. */
psa_status_t psa_crypto_init(void);

/* PSA_ERROR_INSUFFICIENT_ENTROPY on a board with no generator, until psa/ferrule.h gives one. */
psa_status_t psa_generate_random(uint8_t* output, size_t output_size);

/* Keys. With every slot taken, making or loading one gives PSA_ERROR_INSUFFICIENT_MEMORY. */
psa_status_t psa_import_key(const psa_key_attributes_t* attributes, const uint8_t* data,
                            size_t data_length, psa_key_id_t* key);
psa_status_t psa_generate_key(const psa_key_attributes_t* attributes, psa_key_id_t* key);
psa_status_t psa_copy_key(psa_key_id_t source_key, const psa_key_attributes_t* attributes,
                          psa_key_id_t* target_key);
psa_status_t psa_get_key_attributes(psa_key_id_t key, psa_key_attributes_t* attributes);
psa_status_t psa_export_key(psa_key_id_t key, uint8_t* data, size_t data_size, size_t* data_length);
psa_status_t psa_export_public_key(psa_key_id_t key, uint8_t* data, size_t data_size,
                                   size_t* data_length);
psa_status_t psa_purge_key(psa_key_id_t key);
/* An operation that is set up already has its own copy of the key, and goes on. */
psa_status_t psa_destroy_key(psa_key_id_t key);

/* Hashes. */
psa_status_t psa_hash_compute(psa_algorithm_t alg, const uint8_t* input, size_t input_length,
                              uint8_t* hash, size_t hash_size, size_t* hash_length);
psa_status_t psa_hash_compare(psa_algorithm_t alg, const uint8_t* input, size_t input_length,
                              const uint8_t* hash, size_t hash_length);
psa_status_t psa_hash_setup(psa_hash_operation_t* operation, psa_algorithm_t alg);
psa_status_t psa_hash_update(psa_hash_operation_t* operation, const uint8_t* input,
                             size_t input_length);
psa_status_t psa_hash_finish(psa_hash_operation_t* operation, uint8_t* hash, size_t hash_size,
                             size_t* hash_length);
psa_status_t psa_hash_verify(psa_hash_operation_t* operation, const uint8_t* hash,
                             size_t hash_length);
psa_status_t psa_hash_clone(const psa_hash_operation_t* source_operation,
                            psa_hash_operation_t* target_operation);
psa_status_t psa_hash_abort(psa_hash_operation_t* operation);
/* Both give PSA_ERROR_NOT_SUPPORTED: a peripheral's state has no portable form. */
psa_status_t psa_hash_suspend(psa_hash_operation_t* operation, uint8_t* hash_state,
                              size_t hash_state_size, size_t* hash_state_length);
psa_status_t psa_hash_resume(psa_hash_operation_t* operation, const uint8_t* hash_state,
                             size_t hash_state_length);

/* MACs, of at least 4 bytes. */
psa_status_t psa_mac_compute(psa_key_id_t key, psa_algorithm_t alg, const uint8_t* input,
                             size_t input_length, uint8_t* mac, size_t mac_size,
                             size_t* mac_length);
psa_status_t psa_mac_verify(psa_key_id_t key, psa_algorithm_t alg, const uint8_t* input,
                            size_t input_length, const uint8_t* mac, size_t mac_length);
psa_status_t psa_mac_sign_setup(psa_mac_operation_t* operation, psa_key_id_t key,
                                psa_algorithm_t alg);
psa_status_t psa_mac_verify_setup(psa_mac_operation_t* operation, psa_key_id_t key,
                                  psa_algorithm_t alg);
psa_status_t psa_mac_update(psa_mac_operation_t* operation, const uint8_t* input,
                            size_t input_length);
psa_status_t psa_mac_sign_finish(psa_mac_operation_t* operation, uint8_t* mac, size_t mac_size,
                                 size_t* mac_length);
psa_status_t psa_mac_verify_finish(psa_mac_operation_t* operation, const uint8_t* mac,
                                   size_t mac_length);
psa_status_t psa_mac_abort(psa_mac_operation_t* operation);

/* Ciphers, which give no integrity. */
psa_status_t psa_cipher_encrypt(psa_key_id_t key, psa_algorithm_t alg, const uint8_t* input,
                                size_t input_length, uint8_t* output, size_t output_size,
                                size_t* output_length);
psa_status_t psa_cipher_decrypt(psa_key_id_t key, psa_algorithm_t alg, const uint8_t* input,
                                size_t input_length, uint8_t* output, size_t output_size,
                                size_t* output_length);
psa_status_t psa_cipher_encrypt_setup(psa_cipher_operation_t* operation, psa_key_id_t key,
                                      psa_algorithm_t alg);
psa_status_t psa_cipher_decrypt_setup(psa_cipher_operation_t* operation, psa_key_id_t key,
                                      psa_algorithm_t alg);
psa_status_t psa_cipher_generate_iv(psa_cipher_operation_t* operation, uint8_t* iv, size_t iv_size,
                                    size_t* iv_length);
psa_status_t psa_cipher_set_iv(psa_cipher_operation_t* operation, const uint8_t* iv,
                               size_t iv_length);
psa_status_t psa_cipher_update(psa_cipher_operation_t* operation, const uint8_t* input,
                               size_t input_length, uint8_t* output, size_t output_size,
                               size_t* output_length);
psa_status_t psa_cipher_finish(psa_cipher_operation_t* operation, uint8_t* output,
                               size_t output_size, size_t* output_length);
psa_status_t psa_cipher_abort(psa_cipher_operation_t* operation);

/* AEADs. After a wrong tag, psa_aead_decrypt() leaves no plaintext. */
psa_status_t psa_aead_encrypt(psa_key_id_t key, psa_algorithm_t alg, const uint8_t* nonce,
                              size_t nonce_length, const uint8_t* additional_data,
                              size_t additional_data_length, const uint8_t* plaintext,
                              size_t plaintext_length, uint8_t* ciphertext, size_t ciphertext_size,
                              size_t* ciphertext_length);
psa_status_t psa_aead_decrypt(psa_key_id_t key, psa_algorithm_t alg, const uint8_t* nonce,
                              size_t nonce_length, const uint8_t* additional_data,
                              size_t additional_data_length, const uint8_t* ciphertext,
                              size_t ciphertext_length, uint8_t* plaintext, size_t plaintext_size,
                              size_t* plaintext_length);
psa_status_t psa_aead_encrypt_setup(psa_aead_operation_t* operation, psa_key_id_t key,
                                    psa_algorithm_t alg);
psa_status_t psa_aead_decrypt_setup(psa_aead_operation_t* operation, psa_key_id_t key,
                                    psa_algorithm_t alg);
psa_status_t psa_aead_set_lengths(psa_aead_operation_t* operation, size_t ad_length,
                                  size_t plaintext_length);
psa_status_t psa_aead_generate_nonce(psa_aead_operation_t* operation, uint8_t* nonce,
                                     size_t nonce_size, size_t* nonce_length);
psa_status_t psa_aead_set_nonce(psa_aead_operation_t* operation, const uint8_t* nonce,
                                size_t nonce_length);
psa_status_t psa_aead_update_ad(psa_aead_operation_t* operation, const uint8_t* input,
                                size_t input_length);
/* WARNING: when it decrypts, this writes plaintext that may be forged. Act on none of it until
 * psa_aead_verify() has succeeded. */
psa_status_t psa_aead_update(psa_aead_operation_t* operation, const uint8_t* input,
                             size_t input_length, uint8_t* output, size_t output_size,
                             size_t* output_length);
psa_status_t psa_aead_finish(psa_aead_operation_t* operation, uint8_t* ciphertext,
                             size_t ciphertext_size, size_t* ciphertext_length, uint8_t* tag,
                             size_t tag_size, size_t* tag_length);
psa_status_t psa_aead_verify(psa_aead_operation_t* operation, uint8_t* plaintext,
                             size_t plaintext_size, size_t* plaintext_length, const uint8_t* tag,
                             size_t tag_length);
psa_status_t psa_aead_abort(psa_aead_operation_t* operation);

/* Signatures. ECDSA's are r and then s, not DER. */
psa_status_t psa_sign_message(psa_key_id_t key, psa_algorithm_t alg, const uint8_t* input,
                              size_t input_length, uint8_t* signature, size_t signature_size,
                              size_t* signature_length);
psa_status_t psa_verify_message(psa_key_id_t key, psa_algorithm_t alg, const uint8_t* input,
                                size_t input_length, const uint8_t* signature,
                                size_t signature_length);
psa_status_t psa_sign_hash(psa_key_id_t key, psa_algorithm_t alg, const uint8_t* hash,
                           size_t hash_length, uint8_t* signature, size_t signature_size,
                           size_t* signature_length);
psa_status_t psa_verify_hash(psa_key_id_t key, psa_algorithm_t alg, const uint8_t* hash,
                             size_t hash_length, const uint8_t* signature, size_t signature_length);

/* RSA encryption. With PKCS #1 v1.5, whoever can tell PSA_ERROR_INVALID_PADDING from success can
 * decrypt messages: prefer OAEP. */
psa_status_t psa_asymmetric_encrypt(psa_key_id_t key, psa_algorithm_t alg, const uint8_t* input,
                                    size_t input_length, const uint8_t* salt, size_t salt_length,
                                    uint8_t* output, size_t output_size, size_t* output_length);
psa_status_t psa_asymmetric_decrypt(psa_key_id_t key, psa_algorithm_t alg, const uint8_t* input,
                                    size_t input_length, const uint8_t* salt, size_t salt_length,
                                    uint8_t* output, size_t output_size, size_t* output_length);

/* Key derivation. Inputs beyond FERRULE_PSA_DERIVATION_INPUT_BYTES give
 * PSA_ERROR_INSUFFICIENT_MEMORY. */
psa_status_t psa_key_derivation_setup(psa_key_derivation_operation_t* operation,
                                      psa_algorithm_t alg);
psa_status_t psa_key_derivation_get_capacity(const psa_key_derivation_operation_t* operation,
                                             size_t* capacity);
psa_status_t psa_key_derivation_set_capacity(psa_key_derivation_operation_t* operation,
                                             size_t capacity);
psa_status_t psa_key_derivation_input_bytes(psa_key_derivation_operation_t* operation,
                                            psa_key_derivation_step_t step, const uint8_t* data,
                                            size_t data_length);
psa_status_t psa_key_derivation_input_integer(psa_key_derivation_operation_t* operation,
                                              psa_key_derivation_step_t step, uint64_t value);
psa_status_t psa_key_derivation_input_key(psa_key_derivation_operation_t* operation,
                                          psa_key_derivation_step_t step, psa_key_id_t key);
psa_status_t psa_key_derivation_key_agreement(psa_key_derivation_operation_t* operation,
                                              psa_key_derivation_step_t step,
                                              psa_key_id_t private_key, const uint8_t* peer_key,
                                              size_t peer_key_length);
psa_status_t psa_key_derivation_output_bytes(psa_key_derivation_operation_t* operation,
                                             uint8_t* output, size_t output_length);
psa_status_t psa_key_derivation_output_key(const psa_key_attributes_t* attributes,
                                           psa_key_derivation_operation_t* operation,
                                           psa_key_id_t* key);
psa_status_t psa_key_derivation_verify_bytes(psa_key_derivation_operation_t* operation,
                                             const uint8_t* expected_output, size_t output_length);
psa_status_t psa_key_derivation_verify_key(psa_key_derivation_operation_t* operation,
                                           psa_key_id_t expected);
psa_status_t psa_key_derivation_abort(psa_key_derivation_operation_t* operation);

/* Key agreement. The secret is not a key yet: pass it through a derivation. */
psa_status_t psa_key_agreement(psa_key_id_t private_key, const uint8_t* peer_key,
                               size_t peer_key_length, psa_algorithm_t alg,
                               const psa_key_attributes_t* attributes, psa_key_id_t* key);
psa_status_t psa_raw_key_agreement(psa_algorithm_t alg, psa_key_id_t private_key,
                                   const uint8_t* peer_key, size_t peer_key_length, uint8_t* output,
                                   size_t output_size, size_t* output_length);

#ifdef __cplusplus
}
#endif

#endif
