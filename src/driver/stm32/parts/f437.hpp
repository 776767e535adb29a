// The STM32F437 and F439.
#pragma once

#include "driver/stm32/traits.hpp"

namespace ferrule::stm32 {

template <class RegisterBus>
struct F437 {
  using Bus = RegisterBus;

  static constexpr BusClock ahb2{.enable = 0x40023834, .reset = 0x40023814};
  static constexpr Placement cryp{0x50060000, ahb2, 4};
  static constexpr Placement hash{0x50060400, ahb2, 5};
  static constexpr Placement rng{0x50060800, ahb2, 6};

  static constexpr CipherThresholds cryp_thresholds{.ecb = 0, .cbc = 0, .ctr = 0, .gcm = 0};
  static constexpr HashThresholds hash_thresholds{.message = 0, .stream = 0};

  static constexpr bool cryp_swaps_lengths() { return true; }
};

}  // namespace ferrule::stm32
