// A secret condition is a mask, not a bool, so that it cannot be branched on by accident.
#pragma once

#include <cstdint>

#include "ferrule/base/bytes.hpp"

namespace ferrule::ct {

// Hides a value from the optimiser, which would otherwise turn masking back into a branch.
inline std::uint32_t opaque(std::uint32_t value) {
  asm("" : "+r"(value));
  return value;
}

// All ones or all zeros.
class Mask {
 public:
  static Mask from_bit(std::uint32_t bit) { return Mask{opaque(0U - bit)}; }
  static Mask is_zero(std::uint32_t value) { return from_bit((~value & (value - 1)) >> 31); }
  static Mask equal(std::uint32_t left, std::uint32_t right) { return is_zero(left ^ right); }

  std::uint32_t bits() const { return bits_; }
  std::uint32_t select(std::uint32_t if_set, std::uint32_t if_clear) const {
    return if_clear ^ (bits_ & (if_set ^ if_clear));
  }

  Mask operator~() const { return Mask{~bits_}; }
  Mask operator&(Mask other) const { return Mask{bits_ & other.bits_}; }
  Mask operator|(Mask other) const { return Mask{bits_ | other.bits_}; }

  // Every call marks a value that is made public; say why beside it.
  [[nodiscard]] bool declassify() const { return opaque(bits_) != 0; }

 private:
  explicit Mask(std::uint32_t bits) : bits_{bits} {}
  std::uint32_t bits_;
};

// Both have one length.
Mask equal(Bytes left, Bytes right);
Mask is_zero(Bytes bytes);

}  // namespace ferrule::ct
