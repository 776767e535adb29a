// No operating system: one thread and its interrupt handlers. The build adds the processor's
// critical_*.cpp.
#include "ferrule/port/port.hpp"

#include "port/lock_bits.hpp"

namespace ferrule::port {
namespace {

constinit LockBits locks;
FatalHook fatal_hook = nullptr;

}  // namespace

bool try_lock(EngineId engine) { return locks.try_lock(engine); }
void unlock(EngineId engine) { locks.unlock(engine); }

// The holder is the code that this call interrupted, or its own pending job. Neither can run until
// the call returns, so waiting would hang.
bool wait_for_engine(std::uint32_t /*attempts*/) { return false; }

void relax() {}

void set_fatal_hook(FatalHook hook) { fatal_hook = hook; }

void fatal(Status reason) {
  if (fatal_hook != nullptr) fatal_hook(reason);
  __builtin_trap();
}

}  // namespace ferrule::port
