// A public key as certificates carry it (RFC 5280, 4.1.2.7).
#pragma once

#include "ferrule/base/bytes.hpp"
#include "ferrule/base/status.hpp"
#include "ferrule/pki/key_type.hpp"

namespace ferrule::pki {

// Points into the DER that it was parsed from.
struct PublicKeyInfo {
  // A key of an unknown type is no error.
  static Result<PublicKeyInfo> parse(Bytes der);

  // The size of an RSA modulus; zero for other types.
  std::size_t rsa_bits() const;

  KeyType type = KeyType::unknown;
  Bytes der{};           // The whole SubjectPublicKeyInfo.
  Bytes key{};           // The subjectPublicKey, or of RSA the modulus without leading zeros.
  Bytes rsa_exponent{};  // Big-endian.
};

}  // namespace ferrule::pki
