// Cipher suites and key exchange groups, as constants that an application lists. Listing one links
// its algorithms and no others. The signature schemes are in pki/signature_scheme.hpp.
#pragma once

#include <array>

#include "ferrule/crypto/hash.hpp"

namespace ferrule::tls {

namespace detail {
struct Aead;
struct KeyExchange;

// A suite of TLS 1.2 also says how the key is agreed and who proves what.
enum class SuiteKind : std::uint8_t { tls13, ecdhe_ecdsa, ecdhe_rsa, ecdhe_psk, psk };
}  // namespace detail

// Each serves DTLS of the same version too.
struct CipherSuite {
  std::uint16_t code;
  detail::SuiteKind kind;
  const char* name;  // As IANA has it.
  const HashAlgorithm* hash;
  const detail::Aead* aead;
};

struct Group {
  std::uint16_t code;
  const char* name;  // As IANA has it.
  const detail::KeyExchange* exchange;
};

// Lists are in order of preference.
using CipherSuites = std::span<const CipherSuite* const>;
using Groups = std::span<const Group* const>;

extern const CipherSuite tls13_aes128_gcm_sha256, tls13_aes256_gcm_sha384,
    tls13_chacha20_poly1305_sha256, tls13_aes128_ccm_sha256, tls13_aes128_ccm8_sha256;

// An Ed25519 key goes with these too.
extern const CipherSuite ecdhe_ecdsa_aes128_gcm_sha256, ecdhe_ecdsa_aes256_gcm_sha384,
    ecdhe_ecdsa_chacha20_poly1305_sha256, ecdhe_ecdsa_aes128_ccm, ecdhe_ecdsa_aes256_ccm,
    ecdhe_ecdsa_aes128_ccm8, ecdhe_ecdsa_aes256_ccm8;
extern const CipherSuite ecdhe_rsa_aes128_gcm_sha256, ecdhe_rsa_aes256_gcm_sha384,
    ecdhe_rsa_chacha20_poly1305_sha256;
extern const CipherSuite ecdhe_psk_aes128_gcm_sha256, ecdhe_psk_chacha20_poly1305_sha256,
    ecdhe_psk_aes128_ccm_sha256, ecdhe_psk_aes128_ccm8_sha256;
// These have no forward secrecy: whoever learns the key can read what was recorded before.
extern const CipherSuite psk_aes128_gcm_sha256, psk_aes256_gcm_sha384, psk_chacha20_poly1305_sha256,
    psk_aes128_ccm, psk_aes256_ccm, psk_aes128_ccm8, psk_aes256_ccm8;

extern const Group x25519, secp256r1, secp384r1, secp521r1;
extern const Group x25519_ml_kem768;  // Post-quantum. TLS 1.2 does not have it.

// Later versions add to these.
inline constexpr std::array all_suites{
    &tls13_aes128_gcm_sha256,
    &tls13_chacha20_poly1305_sha256,
    &tls13_aes256_gcm_sha384,
    &tls13_aes128_ccm_sha256,
    &tls13_aes128_ccm8_sha256,
    &ecdhe_ecdsa_aes128_gcm_sha256,
    &ecdhe_ecdsa_chacha20_poly1305_sha256,
    &ecdhe_ecdsa_aes256_gcm_sha384,
    &ecdhe_rsa_aes128_gcm_sha256,
    &ecdhe_rsa_chacha20_poly1305_sha256,
    &ecdhe_rsa_aes256_gcm_sha384,
    &ecdhe_ecdsa_aes128_ccm,
    &ecdhe_ecdsa_aes256_ccm,
    &ecdhe_ecdsa_aes128_ccm8,
    &ecdhe_ecdsa_aes256_ccm8,
    &ecdhe_psk_aes128_gcm_sha256,
    &ecdhe_psk_chacha20_poly1305_sha256,
    &ecdhe_psk_aes128_ccm_sha256,
    &ecdhe_psk_aes128_ccm8_sha256,
    &psk_aes128_gcm_sha256,
    &psk_chacha20_poly1305_sha256,
    &psk_aes256_gcm_sha384,
    &psk_aes128_ccm,
    &psk_aes256_ccm,
    &psk_aes128_ccm8,
    &psk_aes256_ccm8,
};
inline constexpr std::array all_groups{&x25519, &x25519_ml_kem768, &secp256r1, &secp384r1,
                                       &secp521r1};

}  // namespace ferrule::tls
