// The schemes that each type of key signs with, the best first.
#pragma once

#include "ferrule/pki/signature_scheme.hpp"

namespace ferrule::pki::detail {

// Copies of the descriptions alone, so that signing does not link verification.
inline constexpr std::array<SchemeInfo, 1> p256_schemes{ecdsa_p256_sha256};
inline constexpr std::array<SchemeInfo, 1> p384_schemes{ecdsa_p384_sha384};
inline constexpr std::array<SchemeInfo, 1> p521_schemes{ecdsa_p521_sha512};
inline constexpr std::array<SchemeInfo, 1> ed25519_schemes{ed25519};
inline constexpr std::array<SchemeInfo, 6> rsa_schemes{rsa_pss_sha256,   rsa_pss_sha384,
                                                       rsa_pss_sha512,   rsa_pkcs1_sha256,
                                                       rsa_pkcs1_sha384, rsa_pkcs1_sha512};

}  // namespace ferrule::pki::detail
