// Cipher suites and key exchange groups, as constants that an application lists. Listing one links
// its algorithms and no others. The signature schemes are in pki/signature_scheme.hpp.
#pragma once

#include <array>

#include "ferrule/crypto/hash.hpp"

namespace ferrule::tls {

namespace detail {
struct Aead;
struct KeyExchange;
}  // namespace detail

struct CipherSuite {
  std::uint16_t code;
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

extern const CipherSuite tls13_aes128_gcm_sha256;
extern const CipherSuite tls13_aes256_gcm_sha384;
extern const CipherSuite tls13_chacha20_poly1305_sha256;

extern const Group x25519, secp256r1, secp384r1;

// Later versions add to these.
inline constexpr std::array all_suites{&tls13_aes128_gcm_sha256, &tls13_chacha20_poly1305_sha256,
                                       &tls13_aes256_gcm_sha384};
inline constexpr std::array all_groups{&x25519, &secp256r1, &secp384r1};

}  // namespace ferrule::tls
