// Firmware for board.bats. The setting `do` picks a use of the platform, or a mistake.
#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "firmware/apps/common/report.hpp"
#include "firmware/apps/common/slip.hpp"
#include "firmware/platform/cortex_m/part.hpp"
#include "firmware/platform/platform.hpp"

namespace ferrule::app {
namespace {

using platform::reg;

volatile std::uint32_t initialised = 1234;
volatile std::uint32_t zeroed;

// Sends the setting `text`, then prints what comes back until the peer closes.
void talk() {
  platform::link_send(bytes_of(platform::setting("text")));
  while (!platform::link_closed()) {
    std::array<std::uint8_t, 100> buffer{};
    print(text_of({buffer.data(), platform::link_receive(buffer)}));
  }
  print("closed\n");
}

// Sends every byte value in one datagram, then gives the size of each that comes back, and whether
// it is the same. It stops at one of a single byte.
void bounce() {
  std::array<std::uint8_t, 256> sent{}, received{};
  std::iota(sent.begin(), sent.end(), 0);
  slip_send(sent);
  SlipReceiver receiver;
  for (std::size_t size = 0; size != 1 && !platform::link_closed();) {
    size = receiver.receive(received);
    if (size != 0) print(size, size == sent.size() && received == sent ? " same\n" : " other\n");
  }
}

void wait_two_seconds() {
  const std::uint32_t start = platform::milliseconds();
  std::size_t steps = 0;
  for (std::uint32_t last = start; last - start < 2000;) {
    const std::uint32_t now = platform::milliseconds();
    if (now != std::exchange(last, now)) ++steps;
  }
  print(steps, "\n");
}

// The loop takes 4 cycles a turn.
[[gnu::noipa]] std::uint32_t cycles_of_loop(std::uint32_t turns) {
  const std::uint32_t start = platform::ticks();
  asm volatile(".syntax unified\n1: subs %0, #1\n\tbne 1b" : "+l"(turns)::"cc");
  return platform::ticks() - start;
}

constexpr std::array<std::uint8_t, 5000> table{1};

[[gnu::noipa]] void use_table_and_stack(std::size_t index) {
  [[maybe_unused]] volatile std::uint8_t buffer[2000];
  buffer[index] = table[index];
}

void probe() {
  platform::Footprint footprint;
  platform::ferrule_probe_begin();
  use_table_and_stack(0);
  platform::ferrule_probe_end(&footprint, "label");
  print(footprint.flash, " ", footprint.stack, "\n");
}

int report_a_failure() {
  Report report;
  report.check("first", Status::ok);
  report.check("second", Status::tag_mismatch);
  return report.finish();
}

[[gnu::noipa]] void poke(std::uintptr_t address) { reg(address) = 1; }

[[gnu::noipa]] void overflow_stack() {
  [[maybe_unused]] volatile std::uint8_t buffer[300'000];
  buffer[0] = 1;
}

int exercise(std::string_view action) {
  if (action == "exit") return 256;
  if (action == "report") return report_a_failure();
  if (action == "start") print(platform::name(), " ", +initialised, " ", +zeroed, "\n");
  if (action == "show") print(platform::setting("text"));
  if (action == "time") print(static_cast<std::size_t>(platform::unix_time()), "\n");
  if (action == "count") print(cycles_of_loop(1100) - cycles_of_loop(100), "\n");
  if (action == "talk") talk();
  if (action == "bounce") bounce();
  if (action == "wait") wait_two_seconds();
  if (action == "probe") probe();
  if (action == "stray") poke(0x20030000);      // Just past the STM32F437's RAM.
  if (action == "unclocked") poke(0x50060000);  // Its CRYP.
  if (action == "overflow") overflow_stack();
  if (action == "undefined") __builtin_trap();
  while (action == "hang") zeroed = 0;
  return action.empty() ? 3 : 0;
}

}  // namespace
}  // namespace ferrule::app

int main() { return ferrule::app::exercise(ferrule::platform::setting("do")); }
