// Numbers modulo ML-KEM's q. Every product has 32 bits, so it takes constant time on every core.
#pragma once

#include "base/constant_time.hpp"
#include "kernel/lattice/transform.hpp"

namespace ferrule::kernel::ml_kem {

inline constexpr std::int32_t q = 3329;

// Plantard's reduction, in its signed form (Huang and others, TCHES 2022(4)). Reducing
// divides by this number, -2^32 mod q.
inline constexpr std::uint32_t radix = q - lattice::power(2, 32, q);
inline constexpr std::uint32_t q_inverse = lattice::inverse_of_odd(q);

// Prepares a constant for Field::times().
constexpr std::uint32_t factor(std::uint32_t constant) {
  const auto scaled = static_cast<std::int32_t>(constant % q * radix % q);
  return static_cast<std::uint32_t>(scaled > q / 2 ? scaled - q : scaled) * q_inverse;
}

class Field {
 public:
  static constexpr std::uint32_t one = factor(1);

  // For |value| < 2^19. The result is at most (q + 1) / 2 either way.
  [[gnu::always_inline]] std::int32_t times(std::int32_t value, std::uint32_t prepared) const {
    const auto quotient = static_cast<std::int32_t>(static_cast<std::uint32_t>(value) * prepared);
    return (static_cast<std::int16_t>(quotient >> 16) * modulus_ + rounding_) >> 16;
  }

  // value / radix, for |value| < 2^30, within the same bounds.
  [[gnu::always_inline]] std::int32_t reduce(std::int32_t value) const {
    return times(value, q_inverse);
  }

  // In [0, q).
  [[gnu::always_inline]] std::uint32_t canonical(std::int32_t value) const {
    const auto small = static_cast<std::uint32_t>(times(value, one));
    return small + (ct::Mask::from_top_bit(small).bits() & q);
  }

 private:
  // Hidden, or the compiler would replace one multiply-add by a row of shifts.
  std::int16_t modulus_ = static_cast<std::int16_t>(ct::opaque(q));
  std::int32_t rounding_ = static_cast<std::int32_t>(ct::opaque(8 * q));
};

// FIPS 203, 4.7, for any 16-bit value and up to 11 bits. The fraction of value / q is taken to 32
// places, with 2^32 / q as a whole number and 13/32. That errs by far less than the distance to a
// tie.
inline std::uint32_t compress(std::int32_t value, unsigned bits) {
  constexpr std::uint32_t reciprocal = 0xffffffff / q;
  const std::uint32_t fraction =
      static_cast<std::uint32_t>(value) * reciprocal + static_cast<std::uint32_t>(value * 13 >> 5);
  return (fraction + (0x80000000 >> bits)) >> (32 - bits);
}

// FIPS 203, 4.8. A compiler that saw a one-bit value might branch on it.
inline std::uint32_t decompress(std::uint32_t value, unsigned bits) {
  return (ct::opaque(value) * q + (1U << bits) / 2) >> bits;
}

}  // namespace ferrule::kernel::ml_kem
