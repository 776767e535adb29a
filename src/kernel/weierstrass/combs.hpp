// The generator's table, as Curve::comb describes it, for each curve that has no tuned kernel.
#pragma once

#include "base/hex_literal.hpp"
#include "kernel/weierstrass/weierstrass.hpp"

namespace ferrule::kernel::weierstrass {

template <std::size_t Size>
using Comb = std::array<Limb, 2 * comb_entries * bignum::limbs_for(Size)>;

// From big-endian numbers of `Size` bytes each, in hexadecimal.
template <std::size_t Size>
constexpr Comb<Size> comb_literal(const char (&digits)[4 * comb_entries * Size + 1]) {
  const auto bytes = hex_literal(digits);
  Comb<Size> comb{};
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const std::size_t place = Size - 1 - i % Size;
    comb[i / Size * bignum::limbs_for(Size) + place / 4] |= Limb{bytes[i]} << 8 * (place % 4);
  }
  return comb;
}

extern const Comb<32> brainpool256_comb, sm2_comb;
extern const Comb<48> p384_comb, brainpool384_comb;
extern const Comb<64> brainpool512_comb;
extern const Comb<66> p521_comb;

}  // namespace ferrule::kernel::weierstrass
