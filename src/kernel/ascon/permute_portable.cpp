// SP 800-232, section 3.
#include "kernel/ascon/ascon.hpp"

namespace {

using ferrule::kernel::Lane;

// The distances are to the right.
[[gnu::always_inline]] inline Lane diffuse(Lane lane, int near, int far) {
  return lane ^ (lane ^ lane.rotated_left(64 - (far - near))).rotated_left(64 - near);
}

}  // namespace

void ferrule_ascon_permute(Lane lanes[5], std::size_t rounds) {
  for (const Lane constant : std::span{ferrule_ascon_round_constants}.last(rounds)) {
    // The S-box is Keccak's chi between two affine maps.
    const Lane x0 = lanes[0] ^ lanes[4], x1 = lanes[1], x2 = lanes[2] ^ constant ^ x1;
    const Lane x3 = lanes[3], x4 = lanes[4] ^ x3;
    const Lane y0 = x0 ^ (~x1 & x2), y1 = x1 ^ (~x2 & x3), y2 = x2 ^ (~x3 & x4);
    const Lane y3 = x3 ^ (~x4 & x0), y4 = x4 ^ (~x0 & x1);
    lanes[0] = diffuse(y0 ^ y4, 19, 28);
    lanes[1] = diffuse(y1 ^ y0, 39, 61);
    lanes[2] = diffuse(~y2, 1, 6);
    lanes[3] = diffuse(y3 ^ y2, 10, 17);
    lanes[4] = diffuse(y4, 7, 41);
  }
}
