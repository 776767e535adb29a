// Zephyr 3.7 and later, on one core or several. It may be called before the kernel starts, from
// supervisor threads, and from interrupts.
#include "ferrule/port/port.hpp"

#include <zephyr/kernel.h>
#include <zephyr/random/random.h>

#include "port/lock_bits.hpp"

namespace ferrule::port {
namespace {

constinit LockBits locks;
FatalHook fatal_hook = nullptr;

}  // namespace

std::uint32_t enter_critical() { return irq_lock(); }
void leave_critical(std::uint32_t saved) { irq_unlock(saved); }

bool try_lock(EngineId engine) { return locks.try_lock(engine); }
void unlock(EngineId engine) { locks.unlock(engine); }

// It sleeps, since the holder may have a lower priority. It gives up after 5,000 sleeps, which are
// five seconds if a tick is well under a millisecond.
bool wait_for_engine(std::uint32_t attempts) {
  if (!k_can_yield() || attempts >= 5000) return false;
  k_msleep(1);
  return true;
}

void relax() {
  if (k_can_yield()) k_yield();
}

void set_fatal_hook(FatalHook hook) { fatal_hook = hook; }

void fatal(Status reason) {
  if (fatal_hook != nullptr) fatal_hook(reason);
  k_panic();
  __builtin_trap();
}

// Without an entropy driver, firmware that reaches this fails to link.
bool read_system_entropy(MutableBytes output) {
  return sys_csrand_get(output.data(), output.size()) == 0;
}

}  // namespace ferrule::port
