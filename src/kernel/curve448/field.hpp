// Arithmetic modulo p = 2^448 - 2^224 - 1, in Montgomery form and in constant time.
#pragma once

#include "base/edwards_numbers.hpp"
#include "kernel/edwards/residues.hpp"

namespace ferrule::kernel::edwards {

class Field448 : public Residues<16> {
 public:
  static constexpr Prime<16> modulus{
      from_big_endian(curve448_prime),
      literal("00000000000000000000000300000000000000000000000000000000"
              "00000000000000000000000200000000000000000000000000000000")};
  static constexpr Element one = literal(
      "00000000000000000000000000000000000000010000000000000000"
      "00000000000000000000000000000000000000010000000000000000");

  Field448() : Residues{modulus} {}

  // Zero stays zero.
  void invert(Element& element) const;

 protected:
  // power = base^((p - 3) / 4). They are different objects.
  void inverse_root(Element& power, const Element& base) const;
};

}  // namespace ferrule::kernel::edwards
