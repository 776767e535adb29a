// Times the calls that one side makes, and keeps the longest.
#pragma once

#include "ferrule/tls/connection.hpp"
#include "firmware/platform/platform.hpp"

namespace ferrule::app {

class Stopwatch {
 public:
  static constexpr std::uint32_t ceiling = 200'000;

  struct Call {
    std::uint32_t cycles = 0;
    const char* name = "";
    tls::Step step{};
  };

  // With `probes`, the simulator measures each call's stack, and can profile those that overrun.
  explicit Stopwatch(bool probes) : probes_{probes} {}

  template <class Work>
  void time(const char* name, const Work& work) {
    if (!is_on) return work();
    start();
    work();
    stop(name);
  }

  const Call& longest() const { return longest_; }
  std::uint32_t calls() const { return calls_; }
  std::uint32_t stack() const { return stack_; }

  bool is_on = true;
  const tls::Connection* connection = nullptr;  // Tells how far the handshake has come.

 private:
  [[gnu::always_inline]] void start() {
    if (probes_) platform::ferrule_probe_begin();
    started_ = platform::ticks();
  }

  [[gnu::always_inline]] void stop(const char* name) {
    const std::uint32_t cycles = platform::ticks() - started_;
    if (probes_) platform::ferrule_probe_end(&used_, cycles > ceiling ? name : nullptr);
    note(name, cycles);
  }

  void note(const char* name, std::uint32_t cycles) {
    ++calls_;
    if (used_.stack > stack_) stack_ = used_.stack;
    if (cycles <= longest_.cycles) return;
    longest_ = {cycles, name,
                connection != nullptr ? connection->failure().step : tls::Step::setup};
  }

  bool probes_;
  platform::Footprint used_;
  std::uint32_t started_ = 0, calls_ = 0, stack_ = 0;
  Call longest_;
};

}  // namespace ferrule::app
