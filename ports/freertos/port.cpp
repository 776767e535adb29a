// FreeRTOS 10 and 11 on a Cortex-M. It may be called before the scheduler starts, from privileged
// tasks, and from the interrupts that may call FreeRTOS.
#include "ferrule/port/port.hpp"

#include "FreeRTOS.h"
#include "port/lock_bits.hpp"
#include "task.h"

// On other cores, the kernel's interrupt mask may do nothing outside a handler.
#if __ARM_ARCH_PROFILE != 'M'
#error "Ferrule's FreeRTOS port is for Cortex-M. Use FERRULE_PORT=none and write your own."
#endif
static_assert(INCLUDE_vTaskDelay && (INCLUDE_xTaskGetSchedulerState || configUSE_TIMERS),
              "set INCLUDE_vTaskDelay and INCLUDE_xTaskGetSchedulerState in FreeRTOSConfig.h");

namespace ferrule::port {
namespace {

constinit LockBits locks;
FatalHook fatal_hook = nullptr;

bool may_block() {
  std::uint32_t exception = 0, primask = 0;
  asm volatile("mrs %0, ipsr\n\tmrs %1, primask" : "=r"(exception), "=r"(primask));
  const std::uint32_t mask = enter_critical();
  leave_critical(mask);
  return (exception | primask | mask) == 0 && xTaskGetSchedulerState() == taskSCHEDULER_RUNNING;
}

}  // namespace

// The form for interrupts serves tasks too. The other would leave interrupts masked if it were
// called before the scheduler starts.
std::uint32_t enter_critical() { return taskENTER_CRITICAL_FROM_ISR(); }
void leave_critical(std::uint32_t saved) { taskEXIT_CRITICAL_FROM_ISR(saved); }

bool try_lock(EngineId engine) { return locks.try_lock(engine); }
void unlock(EngineId engine) { locks.unlock(engine); }

// It sleeps, since the holder may have a lower priority. It gives up after about five seconds.
bool wait_for_engine(std::uint32_t attempts) {
  if (!may_block() || attempts >= 5 * configTICK_RATE_HZ) return false;
  vTaskDelay(1);
  return true;
}

void relax() {
  if (may_block()) taskYIELD();
}

void set_fatal_hook(FatalHook hook) { fatal_hook = hook; }

void fatal(Status reason) {
  if (fatal_hook != nullptr) fatal_hook(reason);
  __builtin_trap();
}

}  // namespace ferrule::port
