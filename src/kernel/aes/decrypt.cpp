// The inverse cipher (FIPS 197, 5.3), built on the forward steps so that it adds little code.
#include <algorithm>

#include "ferrule/base/secret.hpp"
#include "kernel/aes/aes.hpp"
#include "kernel/aes/planes.hpp"
#include "kernel/wipe_stack.hpp"

namespace ferrule::kernel::aes {
namespace {

// The inverse of the S-box's linear map.
void undo_linear_map(const Planes& from, Planes& to) {
#pragma GCC unroll 8
  for (std::size_t i = 0; i < plane_count; ++i) {
    to[i] = from[(i + 2) % 8] ^ from[(i + 5) % 8] ^ from[(i + 7) % 8];
  }
}

// The S-box is a field inversion, which is its own inverse, followed by the linear map.
void unsubstitute(Planes& state, Planes& scratch) {
  undo_linear_map(state, scratch);
  ferrule_aes_substitute(scratch.data());
  undo_linear_map(scratch, state);
}

// InvMixColumns is MixColumns after a + 4(a + c), for a column a, b, c, d.
void unmix_columns(Planes& state, std::size_t round, Planes& sums) {
  const RowsBelow two_below{2, round};
#pragma GCC unroll 8
  for (std::size_t i = 0; i < plane_count; ++i) sums[i] = state[i] ^ two_below(state[i]);
#pragma GCC unroll 8
  for (std::size_t i = 0; i < plane_count; ++i) {
    if (i >= 2) state[i] ^= sums[i - 2];
    if ((reduction >> i & 1) != 0) state[i] ^= sums[6];
    if ((reduction << 1 >> i & 1) != 0) state[i] ^= sums[7];
  }
  mix_columns(state, round);
}

void decrypt(const std::uint32_t* schedule, std::size_t rounds, const std::uint8_t* input,
             std::uint8_t* output, std::size_t blocks) {
  Secret<plane_count, std::uint32_t> state;
  Secret<plane_count, std::uint32_t> scratch;
  for (std::size_t done = 0; done < blocks; done += 2) {
    const std::size_t count = std::min<std::size_t>(blocks - done, 2);
    load_columns(state, input + block_size * done, count);
    make_up_shifts(state, rounds);
    ferrule_aes_transpose(state.data());
    for (std::size_t round = rounds; round != 0; --round) {
      add_round_key(state, schedule, round);
      if (round != rounds) unmix_columns(state, round, scratch);
      unsubstitute(state, scratch);
    }
    add_round_key(state, schedule, 0);
    ferrule_aes_transpose(state.data());
    store_columns(state, output + block_size * done, count);
  }
}

}  // namespace

extern "C" void ferrule_aes_decrypt(const std::uint32_t* schedule, std::size_t rounds,
                                    const std::uint8_t* input, std::uint8_t* output,
                                    std::size_t blocks) {
  run_and_wipe_stack<stack_to_wipe>([=] { decrypt(schedule, rounds, input, output, blocks); });
}

}  // namespace ferrule::kernel::aes
