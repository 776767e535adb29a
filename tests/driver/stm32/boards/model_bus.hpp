// Leads a driver's register accesses to the models of the rig that is alive.
#pragma once

#include <cstdint>

namespace ferrule::test {

struct ModelBus {
  struct Exclusive {
    Exclusive();
    ~Exclusive();
  };

  static std::uint32_t read(std::uint32_t address);
  static void write(std::uint32_t address, std::uint32_t value);
};

}  // namespace ferrule::test
