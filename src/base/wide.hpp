// A 64-bit sum of secret words.
#pragma once

#include <concepts>
#include <cstdint>

#include "base/constant_time.hpp"

namespace ferrule::ct {

// Adds and subtracts by halves, and takes the carry from their top bits instead of comparing them.
template <class Integer>
class CarriedByMasks {
 public:
  constexpr CarriedByMasks() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): it stands in for a built-in type.
  constexpr CarriedByMasks(Integer value) : value_{value} {}
  template <class Other>
  constexpr explicit CarriedByMasks(CarriedByMasks<Other> other) : value_{Integer(other)} {}
  template <std::integral Other>
  constexpr explicit operator Other() const {
    return static_cast<Other>(value_);
  }

  [[gnu::always_inline]] friend constexpr CarriedByMasks operator+(CarriedByMasks left,
                                                                   CarriedByMasks right) {
    const std::uint32_t a = left.low(), b = right.low(), sum = a + b;
    return join(left.high() + right.high() + (((a | b) ^ ((a ^ b) & sum)) >> 31), sum);
  }
  [[gnu::always_inline]] friend constexpr CarriedByMasks operator-(CarriedByMasks left,
                                                                   CarriedByMasks right) {
    const std::uint32_t a = left.low(), b = right.low(), rest = a - b;
    return join(left.high() - right.high() - ((rest ^ ((a ^ b) & (b ^ rest))) >> 31), rest);
  }
  constexpr CarriedByMasks operator>>(int bits) const { return value_ >> bits; }
  constexpr Integer operator&(Integer mask) const { return value_ & mask; }
  [[gnu::always_inline]] constexpr void operator+=(CarriedByMasks other) { *this = *this + other; }
  constexpr void operator>>=(int bits) { value_ >>= bits; }

 private:
  static constexpr CarriedByMasks join(std::uint32_t upper, std::uint32_t lower) {
    return static_cast<Integer>(std::uint64_t{upper} << 32 | lower);
  }
  constexpr std::uint32_t low() const { return static_cast<std::uint32_t>(value_); }
  constexpr std::uint32_t high() const { return static_cast<std::uint32_t>(value_ >> 32); }

  Integer value_ = 0;
};

// Xtensa has no carry flag and no comparison into a register, so its compilers branch on the carry
// of a built-in 64-bit sum.
#ifdef __XTENSA__
using Wide = CarriedByMasks<std::uint64_t>;
using SignedWide = CarriedByMasks<std::int64_t>;
#else
using Wide = std::uint64_t;
using SignedWide = std::int64_t;
#endif

// Of a difference of words: 0 or 1.
[[gnu::always_inline]] inline std::uint32_t borrow_of(Wide difference) {
  return top_bit(static_cast<std::uint32_t>(difference >> 32));
}

}  // namespace ferrule::ct
