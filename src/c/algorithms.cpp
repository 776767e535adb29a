// The constants that C lists. Each points to its twin in C++, and the linker drops the unused.
#include "c/tls_config.hpp"

using namespace ferrule;

// These are in the order of C++'s lists of everything.
// clang-format off
#define FERRULE_EACH_SCHEME(each) \
  each(ecdsa_p256_sha256) each(ed25519) each(ecdsa_p384_sha384) each(ecdsa_p521_sha512) \
  each(rsa_pss_sha256) each(rsa_pss_sha384) each(rsa_pss_sha512) each(rsa_pkcs1_sha256) \
  each(rsa_pkcs1_sha384) each(rsa_pkcs1_sha512)
#define FERRULE_EACH_CLIENT(each) \
  each(tls13_client) each(tls12_client) each(dtls13_client) each(dtls12_client)
#define FERRULE_EACH_SERVER(each) \
  each(tls13_server) each(tls12_server) each(dtls13_server) each(dtls12_server)
#define FERRULE_EACH_GROUP(each) \
  each(x25519) each(x25519_ml_kem768) each(secp256r1) each(secp384r1) each(secp521r1)
#define FERRULE_EACH_SUITE(each) \
  each(tls13_aes128_gcm_sha256) each(tls13_chacha20_poly1305_sha256) \
  each(tls13_aes256_gcm_sha384) each(tls13_aes128_ccm_sha256) each(tls13_aes128_ccm8_sha256) \
  each(ecdhe_ecdsa_aes128_gcm_sha256) each(ecdhe_ecdsa_chacha20_poly1305_sha256) \
  each(ecdhe_ecdsa_aes256_gcm_sha384) each(ecdhe_rsa_aes128_gcm_sha256) \
  each(ecdhe_rsa_chacha20_poly1305_sha256) each(ecdhe_rsa_aes256_gcm_sha384) \
  each(ecdhe_ecdsa_aes128_ccm) each(ecdhe_ecdsa_aes256_ccm) each(ecdhe_ecdsa_aes128_ccm8) \
  each(ecdhe_ecdsa_aes256_ccm8) each(ecdhe_psk_aes128_gcm_sha256) \
  each(ecdhe_psk_chacha20_poly1305_sha256) each(ecdhe_psk_aes128_ccm_sha256) \
  each(ecdhe_psk_aes128_ccm8_sha256) each(psk_aes128_gcm_sha256) \
  each(psk_chacha20_poly1305_sha256) each(psk_aes256_gcm_sha384) each(psk_aes128_ccm) \
  each(psk_aes256_ccm) each(psk_aes128_ccm8) each(psk_aes256_ccm8)
// clang-format on

#define FERRULE_DEFINE_PKI(name) constinit decltype(ferrule_##name) ferrule_##name{&pki::name};
#define FERRULE_DEFINE_TLS(name) constinit decltype(ferrule_##name) ferrule_##name{&tls::name};
#define FERRULE_ADDRESS(name) &ferrule_##name,
#define FERRULE_DEFINE_ALL(type, name, space, for_each, define)  \
  for_each(define) constinit const type* const ferrule_##name[]{ \
      for_each(FERRULE_ADDRESS) nullptr};                        \
  static_assert(std::size(ferrule_##name) == space::name.size() + 1, "C lacks one")

FERRULE_DEFINE_ALL(ferrule_scheme_t, all_schemes, pki, FERRULE_EACH_SCHEME, FERRULE_DEFINE_PKI);
FERRULE_DEFINE_ALL(ferrule_client_version_t, all_client_versions, tls, FERRULE_EACH_CLIENT,
                   FERRULE_DEFINE_TLS);
FERRULE_DEFINE_ALL(ferrule_server_version_t, all_server_versions, tls, FERRULE_EACH_SERVER,
                   FERRULE_DEFINE_TLS);
FERRULE_DEFINE_ALL(ferrule_group_t, all_groups, tls, FERRULE_EACH_GROUP, FERRULE_DEFINE_TLS);
FERRULE_DEFINE_ALL(ferrule_suite_t, all_suites, tls, FERRULE_EACH_SUITE, FERRULE_DEFINE_TLS);
