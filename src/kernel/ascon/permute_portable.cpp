// SP 800-232, section 3.
#include "kernel/ascon/ascon.hpp"
#include "kernel/wipe_stack.hpp"

namespace {

constexpr std::size_t stack_to_wipe = 144;  // Covers all frames on the 32-bit cores.

using ferrule::kernel::Lane;

constexpr std::size_t block_size = ferrule::kernel::AsconAead::block_size;

// The distances are to the right.
[[gnu::always_inline]] inline Lane diffuse(Lane lane, int near, int far) {
  return lane ^ (lane ^ lane.rotated_left(64 - (far - near))).rotated_left(64 - near);
}

void permute(Lane lanes[5], std::size_t rounds) {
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

}  // namespace

void ferrule_ascon_permute(Lane lanes[5], std::size_t rounds) {
  ferrule::kernel::run_and_wipe_stack<stack_to_wipe>([=] { permute(lanes, rounds); });
}

void ferrule_ascon_encrypt_blocks(Lane lanes[5], const std::uint8_t* input, std::uint8_t* output,
                                  std::size_t count) {
  for (; count != 0; --count, input += block_size, output += block_size) {
    ferrule_lanes_xor(lanes, input, 2);
    ferrule_lanes_read(lanes, output, 2);
    ferrule_ascon_permute(lanes, 8);
  }
}

void ferrule_ascon_decrypt_blocks(Lane lanes[5], const std::uint8_t* input, std::uint8_t* output,
                                  std::size_t count) {
  for (; count != 0; --count, input += block_size, output += block_size) {
    ferrule::Secret<2, Lane> plaintext;
    plaintext[0] = lanes[0], plaintext[1] = lanes[1];
    ferrule_lanes_xor(plaintext.data(), input, 2);
    ferrule_lanes_read(plaintext.data(), output, 2);
    lanes[0] = lanes[0] ^ plaintext[0], lanes[1] = lanes[1] ^ plaintext[1];
    ferrule_ascon_permute(lanes, 8);
  }
}
