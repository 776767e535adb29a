// As much of ESP-IDF as its port calls: one task, no Wi-Fi, and locks that only start their units.
#pragma once

#include "driver/esp32/alone.hpp"
#include "driver/esp32/parts/c3.hpp"
#include "port/memory_bus.hpp"

#define portMUX_TYPE int
#define portMUX_INITIALIZER_UNLOCKED 0
#define portENTER_CRITICAL_SAFE(depth) (++*(depth))
#define portEXIT_CRITICAL_SAFE(depth) (--*(depth))
#define configTICK_RATE_HZ 100
#define taskSCHEDULER_RUNNING 2
#define xTaskGetSchedulerState() taskSCHEDULER_RUNNING
#define xPortInIsrContext() false
#define xPortCanYield() true
#define taskYIELD() static_cast<void>(0)
#define vTaskDelay(ticks) static_cast<void>(ticks)
#define esp_system_abort(text) __builtin_trap()

#define wifi_ps_type_t int
#define WIFI_PS_NONE 0
#define WIFI_PS_MIN_MODEM 1
#define ESP_OK 0
#define esp_wifi_get_max_tx_power(power) (*(power)-1)
#define esp_wifi_get_ps(saving) (-1)

inline void start_unit(ferrule::esp32::Unit unit) {
  ferrule::esp32::Alone<ferrule::esp32::C3, ferrule::port::MemoryBus>::take(unit);
}
inline void esp_aes_acquire_hardware() { start_unit(ferrule::esp32::Unit::aes); }
inline void esp_aes_release_hardware() {}
inline void esp_sha_acquire_hardware() { start_unit(ferrule::esp32::Unit::sha256); }
inline void esp_sha_release_hardware() {}
extern "C" inline void esp_mpi_enable_hardware_hw_op() { start_unit(ferrule::esp32::Unit::rsa); }
extern "C" inline void esp_mpi_disable_hardware_hw_op() {}
