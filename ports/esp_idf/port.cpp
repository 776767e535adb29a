// FreeRTOS as ESP-IDF 5 and 6 have it, on one core or two. These locks are among Ferrule's own
// jobs; system.cpp takes ESP-IDF's.
#include "ferrule/port/port.hpp"

#include "esp_system.h"
#include "freertos/FreeRTOS.h"
#include "freertos/task.h"
#include "port/lock_bits.hpp"
#include "ports/esp_idf/system.hpp"

namespace ferrule::port {
namespace {

portMUX_TYPE critical = portMUX_INITIALIZER_UNLOCKED;
constinit LockBits locks;
FatalHook fatal_hook = nullptr;

}  // namespace

std::uint32_t enter_critical() {
  portENTER_CRITICAL_SAFE(&critical);
  return 0;
}

void leave_critical(std::uint32_t /*saved*/) { portEXIT_CRITICAL_SAFE(&critical); }

bool try_lock(EngineId engine) { return locks.try_lock(engine); }
void unlock(EngineId engine) { locks.unlock(engine); }

// It sleeps, since the holder may have a lower priority. It gives up after about five seconds.
bool wait_for_engine(std::uint32_t attempts) {
  if (!esp32::may_block() || attempts >= 5 * configTICK_RATE_HZ) return false;
  vTaskDelay(1);
  return true;
}

void relax() {
  if (esp32::may_block()) taskYIELD();
}

void set_fatal_hook(FatalHook hook) { fatal_hook = hook; }

void fatal(Status reason) {
  if (fatal_hook != nullptr) fatal_hook(reason);
  esp_system_abort(message(reason));
}

}  // namespace ferrule::port
