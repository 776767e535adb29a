/* Puts the settings into the name of every call. An application that saw other settings than the
 * library did then fails to link, whatever the linker discards. Nor can a call land in another PSA
 * library that the firmware holds. */
#ifndef FERRULE_PSA_DETAIL_LINK_NAMES_H
#define FERRULE_PSA_DETAIL_LINK_NAMES_H

#include "psa/detail/settings.h"

#define FERRULE_PSA_JOIN(...) FERRULE_PSA_PASTE(__VA_ARGS__)
#define FERRULE_PSA_PASTE(a, b, c, d, e, f, g, h, i, j) a##b##c##d##e##f##g##h##i##j

#define FERRULE_PSA_DIGITS_1                                                               \
  FERRULE_PSA_JOIN(FERRULE_PSA_WANTS(ALG_MD5), FERRULE_PSA_WANTS(ALG_SHA_1),               \
                   FERRULE_PSA_WANTS(ALG_SHA_224), FERRULE_PSA_WANTS(ALG_SHA_256),         \
                   FERRULE_PSA_WANTS(ALG_SHA_384), FERRULE_PSA_WANTS(ALG_SHA_512),         \
                   FERRULE_PSA_WANTS(ALG_SHA_512_224), FERRULE_PSA_WANTS(ALG_SHA_512_256), \
                   FERRULE_PSA_WANTS(ALG_SHA3_224), FERRULE_PSA_WANTS(ALG_SHA3_256))
#define FERRULE_PSA_DIGITS_2                                                          \
  FERRULE_PSA_JOIN(FERRULE_PSA_WANTS(ALG_SHA3_384), FERRULE_PSA_WANTS(ALG_SHA3_512),  \
                   FERRULE_PSA_WANTS(ALG_SHAKE256_512), FERRULE_PSA_WANTS(ALG_SM3),   \
                   FERRULE_PSA_WANTS(KEY_TYPE_AES), FERRULE_PSA_WANTS(KEY_TYPE_SM4),  \
                   FERRULE_PSA_WANTS(KEY_TYPE_DES), FERRULE_PSA_WANTS(KEY_TYPE_ARC4), \
                   FERRULE_PSA_WANTS(KEY_TYPE_CHACHA20), FERRULE_PSA_WANTS(ALG_HMAC))
#define FERRULE_PSA_DIGITS_3                                                                \
  FERRULE_PSA_JOIN(FERRULE_PSA_WANTS(ALG_CMAC), FERRULE_PSA_WANTS(ALG_ECB_NO_PADDING),      \
                   FERRULE_PSA_WANTS(ALG_CBC_NO_PADDING), FERRULE_PSA_WANTS(ALG_CBC_PKCS7), \
                   FERRULE_PSA_WANTS(ALG_CTR), FERRULE_PSA_WANTS(ALG_CCM_STAR_NO_TAG),      \
                   FERRULE_PSA_WANTS(ALG_STREAM_CIPHER), FERRULE_PSA_WANTS(ALG_CCM),        \
                   FERRULE_PSA_WANTS(ALG_GCM), FERRULE_PSA_WANTS(ALG_CHACHA20_POLY1305))
#define FERRULE_PSA_DIGITS_4                                                                   \
  FERRULE_PSA_JOIN(FERRULE_PSA_WANTS(ALG_HKDF), FERRULE_PSA_WANTS(ALG_HKDF_EXTRACT),           \
                   FERRULE_PSA_WANTS(ALG_HKDF_EXPAND), FERRULE_PSA_WANTS(ALG_TLS12_PRF),       \
                   FERRULE_PSA_WANTS(ALG_TLS12_PSK_TO_MS), FERRULE_PSA_WANTS(ALG_PBKDF2_HMAC), \
                   FERRULE_PSA_WANTS(ALG_PBKDF2_AES_CMAC_PRF_128),                             \
                   FERRULE_PSA_WANTS(ALG_SP800_108_COUNTER_HMAC),                              \
                   FERRULE_PSA_WANTS(ALG_SP800_108_COUNTER_CMAC),                              \
                   FERRULE_PSA_WANTS(KEY_TYPE_ECC_PUBLIC_KEY))
#define FERRULE_PSA_DIGITS_5                                                                \
  FERRULE_PSA_JOIN(                                                                         \
      FERRULE_PSA_WANTS(KEY_TYPE_ECC_KEY_PAIR), FERRULE_PSA_WANTS(ECC_SECP_R1_256),         \
      FERRULE_PSA_WANTS(ECC_SECP_R1_384), FERRULE_PSA_WANTS(ECC_SECP_R1_521),               \
      FERRULE_PSA_WANTS(ECC_BRAINPOOL_P_R1_256), FERRULE_PSA_WANTS(ECC_BRAINPOOL_P_R1_384), \
      FERRULE_PSA_WANTS(ECC_BRAINPOOL_P_R1_512), FERRULE_PSA_WANTS(ECC_MONTGOMERY_255),     \
      FERRULE_PSA_WANTS(ECC_MONTGOMERY_448), FERRULE_PSA_WANTS(ECC_TWISTED_EDWARDS_255))
