// A public key as certificates carry it (RFC 5280, 4.1.2.7).
#pragma once

#include "ferrule/base/bytes.hpp"
#include "ferrule/base/status.hpp"

namespace ferrule::pki {

// The types that Ferrule can tell apart. The signature schemes say which it can use.
enum class KeyType : std::uint8_t { unknown, rsa, p256, p384, p521, ed25519 };

// Such as "P-256".
const char* name(KeyType type);

// Points into the DER that it was parsed from.
struct PublicKeyInfo {
  // A key of an unknown type is no error.
  static Result<PublicKeyInfo> parse(Bytes der);

  // The size of an RSA modulus; zero for other types.
  std::size_t rsa_bits() const;

  KeyType type = KeyType::unknown;
  Bytes der{};           // The whole SubjectPublicKeyInfo.
  Bytes key{};           // An encoded point, or an RSA modulus without leading zeros.
  Bytes rsa_exponent{};  // Big-endian.
};

}  // namespace ferrule::pki
