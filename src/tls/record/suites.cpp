#include "tls/record/aead.hpp"

// Each name is an array of its own, because the linker keeps or drops a file's strings together.
#define FERRULE_SUITE(suite, code, kind, iana_name, hash, aead)         \
  static constexpr char suite##_name[] = "TLS_" #iana_name;             \
  constinit const CipherSuite suite {                                   \
    code, detail::SuiteKind::kind, suite##_name, &(hash), &detail::aead \
  }

namespace ferrule::tls {

// RFC 8446, B.4.
FERRULE_SUITE(tls13_aes128_gcm_sha256, 0x1301, tls13, AES_128_GCM_SHA256, sha256, aes128_gcm);
FERRULE_SUITE(tls13_aes256_gcm_sha384, 0x1302, tls13, AES_256_GCM_SHA384, sha384, aes256_gcm);
FERRULE_SUITE(tls13_chacha20_poly1305_sha256, 0x1303, tls13, CHACHA20_POLY1305_SHA256, sha256,
              chacha20_poly1305);
FERRULE_SUITE(tls13_aes128_ccm_sha256, 0x1304, tls13, AES_128_CCM_SHA256, sha256, aes128_ccm);
FERRULE_SUITE(tls13_aes128_ccm8_sha256, 0x1305, tls13, AES_128_CCM_8_SHA256, sha256, aes128_ccm8);

// RFC 5289, 7251 and 7905.
FERRULE_SUITE(ecdhe_ecdsa_aes128_gcm_sha256, 0xc02b, ecdhe_ecdsa,
              ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, sha256, aes128_gcm);
FERRULE_SUITE(ecdhe_ecdsa_aes256_gcm_sha384, 0xc02c, ecdhe_ecdsa,
              ECDHE_ECDSA_WITH_AES_256_GCM_SHA384, sha384, aes256_gcm);
FERRULE_SUITE(ecdhe_ecdsa_chacha20_poly1305_sha256, 0xcca9, ecdhe_ecdsa,
              ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256, sha256, chacha20_poly1305);
FERRULE_SUITE(ecdhe_ecdsa_aes128_ccm, 0xc0ac, ecdhe_ecdsa, ECDHE_ECDSA_WITH_AES_128_CCM, sha256,
              aes128_ccm);
FERRULE_SUITE(ecdhe_ecdsa_aes256_ccm, 0xc0ad, ecdhe_ecdsa, ECDHE_ECDSA_WITH_AES_256_CCM, sha256,
              aes256_ccm);
FERRULE_SUITE(ecdhe_ecdsa_aes128_ccm8, 0xc0ae, ecdhe_ecdsa, ECDHE_ECDSA_WITH_AES_128_CCM_8, sha256,
              aes128_ccm8);
FERRULE_SUITE(ecdhe_ecdsa_aes256_ccm8, 0xc0af, ecdhe_ecdsa, ECDHE_ECDSA_WITH_AES_256_CCM_8, sha256,
              aes256_ccm8);
FERRULE_SUITE(ecdhe_rsa_aes128_gcm_sha256, 0xc02f, ecdhe_rsa, ECDHE_RSA_WITH_AES_128_GCM_SHA256,
              sha256, aes128_gcm);
FERRULE_SUITE(ecdhe_rsa_aes256_gcm_sha384, 0xc030, ecdhe_rsa, ECDHE_RSA_WITH_AES_256_GCM_SHA384,
              sha384, aes256_gcm);
FERRULE_SUITE(ecdhe_rsa_chacha20_poly1305_sha256, 0xcca8, ecdhe_rsa,
              ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256, sha256, chacha20_poly1305);

// RFC 8442 and 7905.
FERRULE_SUITE(ecdhe_psk_aes128_gcm_sha256, 0xd001, ecdhe_psk, ECDHE_PSK_WITH_AES_128_GCM_SHA256,
              sha256, aes128_gcm);
FERRULE_SUITE(ecdhe_psk_chacha20_poly1305_sha256, 0xccac, ecdhe_psk,
              ECDHE_PSK_WITH_CHACHA20_POLY1305_SHA256, sha256, chacha20_poly1305);
FERRULE_SUITE(ecdhe_psk_aes128_ccm_sha256, 0xd005, ecdhe_psk, ECDHE_PSK_WITH_AES_128_CCM_SHA256,
              sha256, aes128_ccm);
FERRULE_SUITE(ecdhe_psk_aes128_ccm8_sha256, 0xd003, ecdhe_psk, ECDHE_PSK_WITH_AES_128_CCM_8_SHA256,
              sha256, aes128_ccm8);

// RFC 5487, 6655 and 7905.
FERRULE_SUITE(psk_aes128_gcm_sha256, 0x00a8, psk, PSK_WITH_AES_128_GCM_SHA256, sha256, aes128_gcm);
FERRULE_SUITE(psk_aes256_gcm_sha384, 0x00a9, psk, PSK_WITH_AES_256_GCM_SHA384, sha384, aes256_gcm);
FERRULE_SUITE(psk_chacha20_poly1305_sha256, 0xccab, psk, PSK_WITH_CHACHA20_POLY1305_SHA256, sha256,
              chacha20_poly1305);
FERRULE_SUITE(psk_aes128_ccm, 0xc0a4, psk, PSK_WITH_AES_128_CCM, sha256, aes128_ccm);
FERRULE_SUITE(psk_aes256_ccm, 0xc0a5, psk, PSK_WITH_AES_256_CCM, sha256, aes256_ccm);
FERRULE_SUITE(psk_aes128_ccm8, 0xc0a8, psk, PSK_WITH_AES_128_CCM_8, sha256, aes128_ccm8);
FERRULE_SUITE(psk_aes256_ccm8, 0xc0a9, psk, PSK_WITH_AES_256_CCM_8, sha256, aes256_ccm8);

}  // namespace ferrule::tls

#undef FERRULE_SUITE
