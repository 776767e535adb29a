// The STM32H753, revisions Y and V.
#pragma once

#include "driver/stm32/traits.hpp"

namespace ferrule::stm32 {

template <class RegisterBus>
struct H753 {
  using Bus = RegisterBus;

  static constexpr BusClock ahb2{.enable = 0x580244dc, .reset = 0x58024484};
  static constexpr Placement cryp{0x48021000, ahb2, 4};
  static constexpr Placement hash{0x48021400, ahb2, 5};
  static constexpr Placement rng{0x48021800, ahb2, 6};

  static constexpr CipherThresholds cryp_thresholds{.ecb = 0, .cbc = 0, .ctr = 0, .gcm = 0};
  static constexpr HashThresholds hash_thresholds{.message = 0, .stream = 0};

  // One firmware serves both revisions: Y is 0x1003 and V is 0x2003.
  static bool cryp_swaps_lengths() {
    constexpr std::uint32_t id_code = 0x5c001000, first_later_revision = 0x2000;
    return Bus::read(id_code) >> 16 < first_later_revision;
  }
};

}  // namespace ferrule::stm32
