#include "kernel/ed25519/group_law.hpp"

namespace ferrule::kernel::ed25519 {

using x25519::add;
using x25519::ferrule_25519_multiply;
using x25519::ferrule_25519_square;
using x25519::subtract;

void ferrule_ed25519_double(Point& point) {
  auto& [h, e, g, f] = point;
  Element x, y;
  ferrule_25519_multiply(x, e, f);
  ferrule_25519_multiply(y, g, h);
  ferrule_25519_multiply(f, f, g);
  add(e, x, y);
  for (Element* element : {&x, &y, &e, &f}) ferrule_25519_square(*element, *element);
  add(h, x, y);
  subtract(g, x, y);
  subtract(e, h, e);
  add(f, f, f);
  add(f, f, g);
}

void ferrule_ed25519_add(Point& point, const Addend& addend, const Element* twice_z) {
  auto& [h, e, g, f] = point;
  Element a, b, c;
  ferrule_25519_multiply(a, e, f);  // X
  ferrule_25519_multiply(b, g, h);  // Y
  ferrule_25519_multiply(c, e, h);  // T
  ferrule_25519_multiply(f, f, g);  // Z
  add(h, b, a);
  subtract(e, b, a);
  ferrule_25519_multiply(a, e, addend.difference);
  ferrule_25519_multiply(b, h, addend.sum);
  ferrule_25519_multiply(c, c, addend.product);
  if (twice_z != nullptr) ferrule_25519_multiply(f, f, *twice_z);
  add(h, b, a);
  subtract(e, b, a);
  add(g, f, c);
  subtract(f, f, c);
}

void ferrule_ed25519_look_up(Addend& entry, const edwards::Comb<Addend>& comb,
                             std::uint32_t index) {
  edwards::scan_comb(entry, comb, index);
}

}  // namespace ferrule::kernel::ed25519
