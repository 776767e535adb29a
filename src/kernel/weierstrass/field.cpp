#include "kernel/weierstrass/field.hpp"

namespace ferrule::kernel::weierstrass {

void Field::leave(Limb* element, Arena arena) const {
  Limb* const one = arena.take();
  bignum::set_small(one, count(), 1);
  multiply(element, element, one);
}

void Field::load(Limb* element, Bytes bytes) const {
  bignum::load(element, count(), bytes);
  enter(element);
}

// element^(prime - 2), by Fermat. The exponent is public, so a window may slide over it.
void Field::invert(Limb* element, Arena arena) const {
  constexpr std::size_t window_bits = 4;
  constexpr std::size_t odd_power_count = 1 << (window_bits - 1);

  Limb* const exponent = arena.take();
  bignum::set_small(exponent, count(), 2);
  bignum::subtract(exponent, prime(), exponent, count());
  const auto bit_at = [&](std::size_t place) { return bignum::bit_of(exponent, count(), place); };

  Limb* const odd_powers = arena.take(odd_power_count);
  bignum::copy(odd_powers, element, count());
  square(element, element);
  for (std::size_t i = 1; i < odd_power_count; ++i) {
    multiply(odd_powers + i * count(), odd_powers + (i - 1) * count(), element);
  }

  std::size_t left = count() * bignum::limb_bits;
  while (bit_at(left - 1) == 0) --left;
  bignum::copy(element, odd_powers, count());
  for (--left; left != 0;) {
    // The next window is one zero bit, or starts and ends with a one.
    std::size_t width = bit_at(left - 1) == 0 ? 1 : left < window_bits ? left : window_bits;
    while (width > 1 && bit_at(left - width) == 0) --width;
    Limb window = 0;
    for (; width != 0; --width) {
      window = window << 1 | bit_at(--left);
      square(element, element);
    }
    if (window != 0) multiply(element, element, odd_powers + window / 2 * count());
  }
}

}  // namespace ferrule::kernel::weierstrass
