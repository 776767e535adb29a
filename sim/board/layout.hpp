// The boards that the simulator knows, each named after the preset that builds its firmware.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "sim/core/machine.hpp"

namespace ferrule::sim {

// The F4 has the first register layout, and later STM32 families the second.
enum class UsartVersion { v1, v2 };

struct Layout {
  std::string_view name;
  Core core;
  Range flash;  // It starts with the vector table.
  std::vector<Range> ram;
  UsartVersion usart;
  std::uint32_t gpio_a;
  std::uint32_t rtc;
};

std::span<const Layout> layouts();

}  // namespace ferrule::sim
