// How drivers reach their registers on a real part. A chip's traits name the bus, so that host
// tests can put models behind another with the same members.
#pragma once

#include <cstdint>

#include "ferrule/port/port.hpp"

namespace ferrule::port {

struct MemoryBus {
  // While one of these lives, no other code touches a register.
  using Exclusive = CriticalSection;

  static std::uint32_t read(std::uintptr_t address) {
    return *reinterpret_cast<const volatile std::uint32_t*>(address);
  }
  static void write(std::uintptr_t address, std::uint32_t value) {
    *reinterpret_cast<volatile std::uint32_t*>(address) = value;
  }
};

}  // namespace ferrule::port
