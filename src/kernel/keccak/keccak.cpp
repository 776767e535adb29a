#include "kernel/keccak/keccak.hpp"

namespace ferrule::kernel {
namespace {

// FIPS 202, algorithms 5 and 6.
consteval std::array<Lane, 24> make_round_constants() {
  std::array<Lane, 24> constants{};
  unsigned shift_register = 1;
  for (Lane& constant : constants) {
    std::uint64_t value = 0;
    for (unsigned j = 0; j < 7; ++j) {
      value |= std::uint64_t{shift_register & 1} << ((1U << j) - 1);
      shift_register = shift_register << 1 ^ (shift_register >> 7) * 0x171;
    }
    constant = Lane::of(value);
  }
  return constants;
}

}  // namespace

template class Sponge<KeccakF1600>;

}  // namespace ferrule::kernel

constinit const std::array<ferrule::kernel::Lane, 24> ferrule_keccak_round_constants =
    ferrule::kernel::make_round_constants();
