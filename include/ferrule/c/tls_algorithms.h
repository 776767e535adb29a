/* Versions, cipher suites and key exchange groups, as constants that an application lists. Listing
 * one links its code and no other. The signature schemes are in trust.h. */
#ifndef FERRULE_C_TLS_ALGORITHMS_H
#define FERRULE_C_TLS_ALGORITHMS_H

#include "ferrule/c/base.h"

FERRULE_BEGIN_C

/* A connection takes those for its transport, and prefers the newest whatever their order. */
typedef struct ferrule_client_version ferrule_client_version_t;
extern const ferrule_client_version_t ferrule_tls13_client, ferrule_tls12_client,
    ferrule_dtls13_client, ferrule_dtls12_client;
typedef struct ferrule_server_version ferrule_server_version_t;
extern const ferrule_server_version_t ferrule_tls13_server, ferrule_tls12_server,
    ferrule_dtls13_server, ferrule_dtls12_server;

/* Each serves DTLS of the same version too. */
typedef struct ferrule_suite ferrule_suite_t;
/* Version 1.3. */
extern const ferrule_suite_t ferrule_tls13_aes128_gcm_sha256, ferrule_tls13_aes256_gcm_sha384,
    ferrule_tls13_chacha20_poly1305_sha256, ferrule_tls13_aes128_ccm_sha256,
    ferrule_tls13_aes128_ccm8_sha256;
/* Version 1.2. An Ed25519 key goes with the ECDSA suites too. */
extern const ferrule_suite_t ferrule_ecdhe_ecdsa_aes128_gcm_sha256,
    ferrule_ecdhe_ecdsa_aes256_gcm_sha384, ferrule_ecdhe_ecdsa_chacha20_poly1305_sha256,
    ferrule_ecdhe_ecdsa_aes128_ccm, ferrule_ecdhe_ecdsa_aes256_ccm, ferrule_ecdhe_ecdsa_aes128_ccm8,
    ferrule_ecdhe_ecdsa_aes256_ccm8;
extern const ferrule_suite_t ferrule_ecdhe_rsa_aes128_gcm_sha256,
    ferrule_ecdhe_rsa_aes256_gcm_sha384, ferrule_ecdhe_rsa_chacha20_poly1305_sha256;
extern const ferrule_suite_t ferrule_ecdhe_psk_aes128_gcm_sha256,
    ferrule_ecdhe_psk_chacha20_poly1305_sha256, ferrule_ecdhe_psk_aes128_ccm_sha256,
    ferrule_ecdhe_psk_aes128_ccm8_sha256;
/* These have no forward secrecy: whoever learns the key can read what was recorded before. */
extern const ferrule_suite_t ferrule_psk_aes128_gcm_sha256, ferrule_psk_aes256_gcm_sha384,
    ferrule_psk_chacha20_poly1305_sha256, ferrule_psk_aes128_ccm, ferrule_psk_aes256_ccm,
    ferrule_psk_aes128_ccm8, ferrule_psk_aes256_ccm8;

typedef struct ferrule_group ferrule_group_t;
extern const ferrule_group_t ferrule_x25519, ferrule_secp256r1, ferrule_secp384r1,
    ferrule_secp521r1;
extern const ferrule_group_t ferrule_x25519_ml_kem768; /* Post-quantum; not in version 1.2. */

/* Lists of everything. Later versions add to them. */
extern const ferrule_client_version_t* const ferrule_all_client_versions[];
extern const ferrule_server_version_t* const ferrule_all_server_versions[];
extern const ferrule_suite_t* const ferrule_all_suites[];
extern const ferrule_group_t* const ferrule_all_groups[];

/* A list with its NULL, in order of preference: FERRULE_GROUPS(&ferrule_x25519). */
#define FERRULE_CLIENT_VERSIONS(...) FERRULE_DETAIL_LIST(ferrule_client_version_t, __VA_ARGS__)
#define FERRULE_SERVER_VERSIONS(...) FERRULE_DETAIL_LIST(ferrule_server_version_t, __VA_ARGS__)
#define FERRULE_SUITES(...) FERRULE_DETAIL_LIST(ferrule_suite_t, __VA_ARGS__)
#define FERRULE_GROUPS(...) FERRULE_DETAIL_LIST(ferrule_group_t, __VA_ARGS__)

FERRULE_END_C

#endif
