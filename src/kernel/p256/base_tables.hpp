// Multiples of the base point G. A test computes every entry afresh with OpenSSL.
#pragma once

#include "kernel/p256/arithmetic.hpp"

namespace ferrule::kernel::p256 {

// For secret scalars. Entry i of table c is 2^(64 c) (2^48 +- 2^32 +- 2^16 +- 1) G, where bits 2, 1
// and 0 of i are set for a plus.
inline constexpr std::size_t combs = 4;
extern const std::array<Table, combs> comb_tables;

// For verification: G, 3 G, ..., 31 G.
extern const std::array<Affine, 16> odd_base_multiples;

}  // namespace ferrule::kernel::p256
