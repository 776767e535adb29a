#include "sim/board/layout.hpp"

namespace ferrule::sim {
namespace {

constexpr std::uint32_t kib = 1024;

// For a bare core: plenty of memory, and an STM32H7's serial ports and calendar.
Layout generic(std::string_view name, Core core) {
  return {.name = name,
          .core = core,
          .flash = {0x08000000, 4096 * kib},
          .ram = {{0x20000000, 256 * kib}, {0x24000000, 4096 * kib}},
          .usart = UsartVersion::v2,
          .gpio_a = 0x58020000,
          .rtc = 0x58004000};
}

}  // namespace

std::span<const Layout> layouts() {
  static const Layout all[] = {
      {.name = "stm32f437",
       .core = Core::cortex_m4,
       .flash = {0x08000000, 2048 * kib},
       .ram = {{0x10000000, 64 * kib}, {0x20000000, 192 * kib}},
       .usart = UsartVersion::v1,
       .gpio_a = 0x40020000,
       .rtc = 0x40002800},
      {.name = "stm32h753",
       .core = Core::cortex_m7,
       .flash = {0x08000000, 2048 * kib},
       .ram = {{0x20000000, 128 * kib},
               {0x24000000, 512 * kib},
               {0x30000000, 288 * kib},
               {0x38000000, 64 * kib}},
       .usart = UsartVersion::v2,
       .gpio_a = 0x58020000,
       .rtc = 0x58004000},
      generic("cortex-m0plus", Core::cortex_m0),
      generic("cortex-m3", Core::cortex_m3),
      generic("cortex-m4", Core::cortex_m4),
      generic("cortex-m4-nofpu", Core::cortex_m4),
      generic("cortex-m7", Core::cortex_m7),
      generic("cortex-m33", Core::cortex_m33),
  };
  return all;
}

}  // namespace ferrule::sim
