#include "kernel/p256/arithmetic.hpp"

namespace ferrule::kernel::p256 {
namespace {

void add(Element& sum, const Element& left, const Element& right) {
  uint256::add(sum, left, right, prime);
}

void subtract(Element& difference, const Element& left, const Element& right) {
  uint256::subtract(difference, left, right, prime);
}

}  // namespace

void ferrule_p256_multiply(Element& product, const Element& left, const Element& right) {
  uint256::montgomery_multiply(product, left, right, prime);
}

void ferrule_p256_square(Element& square, const Element& element) {
  ferrule_p256_multiply(square, element, element);
}

// With slope = 3/2 (x - z^2)(x + z^2) and s = x y^2:
// x' = slope^2 - 2 s, y' = slope (s - x') - y^4, z' = y z.
void ferrule_p256_double(Jacobian& point) {
  static constexpr Element three_halves =
      uint256::literal("80000000fffffffeffffffffffffffffffffffff000000000000000000000001");
  auto& [x, y, z] = point;
  Element slope, s;
  ferrule_p256_square(s, z);
  add(slope, x, s);
  subtract(s, x, s);
  ferrule_p256_multiply(slope, slope, s);
  ferrule_p256_multiply(slope, slope, three_halves);
  ferrule_p256_multiply(z, y, z);
  ferrule_p256_square(y, y);
  ferrule_p256_multiply(s, x, y);
  ferrule_p256_square(y, y);
  ferrule_p256_square(x, slope);
  subtract(x, x, s);
  subtract(x, x, s);
  subtract(s, s, x);
  ferrule_p256_multiply(s, s, slope);
  subtract(y, s, y);
}

// With h = addend.x z^2 - x, r = addend.y z^3 - y and v = x h^2:
// x' = r^2 - h^3 - 2 v, y' = r (v - x') - y h^3, z' = z h.
void ferrule_p256_add(Jacobian& point, const Affine& addend, Element& growth) {
  auto& [x, y, z] = point;
  Element& h = growth;
  Element r, v, cube;
  ferrule_p256_square(r, z);
  ferrule_p256_multiply(h, addend.x, r);
  subtract(h, h, x);
  ferrule_p256_multiply(r, r, z);
  ferrule_p256_multiply(r, addend.y, r);
  subtract(r, r, y);
  ferrule_p256_multiply(z, z, h);
  ferrule_p256_square(v, h);
  ferrule_p256_multiply(cube, v, h);
  ferrule_p256_multiply(v, v, x);
  ferrule_p256_square(x, r);
  subtract(x, x, cube);
  subtract(x, x, v);
  subtract(x, x, v);
  subtract(v, v, x);
  ferrule_p256_multiply(v, v, r);
  ferrule_p256_multiply(y, y, cube);
  subtract(y, v, y);
}

void ferrule_p256_look_up(Affine& point, const Table& table, std::uint32_t digit) {
  const ct::Mask negative = ct::Mask::is_zero(digit & table_entries);
  const std::uint32_t index = (digit ^ negative.bits()) & (table_entries - 1);
  point = table[0];
  for (std::uint32_t i = 1; i < table_entries; ++i) {
    const ct::Mask wanted = ct::Mask::equal(ct::opaque(i), index);
    uint256::copy_if(wanted, point.x, table[i].x);
    uint256::copy_if(wanted, point.y, table[i].y);
  }
  Element opposite;
  uint256::subtract(opposite, prime.value, point.y);
  uint256::copy_if(negative, point.y, opposite);
}

}  // namespace ferrule::kernel::p256
