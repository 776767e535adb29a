// A kernel that only keeps count. The headers beside this one give it the names that FreeRTOS and
// Zephyr document, as far as the ports call them.
#pragma once

#include <cstdint>

struct StandInKernel {
  std::uint32_t raise_mask() {
    const std::uint32_t before = mask;
    mask = 1;
    return before;
  }

  bool is_running = false;
  bool has_entropy = false;
  std::uint32_t mask = 0, slept_milliseconds = 0, yields = 0;
};

inline constinit StandInKernel kernel;
