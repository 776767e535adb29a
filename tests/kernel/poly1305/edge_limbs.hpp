#pragma once

#include "base/memory.hpp"
#include "support/testing.hpp"

namespace ferrule::test {

// Bytes whose 32-bit limbs mostly lie where carries begin and end. Random ones almost never do.
inline Buffer edge_limbs(Seeded& seeded, std::size_t count) {
  constexpr std::uint32_t edges[] = {0,          0,          0,          1,          2,
                                     4,          5,          0x80000000, 0xfffffffa, 0xfffffffb,
                                     0xfffffffe, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff};
  Buffer bytes = seeded.bytes(4 * count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t pick = seeded.below(std::size(edges) + 1);
    if (pick < std::size(edges)) store_le32(&bytes[4 * i], edges[pick]);
  }
  return bytes;
}

}  // namespace ferrule::test