#define FERRULE_PSA_DIGITS_6                                                                      \
  FERRULE_PSA_JOIN(FERRULE_PSA_WANTS(ECC_TWISTED_EDWARDS_448), FERRULE_PSA_WANTS(ALG_ECDSA),      \
                   FERRULE_PSA_WANTS(ALG_DETERMINISTIC_ECDSA), FERRULE_PSA_WANTS(ALG_PURE_EDDSA), \
                   FERRULE_PSA_WANTS(ALG_ECDH), FERRULE_PSA_WANTS(KEY_TYPE_RSA_PUBLIC_KEY),       \
                   FERRULE_PSA_WANTS(KEY_TYPE_RSA_KEY_PAIR),                                      \
                   FERRULE_PSA_WANTS(ALG_RSA_PKCS1V15_SIGN), FERRULE_PSA_WANTS(ALG_RSA_PSS),      \
                   FERRULE_PSA_WANTS(ALG_RSA_OAEP))
#define FERRULE_PSA_DIGITS_7                                                                    \
  FERRULE_PSA_JOIN(FERRULE_PSA_WANTS(ALG_RSA_PKCS1V15_CRYPT),                                   \
                   FERRULE_PSA_WANTS(KEY_TYPE_DH_PUBLIC_KEY),                                   \
                   FERRULE_PSA_WANTS(KEY_TYPE_DH_KEY_PAIR), FERRULE_PSA_WANTS(DH_RFC7919_2048), \
                   FERRULE_PSA_WANTS(DH_RFC7919_3072), FERRULE_PSA_WANTS(DH_RFC7919_4096),      \
                   FERRULE_PSA_WANTS(DH_RFC7919_6144), FERRULE_PSA_WANTS(DH_RFC7919_8192),      \
                   FERRULE_PSA_WANTS(ALG_FFDH), FERRULE_PSA_WANTS(ALG_ED25519PH))
#define FERRULE_PSA_LIMITS                                                             \
  FERRULE_PSA_JOIN(FERRULE_PSA_KEY_SLOTS, _, FERRULE_PSA_SECRET_BYTES, _,              \
                   FERRULE_PSA_DERIVATION_INPUT_BYTES, _, FERRULE_PSA_RSA_MIN_BITS, _, \
                   FERRULE_PSA_RSA_MAX_BITS, _)
#define FERRULE_PSA_SETTINGS                                                       \
  FERRULE_PSA_JOIN(_with_settings_, FERRULE_HASH_STATE_BYTES, _, FERRULE_SMALL, _, \
                   FERRULE_DEVICES, _, FERRULE_PSA_LIMITS, wants_, FERRULE_PSA_WANTS(ALG_ED448PH))
#define FERRULE_PSA_NAME(call)                                                                   \
  FERRULE_PSA_JOIN(psa_, call, FERRULE_PSA_SETTINGS, FERRULE_PSA_DIGITS_1, FERRULE_PSA_DIGITS_2, \
                   FERRULE_PSA_DIGITS_3, FERRULE_PSA_DIGITS_4, FERRULE_PSA_DIGITS_5,             \
                   FERRULE_PSA_DIGITS_6, FERRULE_PSA_DIGITS_7)

