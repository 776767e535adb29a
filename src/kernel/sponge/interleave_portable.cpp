#include "base/memory.hpp"
#include "kernel/sponge/lanes.hpp"

namespace {

using ferrule::kernel::Lane;

// Swaps the bits of `odd` under `mask` with those of `even` that lie `distance` higher. Each such
// step trades one bit of a bit's position for the bit that says which word holds it.
[[gnu::always_inline]] inline void exchange(Lane& lane, std::uint32_t mask, unsigned distance) {
  const std::uint32_t difference = (lane.odd ^ lane.even >> distance) & mask;
  lane.odd ^= difference;
  lane.even ^= difference << distance;
}

}  // namespace

void ferrule_lanes_xor(Lane* lanes, const std::uint8_t* input, std::size_t count) {
  for (; count != 0; --count, ++lanes, input += Lane::size) {
    Lane lane{ferrule::load_le32(input), ferrule::load_le32(input + 4)};
    exchange(lane, 0x0000ffff, 16);
    exchange(lane, 0x00ff00ff, 8);
    exchange(lane, 0x0f0f0f0f, 4);
    exchange(lane, 0x33333333, 2);
    exchange(lane, 0x55555555, 1);
    *lanes = *lanes ^ lane;
  }
}

void ferrule_lanes_read(const Lane* lanes, std::uint8_t* output, std::size_t count) {
  for (; count != 0; --count, ++lanes, output += Lane::size) {
    Lane lane = *lanes;
    exchange(lane, 0x55555555, 1);
    exchange(lane, 0x33333333, 2);
    exchange(lane, 0x0f0f0f0f, 4);
    exchange(lane, 0x00ff00ff, 8);
    exchange(lane, 0x0000ffff, 16);
    ferrule::store_le32(output, lane.even);
    ferrule::store_le32(output + 4, lane.odd);
  }
}
