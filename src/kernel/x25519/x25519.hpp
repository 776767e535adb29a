// The X25519 function of RFC 7748, in constant time.
#pragma once

#include "ferrule/base/bytes.hpp"
#include "kernel/steps.hpp"
#include "kernel/x25519/arithmetic.hpp"

namespace ferrule::kernel::x25519 {

inline constexpr std::array<std::uint8_t, 32> base_point{9};

// Clamps the scalar and ignores the top bit of u. A point of small order gives all zeros. The
// caller wipes the ladder.
void multiply(FixedBytes<32> scalar, FixedBytes<32> u, MutableFixedBytes<32> result, Ladder& ladder,
              Steps& steps);

// In one call.
void multiply(FixedBytes<32> scalar, FixedBytes<32> u, MutableFixedBytes<32> result);

}  // namespace ferrule::kernel::x25519
