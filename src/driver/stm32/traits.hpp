// What a part's traits are made of. A part is a type with these static members, for the blocks that
// it has:
//   Bus                           port::MemoryBus, or a stand-in.
//   cryp, hash, rng               Placements.
//   cryp_thresholds, hash_thresholds
//   cryp_swaps_lengths()          True if GCM's length block is byte-swapped like data.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ferrule::stm32 {

// The clock controller's registers for one bus. A block has the same bit in both.
struct BusClock {
  std::uint32_t enable;
  std::uint32_t reset;
};

struct Placement {
  std::uint32_t base;
  BusClock clock;
  unsigned bit;
};

// The fewest bytes for which the block beats software. docs/stm32.md has the measurements.
struct CipherThresholds {
  std::size_t ecb, cbc, ctr;
  std::size_t gcm;  // Of the message and its associated data together.
};
struct HashThresholds {
  std::size_t message, stream;
};

}  // namespace ferrule::stm32
