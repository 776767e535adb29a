// A PC has a console and clocks, but no link.
#include "firmware/platform/platform.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "base/text.hpp"

namespace ferrule::platform {

const char* name() { return "host"; }

void print(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

std::string_view setting(std::string_view key) {
  std::array<char, 64> variable{};
  const char* const value = std::getenv(Text{variable}.add("FERRULE_").add(key).view().data());
  return value != nullptr ? value : "";
}

void link_send(Bytes /*data*/) {}
std::size_t link_receive(MutableBytes /*buffer*/) { return 0; }
bool link_closed() { return true; }

std::int64_t unix_time() { return std::time(nullptr); }

std::uint32_t milliseconds() {
  std::timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return static_cast<std::uint32_t>(std::int64_t{now.tv_sec} * 1000 + now.tv_nsec / 1'000'000);
}

const EntropySource* entropy() { return &board_entropy; }

std::uint32_t ticks() {
  std::timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return static_cast<std::uint32_t>(std::int64_t{now.tv_sec} * 1'000'000'000 + now.tv_nsec);
}

Tick tick() { return Tick::nanosecond; }

void ferrule_probe_begin() {}
void ferrule_probe_end(Footprint* /*footprint*/, const char* /*label*/) {}

void ferrule_exit(int status) { std::exit(status); }

}  // namespace ferrule::platform
