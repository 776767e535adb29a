// What each folder under firmware/parts defines, beside platform::name() and platform::entropy().
#pragma once

#include <cstdint>

namespace ferrule::platform {

inline volatile std::uint32_t& reg(std::uintptr_t address) {
  return *reinterpret_cast<volatile std::uint32_t*>(address);
}

inline void set_bits(std::uintptr_t address, std::uint32_t bits) {
  reg(address) = reg(address) | bits;
  // Reading back lets a peripheral's clock start before the next access.
  [[maybe_unused]] const std::uint32_t settled = reg(address);
}

// Where an STM32 USART keeps its registers. The F4 has one layout, and later families another.
struct UsartLayout {
  std::uint8_t status, receive, transmit, baud_rate, control_1, control_3;
  std::uint32_t enable;
};
inline constexpr UsartLayout usart_v1{0x00, 0x04, 0x04, 0x08, 0x0c, 0x14, 1U << 13};
inline constexpr UsartLayout usart_v2{0x1c, 0x24, 0x28, 0x0c, 0x00, 0x08, 1U << 0};

struct Part {
  UsartLayout usart;
  std::uint32_t usart_hertz;
  std::uintptr_t gpio_a;
  std::uintptr_t rtc;
};
extern const Part part;

// Runs before anything else. It clocks GPIOA, USART1, USART2 and the RTC's registers, and starts
// the RNG's kernel clock. The drivers turn on their own bus clocks.
void start_clocks();

// For start.cpp.
void start_serial();
void flush_console();

}  // namespace ferrule::platform
