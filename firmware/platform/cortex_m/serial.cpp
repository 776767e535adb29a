// The console is USART1 (TX on PA9). The link is USART2 with flow control (CTS, RTS, TX and RX on
// PA0 to PA3), and a modem's carrier-detect line on PA4, which is low while there is a peer.
#include "firmware/platform/cortex_m/part.hpp"
#include "firmware/platform/platform.hpp"

namespace ferrule::platform {
namespace {

constexpr std::uintptr_t console = 0x40011000;
constexpr std::uintptr_t link = 0x40004400;
constexpr std::uint32_t baud_rate = 115200;

constexpr std::uint32_t status_received = 1U << 5;
constexpr std::uint32_t status_all_sent = 1U << 6;
constexpr std::uint32_t status_can_send = 1U << 7;
constexpr std::uint32_t control_receive_and_transmit = 0b11U << 2;
constexpr std::uint32_t control_rts_and_cts = 0b11U << 8;

constexpr std::uintptr_t gpio_mode = 0x00;
constexpr std::uintptr_t gpio_pull = 0x0c;
constexpr std::uintptr_t gpio_input = 0x10;
constexpr std::uintptr_t gpio_function = 0x20;
constexpr std::uint32_t mode_input = 0;
constexpr std::uint32_t mode_alternate = 2;
constexpr std::uint32_t pull_up = 1;
constexpr std::uint32_t function_usart = 7;
constexpr unsigned usart_pins[] = {0, 1, 2, 3, 9};
constexpr unsigned carrier_pin = 4;

// Each pin has `width` bits, in consecutive registers.
void configure(unsigned pin, std::uintptr_t offset, unsigned width, std::uint32_t value) {
  volatile std::uint32_t& word = reg(part.gpio_a + offset + pin * width / 32 * 4);
  const unsigned shift = pin * width % 32;
  word = (word & ~(((1U << width) - 1) << shift)) | value << shift;
}

void start_usart(std::uintptr_t usart, std::uint32_t control_3) {
  reg(usart + part.usart.baud_rate) = (part.usart_hertz + baud_rate / 2) / baud_rate;
  reg(usart + part.usart.control_3) = control_3;
  reg(usart + part.usart.control_1) = part.usart.enable | control_receive_and_transmit;
}

bool has(std::uintptr_t usart, std::uint32_t flag) {
  return (reg(usart + part.usart.status) & flag) != 0;
}

void send(std::uintptr_t usart, std::uint8_t byte) {
  while (!has(usart, status_can_send)) {
    if (usart == link && link_closed()) return;
  }
  reg(usart + part.usart.transmit) = byte;
}

}  // namespace

void start_serial() {
  for (const unsigned pin : usart_pins) {
    configure(pin, gpio_function, 4, function_usart);
    configure(pin, gpio_mode, 2, mode_alternate);
  }
  configure(carrier_pin, gpio_pull, 2, pull_up);
  configure(carrier_pin, gpio_mode, 2, mode_input);
  start_usart(console, 0);
  start_usart(link, control_rts_and_cts);
}

void print(std::string_view text) {
  for (const std::uint8_t byte : bytes_of(text)) send(console, byte);
}

void flush_console() {
  while (!has(console, status_all_sent)) {
  }
}

void link_send(Bytes data) {
  for (const std::uint8_t byte : data) send(link, byte);
}

std::size_t link_receive(MutableBytes buffer) {
  std::size_t size = 0;
  while (size < buffer.size() && has(link, status_received)) {
    buffer[size++] = static_cast<std::uint8_t>(reg(link + part.usart.receive));
  }
  return size;
}

bool link_closed() {
  return (reg(part.gpio_a + gpio_input) >> carrier_pin & 1) != 0 && !has(link, status_received);
}

}  // namespace ferrule::platform
