// FIPS 202, 3.2 and 3.3. Rounds go from the state to a copy and back.
#include "kernel/keccak/keccak.hpp"
#include "kernel/wipe_stack.hpp"

namespace {

constexpr std::size_t stack_to_wipe = 512;  // Covers all frames on the 32-bit cores.

using ferrule::kernel::Lane;

// Algorithm 2.
constexpr std::array<int, 25> rho_offsets = [] {
  std::array<int, 25> offsets{};
  unsigned x = 1, y = 0;
  for (int t = 0; t < 24; ++t) {
    offsets[x + 5 * y] = (t + 1) * (t + 2) / 2 % 64;
    const unsigned next_y = (2 * x + 3 * y) % 5;
    x = y;
    y = next_y;
  }
  return offsets;
}();

struct Workspace {
  Lane copy[25];
  Lane parity[5], theta[5];
};

// The loops are unrolled so that every index and rotation is a constant.
[[gnu::noinline]] void round_without_iota(const Lane* from, Lane* to, Workspace& work) {
#pragma GCC unroll 5
  for (unsigned x = 0; x < 5; ++x) {
    work.parity[x] = from[x] ^ from[x + 5] ^ from[x + 10] ^ from[x + 15] ^ from[x + 20];
  }
#pragma GCC unroll 5
  for (unsigned x = 0; x < 5; ++x) {
    work.theta[x] = work.parity[(x + 4) % 5] ^ work.parity[(x + 1) % 5].rotated_left(1);
  }
#pragma GCC unroll 5
  for (unsigned y = 0; y < 5; ++y) {
    Lane row[5];
#pragma GCC unroll 5
    for (unsigned x = 0; x < 5; ++x) {
      const unsigned column = (x + 3 * y) % 5, source = column + 5 * x;
      row[x] = (from[source] ^ work.theta[column]).rotated_left(rho_offsets[source]);
    }
#pragma GCC unroll 5
    for (unsigned x = 0; x < 5; ++x) {
      to[x + 5 * y] = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]);
    }
  }
}

void permute(Lane lanes[25]) {
  Workspace work;
  Lane *from = lanes, *to = work.copy;
  for (const Lane constant : ferrule_keccak_round_constants) {
    round_without_iota(from, to, work);
    to[0] = to[0] ^ constant;
    std::swap(from, to);
  }
  ferrule::wipe(&work, sizeof work);
}

}  // namespace

void ferrule_keccak_permute(Lane lanes[25]) {
  ferrule::kernel::run_and_wipe_stack<stack_to_wipe>([=] { permute(lanes); });
}
