#include "ferrule/port/port.hpp"

namespace ferrule::port {

std::uint32_t enter_critical() {
  std::uint32_t primask = 0;
  asm volatile("mrs %0, primask\n\tcpsid i" : "=r"(primask)::"memory");
  return primask;
}

void leave_critical(std::uint32_t saved) {
  asm volatile("msr primask, %0" ::"r"(saved) : "memory");
}

}  // namespace ferrule::port
