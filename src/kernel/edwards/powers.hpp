// The exponents of square roots and inverses modulo these primes are long runs of ones.
#pragma once

#include <bit>
#include <cstdint>

namespace ferrule::kernel::edwards {

// Squares `count` times, at least once.
template <class Field, class Element>
void square_repeatedly(const Field& field, Element& power, const Element& base, unsigned count) {
  field.square(power, base);
  while (--count != 0) field.square(power, power);
}

// power = base^(2^ones - 1). They are different objects.
template <class Field, class Element>
void raise_to_ones(const Field& field, Element& power, const Element& base, unsigned ones) {
  power = base;
  for (auto place = std::bit_width(ones) - 1; place-- != 0;) {
    Element shifted;
    square_repeatedly(field, shifted, power, ones >> (place + 1));
    field.multiply(power, power, shifted);
    if ((ones >> place & 1) != 0) {
      field.square(power, power);
      field.multiply(power, power, base);
    }
  }
}

}  // namespace ferrule::kernel::edwards
