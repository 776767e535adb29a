// The core stays on the internal 64 MHz oscillator, which needs no crystal and no change to the
// power supply or to the flash's wait states.
#include "firmware/platform/cortex_m/part.hpp"

#include "firmware/platform/platform.hpp"

namespace ferrule::platform {
namespace {

constexpr std::uintptr_t rcc = 0x58024400;
constexpr std::uintptr_t rcc_cr = rcc + 0x00;
constexpr std::uintptr_t rcc_ahb4enr = rcc + 0xe0;
constexpr std::uintptr_t rcc_apb1lenr = rcc + 0xe8;
constexpr std::uintptr_t rcc_apb2enr = rcc + 0xf0;
constexpr std::uintptr_t rcc_apb4enr = rcc + 0xf4;

// HSI48 is the RNG's kernel clock after reset.
constexpr std::uint32_t hsi48_on = 1U << 12;
constexpr std::uint32_t hsi48_ready = 1U << 13;

constexpr std::uint32_t ahb4_gpio_a = 1U << 0;
constexpr std::uint32_t apb1l_usart2 = 1U << 17;
constexpr std::uint32_t apb2_usart1 = 1U << 4;
constexpr std::uint32_t apb4_rtc = 1U << 16;

}  // namespace

const Part part{
    .usart = usart_v2, .usart_hertz = 64'000'000, .gpio_a = 0x58020000, .rtc = 0x58004000};

const char* name() { return "stm32h753"; }
const EntropySource* entropy() { return &board_entropy; }

void start_clocks() {
  set_bits(rcc_cr, hsi48_on);
  while ((reg(rcc_cr) & hsi48_ready) == 0) {
  }
  set_bits(rcc_ahb4enr, ahb4_gpio_a);
  set_bits(rcc_apb1lenr, apb1l_usart2);
  set_bits(rcc_apb2enr, apb2_usart1);
  set_bits(rcc_apb4enr, apb4_rtc);
}

}  // namespace ferrule::platform
