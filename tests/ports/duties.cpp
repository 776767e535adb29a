// What every RTOS's port must do, as firmware for QEMU. It prints each duty that is not met.
#include <array>

#include "ferrule/port/port.hpp"
#include "firmware/platform/platform.hpp"
#include "kernel.hpp"

using namespace ferrule;

// Defined only by a port that has the OS's generator.
[[gnu::weak]] bool port::read_system_entropy(MutableBytes output);

namespace {

int failures = 0;

void expect(bool is_met, std::string_view duty) {
  if (is_met) return;
  ++failures;
  platform::print(duty);
  platform::print("\n");
}

void expect_no_waiting(std::string_view duty) {
  const StandInKernel before = kernel;
  port::relax();
  expect(!port::wait_for_engine(0) && kernel.yields == before.yields &&
             kernel.slept_milliseconds == before.slept_milliseconds && kernel.mask == before.mask,
         duty);
}

void in_interrupt() {
  expect_no_waiting("an interrupt never waits");
  port::unlock(EngineId::user_1);
}

void run_as_interrupt(void (*handler)()) {
  constexpr std::size_t supervisor_call = 11;
  constexpr std::uintptr_t vector_table_offset = 0xe000ed08;
  alignas(256) std::array<void (*)(), 16> vectors{};
  vectors[supervisor_call] = handler;
  asm volatile("str %0, [%1]\n\tdsb\n\tsvc 0" ::"r"(vectors.data()), "r"(vector_table_offset)
               : "memory");
}

void check_locks() {
  expect(port::try_lock(EngineId::user_1), "a free lock is taken");
  expect(!port::try_lock(EngineId::user_1), "a taken lock is refused");
  expect(port::try_lock(EngineId::user_2), "each engine has its own lock");
  run_as_interrupt(&in_interrupt);
  expect(port::try_lock(EngineId::user_1), "a lock is released by another than its taker");
  expect(!port::try_lock(EngineId::user_2), "only that lock is released");
  expect(kernel.mask == 0, "interrupts are let in again");
}

void check_waiting() {
  port::relax();
  expect(kernel.yields == 1, "relaxing yields");
  std::uint32_t attempts = 0;
  while (attempts < 100000 && port::wait_for_engine(attempts)) ++attempts;
  expect(kernel.slept_milliseconds == 5000, "a wait sleeps, and gives up after five seconds");

  const port::CriticalSection section;
  expect(kernel.mask != 0, "a critical section keeps interrupts out");
  expect_no_waiting("a critical section never waits");
}

void check_entropy() {
  std::array<std::uint8_t, 8> bytes{};
  expect(!port::read_system_entropy(bytes), "the generator's failure is passed on");
  kernel.has_entropy = true;
  expect(port::read_system_entropy(bytes) && bytes.back() != 0, "the generator fills the buffer");
}

}  // namespace

int main() {
  expect_no_waiting("nothing waits before the scheduler runs");
  kernel.is_running = true;
  check_locks();
  check_waiting();
  if (&port::read_system_entropy != nullptr) check_entropy();
  port::set_fatal_hook([](Status reason) {
    platform::ferrule_exit(reason == Status::engine_overdue ? failures : 1);
  });
  port::fatal(Status::engine_overdue);
}
