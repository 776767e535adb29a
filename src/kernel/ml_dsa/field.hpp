// Numbers modulo ML-DSA's q. They are unsigned words; a small negative one wraps round.
#pragma once

#include "base/constant_time.hpp"
#include "base/multiply.hpp"
#include "kernel/lattice/transform.hpp"

namespace ferrule::kernel::ml_dsa {

inline constexpr std::uint32_t q = 8380417;
inline constexpr std::uint32_t radix = lattice::power(2, 32, q);

class Field {
 public:
  // Montgomery's left * right / radix, for `right` below q. The result is below 2q.
  [[gnu::always_inline]] std::uint32_t times(std::uint32_t left, std::uint32_t right) const {
    const ct::Wide product = ct::multiply_wide(left, right);
    const std::uint32_t multiple = static_cast<std::uint32_t>(product) * minus_inverse_;
    return static_cast<std::uint32_t>((product + ct::multiply_wide(multiple, modulus_)) >> 32);
  }

  // Any word, to below 2q.
  [[gnu::always_inline]] std::uint32_t shrink(std::uint32_t value) const {
    return value - (value >> 23) * modulus_;
  }

 private:
  // Hidden, or the compiler would replace each multiplication by a row of shifts.
  std::uint32_t modulus_ = ct::opaque(q);
  std::uint32_t minus_inverse_ = ct::opaque(0 - lattice::inverse_of_odd(q));
};

[[gnu::always_inline]] inline ct::Mask is_negative(std::uint32_t value) {
  return ct::Mask::from_top_bit(value);
}

// From [-q, q) to [0, q).
[[gnu::always_inline]] inline std::uint32_t canonical(std::uint32_t value) {
  return value + (is_negative(value).bits() & q);
}

// From [0, q) to within q / 2.
inline std::uint32_t centred(std::uint32_t value) {
  return value - (is_negative(q / 2 - value).bits() & q);
}

// Watches signed numbers for one whose size reaches a bound.
class NormCheck {
 public:
  explicit NormCheck(std::uint32_t bound) : largest_{bound - 1} {}
  void see(std::uint32_t value) { signs_ |= (largest_ - value) | (largest_ + value); }
  ct::Mask failed() const { return is_negative(signs_); }

 private:
  std::uint32_t largest_, signs_ = 0;
};

// FIPS 204, algorithm 36, without a division.
class Decomposer {
 public:
  struct Parts {
    std::uint32_t high, low;
  };

  static Decomposer with(std::uint32_t high_values);

  std::uint32_t gamma2() const { return gamma2_; }

  // For `value` in [0, q).
  Parts split(std::uint32_t value) const {
    const std::uint32_t high = ((value + gamma2_ - 1) >> 9) * reciprocal_ >> 25;
    const std::uint32_t wraps = is_negative(high_values_ - 1 - high).bits();
    return {high & ~wraps, value - high * 2 * gamma2_ + wraps};
  }

 private:
  // 2^9 divides 2 gamma2, and what is left of the dividend is short enough for an exact quotient.
  consteval explicit Decomposer(std::uint32_t high_values)
      : high_values_{high_values},
        gamma2_{(q - 1) / (2 * high_values)},
        reciprocal_{(1U << 25) / (2 * gamma2_ >> 9) + 1} {}

  std::uint32_t high_values_, gamma2_, reciprocal_;
};

inline Decomposer Decomposer::with(std::uint32_t high_values) {
  constexpr Decomposer fine{44}, coarse{16};  // Clang 14 crashes on these as temporaries.
  return high_values == 44 ? fine : coarse;
}

}  // namespace ferrule::kernel::ml_dsa
