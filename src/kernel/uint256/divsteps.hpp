// The inner loops of modular division, after Bernstein and Yang, "Fast constant-time gcd
// computation and modular inversion" (2019).
#pragma once

#include <array>
#include <cstdint>

#include "base/constant_time.hpp"
#include "base/multiply.hpp"

namespace ferrule::kernel::uint256 {

inline constexpr int batch_steps = 30;
inline constexpr std::int32_t digit_mask = (1 << batch_steps) - 1;

// A signed number in base 2^30, least significant digit first. Only the last may be negative.
using Digits = std::array<std::int32_t, 9>;

// A batch of divsteps takes (f, g) to (u f + v g, q f + r g) / 2^30.
// Neither |u| + |v| nor |q| + |r| exceeds 2^30.
struct Transition {
  std::int32_t u, v, q, r;
};

struct DigitPair {
  Digits first, second;
};

struct DigitModulus {
  Digits value;
  std::uint32_t negated_inverse;  // -1 / value, modulo 2^32
};

inline ct::SignedWide multiply_signed(std::int32_t left, std::int32_t right) {
#ifdef __ARM_FEATURE_DSP
  return std::int64_t{left} * right;  // One instruction, whose time is fixed.
#else
  // Read as unsigned, a negative factor is 2^32 too large.
  const auto a = static_cast<std::uint32_t>(left);
  const auto b = static_cast<std::uint32_t>(right);
  const std::uint32_t excess =
      (ct::Mask::from_top_bit(a).bits() & b) + (ct::Mask::from_top_bit(b).bits() & a);
  // Clang would make a long multiply of subtracting it after the shift.
  const std::uint64_t correction = std::uint64_t{ct::opaque_to_clang(0 - excess)} << 32;
  return static_cast<ct::SignedWide>(ct::multiply_wide(a, b) + correction);
#endif
}

extern "C" {

// Runs a batch on the lowest digits of f, which is odd, and of g. The paper's delta is kept as
// `level` = -(delta + 1/2); the new level is returned.
std::int32_t ferrule_divsteps(Transition& transition, std::int32_t level, std::uint32_t f,
                              std::uint32_t g);

// Applies a batch to a pair, adding the multiple of the modulus, at most 2^29 times it either way,
// that makes each division exact. For f and g that multiple is zero.
void ferrule_divsteps_apply(const Transition& transition, DigitPair& pair,
                            const DigitModulus& modulus);
}

}  // namespace ferrule::kernel::uint256
