// The core stays on the internal 16 MHz oscillator. That needs no crystal, and flash has no wait
// states at that speed, so cycle counts compare with the simulator's.
#include "firmware/platform/cortex_m/part.hpp"

#include "firmware/platform/platform.hpp"

namespace ferrule::platform {
namespace {

constexpr std::uintptr_t rcc = 0x40023800;
constexpr std::uintptr_t rcc_cr = rcc + 0x00;
constexpr std::uintptr_t rcc_pllcfgr = rcc + 0x04;
constexpr std::uintptr_t rcc_ahb1enr = rcc + 0x30;
constexpr std::uintptr_t rcc_apb1enr = rcc + 0x40;
constexpr std::uintptr_t rcc_apb2enr = rcc + 0x44;

constexpr std::uint32_t pll_on = 1U << 24;
constexpr std::uint32_t pll_ready = 1U << 25;
constexpr std::uint32_t pll_fields = 0x0f437fff;
// The RNG's kernel clock: 16 MHz / M * N / Q = 48 MHz, with M = 8, N = 96 and Q = 4.
constexpr std::uint32_t pll_48_mhz = 8U | 96U << 6 | 4U << 24;

constexpr std::uint32_t ahb1_gpio_a = 1U << 0;
constexpr std::uint32_t apb1_usart2 = 1U << 17;
constexpr std::uint32_t apb2_usart1 = 1U << 4;

}  // namespace

const Part part{
    .usart = usart_v1, .usart_hertz = 16'000'000, .gpio_a = 0x40020000, .rtc = 0x40002800};

const char* name() { return "stm32f437"; }
const EntropySource* entropy() { return &board_entropy; }

void start_clocks() {
  reg(rcc_pllcfgr) = (reg(rcc_pllcfgr) & ~pll_fields) | pll_48_mhz;
  set_bits(rcc_cr, pll_on);
  while ((reg(rcc_cr) & pll_ready) == 0) {
  }
  set_bits(rcc_ahb1enr, ahb1_gpio_a);
  set_bits(rcc_apb1enr, apb1_usart2);
  set_bits(rcc_apb2enr, apb2_usart1);
}

}  // namespace ferrule::platform