#define psa_crypto_init FERRULE_PSA_NAME(crypto_init)
#define psa_generate_random FERRULE_PSA_NAME(generate_random)
#define psa_import_key FERRULE_PSA_NAME(import_key)
#define psa_generate_key FERRULE_PSA_NAME(generate_key)
#define psa_copy_key FERRULE_PSA_NAME(copy_key)
#define psa_get_key_attributes FERRULE_PSA_NAME(get_key_attributes)
#define psa_export_key FERRULE_PSA_NAME(export_key)
#define psa_export_public_key FERRULE_PSA_NAME(export_public_key)
#define psa_purge_key FERRULE_PSA_NAME(purge_key)
#define psa_destroy_key FERRULE_PSA_NAME(destroy_key)
#define psa_hash_compute FERRULE_PSA_NAME(hash_compute)
#define psa_hash_compare FERRULE_PSA_NAME(hash_compare)
#define psa_hash_setup FERRULE_PSA_NAME(hash_setup)
#define psa_hash_update FERRULE_PSA_NAME(hash_update)
#define psa_hash_finish FERRULE_PSA_NAME(hash_finish)
#define psa_hash_verify FERRULE_PSA_NAME(hash_verify)
#define psa_hash_clone FERRULE_PSA_NAME(hash_clone)
#define psa_hash_abort FERRULE_PSA_NAME(hash_abort)
#define psa_hash_suspend FERRULE_PSA_NAME(hash_suspend)
#define psa_hash_resume FERRULE_PSA_NAME(hash_resume)
#define psa_mac_compute FERRULE_PSA_NAME(mac_compute)
#define psa_mac_verify FERRULE_PSA_NAME(mac_verify)
#define psa_mac_sign_setup FERRULE_PSA_NAME(mac_sign_setup)
#define psa_mac_verify_setup FERRULE_PSA_NAME(mac_verify_setup)
#define psa_mac_update FERRULE_PSA_NAME(mac_update)
#define psa_mac_sign_finish FERRULE_PSA_NAME(mac_sign_finish)
#define psa_mac_verify_finish FERRULE_PSA_NAME(mac_verify_finish)
#define psa_mac_abort FERRULE_PSA_NAME(mac_abort)
#define psa_cipher_encrypt FERRULE_PSA_NAME(cipher_encrypt)
#define psa_cipher_decrypt FERRULE_PSA_NAME(cipher_decrypt)
#define psa_cipher_encrypt_setup FERRULE_PSA_NAME(cipher_encrypt_setup)
#define psa_cipher_decrypt_setup FERRULE_PSA_NAME(cipher_decrypt_setup)
#define psa_cipher_generate_iv FERRULE_PSA_NAME(cipher_generate_iv)
#define psa_cipher_set_iv FERRULE_PSA_NAME(cipher_set_iv)
#define psa_cipher_update FERRULE_PSA_NAME(cipher_update)
#define psa_cipher_finish FERRULE_PSA_NAME(cipher_finish)
#define psa_cipher_abort FERRULE_PSA_NAME(cipher_abort)
#define psa_aead_encrypt FERRULE_PSA_NAME(aead_encrypt)
#define psa_aead_decrypt FERRULE_PSA_NAME(aead_decrypt)
#define psa_aead_encrypt_setup FERRULE_PSA_NAME(aead_encrypt_setup)
#define psa_aead_decrypt_setup FERRULE_PSA_NAME(aead_decrypt_setup)
#define psa_aead_set_lengths FERRULE_PSA_NAME(aead_set_lengths)
#define psa_aead_generate_nonce FERRULE_PSA_NAME(aead_generate_nonce)
#define psa_aead_set_nonce FERRULE_PSA_NAME(aead_set_nonce)
#define psa_aead_update_ad FERRULE_PSA_NAME(aead_update_ad)
#define psa_aead_update FERRULE_PSA_NAME(aead_update)
#define psa_aead_finish FERRULE_PSA_NAME(aead_finish)
#define psa_aead_verify FERRULE_PSA_NAME(aead_verify)
#define psa_aead_abort FERRULE_PSA_NAME(aead_abort)
#define psa_sign_message FERRULE_PSA_NAME(sign_message)
#define psa_verify_message FERRULE_PSA_NAME(verify_message)
#define psa_sign_hash FERRULE_PSA_NAME(sign_hash)
#define psa_verify_hash FERRULE_PSA_NAME(verify_hash)
#define psa_asymmetric_encrypt FERRULE_PSA_NAME(asymmetric_encrypt)
#define psa_asymmetric_decrypt FERRULE_PSA_NAME(asymmetric_decrypt)
#define psa_key_derivation_setup FERRULE_PSA_NAME(key_derivation_setup)
#define psa_key_derivation_get_capacity FERRULE_PSA_NAME(key_derivation_get_capacity)
#define psa_key_derivation_set_capacity FERRULE_PSA_NAME(key_derivation_set_capacity)
#define psa_key_derivation_input_bytes FERRULE_PSA_NAME(key_derivation_input_bytes)
#define psa_key_derivation_input_integer FERRULE_PSA_NAME(key_derivation_input_integer)
#define psa_key_derivation_input_key FERRULE_PSA_NAME(key_derivation_input_key)
#define psa_key_derivation_key_agreement FERRULE_PSA_NAME(key_derivation_key_agreement)
#define psa_key_derivation_output_bytes FERRULE_PSA_NAME(key_derivation_output_bytes)
#define psa_key_derivation_output_key FERRULE_PSA_NAME(key_derivation_output_key)
#define psa_key_derivation_verify_bytes FERRULE_PSA_NAME(key_derivation_verify_bytes)
#define psa_key_derivation_verify_key FERRULE_PSA_NAME(key_derivation_verify_key)
#define psa_key_derivation_abort FERRULE_PSA_NAME(key_derivation_abort)
#define psa_key_agreement FERRULE_PSA_NAME(key_agreement)
#define psa_raw_key_agreement FERRULE_PSA_NAME(raw_key_agreement)
#define psa_pake_setup FERRULE_PSA_NAME(pake_setup)
#define psa_pake_set_role FERRULE_PSA_NAME(pake_set_role)
#define psa_pake_set_user FERRULE_PSA_NAME(pake_set_user)
#define psa_pake_set_peer FERRULE_PSA_NAME(pake_set_peer)
#define psa_pake_set_context FERRULE_PSA_NAME(pake_set_context)
#define psa_pake_output FERRULE_PSA_NAME(pake_output)
#define psa_pake_input FERRULE_PSA_NAME(pake_input)
#define psa_pake_get_shared_key FERRULE_PSA_NAME(pake_get_shared_key)
#define psa_pake_abort FERRULE_PSA_NAME(pake_abort)

#endif
