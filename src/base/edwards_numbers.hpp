// The primes and group orders of RFC 8032, 5.1 and 5.2, big-endian.
#pragma once

#include "base/hex_literal.hpp"

namespace ferrule {

inline constexpr auto curve25519_prime =
    hex_literal("7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed");
inline constexpr auto curve25519_order =
    hex_literal("1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed");

inline constexpr auto curve448_prime = hex_literal(
    "fffffffffffffffffffffffffffffffffffffffffffffffffffffffe"
    "ffffffffffffffffffffffffffffffffffffffffffffffffffffffff");
inline constexpr auto curve448_order = hex_literal(
    "3fffffffffffffffffffffffffffffffffffffffffffffffffffffff"
    "7cca23e9c44edb49aed63690216cc2728dc58f552378c292ab5844f3");

}  // namespace ferrule
