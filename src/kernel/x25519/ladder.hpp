// The ladder of arithmetic.hpp, for the compiled twins.
#pragma once

#include "kernel/x25519/arithmetic.hpp"

namespace ferrule::kernel::x25519 {

inline constexpr std::uint32_t a24 = 121665;

// (x, z) becomes (x + z, x - z).
inline void butterfly(Projective& point) {
  const Element x = point.x;
  add(point.x, x, point.z);
  subtract(point.z, x, point.z);
}

// Swapping the two points does not change their sum, so the swap only picks the one to double.
// `add_a24_times(sum, e)` adds a24 * e.
template <class AddA24Times>
void climb(Ladder& ladder, std::uint32_t swaps, const Element& u, std::size_t rounds,
           AddA24Times add_a24_times) {
  Projective& doubled = ladder.doubled;
  for (; rounds != 0; --rounds, swaps <<= 1) {
    Projective sum;
    ferrule_25519_square(sum.x, ladder.plus);
    ferrule_25519_square(sum.z, ladder.minus);
    ferrule_25519_multiply(sum.z, sum.z, u);

    butterfly(doubled);  // A, B
    butterfly(sum);      // C, D
    Projective cross;
    ferrule_25519_multiply(cross.x, sum.z, doubled.x);
    ferrule_25519_multiply(cross.z, sum.x, doubled.z);

    const ct::Mask swap = ct::Mask::from_top_bit(swaps);
    uint256::copy_if(swap, doubled.x, sum.x);
    uint256::copy_if(swap, doubled.z, sum.z);

    add(ladder.plus, cross.x, cross.z);
    subtract(ladder.minus, cross.x, cross.z);

    Element& aa = cross.x;
    Element& e = cross.z;
    ferrule_25519_square(aa, doubled.x);
    ferrule_25519_square(doubled.z, doubled.z);
    ferrule_25519_multiply(doubled.x, aa, doubled.z);
    subtract(e, aa, doubled.z);
    add_a24_times(aa, e);
    ferrule_25519_multiply(doubled.z, aa, e);
  }
}

}  // namespace ferrule::kernel::x25519
