#pragma once

#include <cstdint>

namespace ferrule::sim {

// A stretch of the guest's address space.
struct Range {
  std::uint32_t address = 0;
  std::uint32_t size = 0;

  constexpr std::uint32_t end() const { return address + size; }
  constexpr bool holds(Range inner) const {
    return inner.address >= address && std::uint64_t{inner.address - address} + inner.size <= size;
  }
};

}  // namespace ferrule::sim
