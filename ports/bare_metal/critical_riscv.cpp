// For one hart in machine mode.
#include "ferrule/port/port.hpp"

// Naming Zicsr in -march would make GCC 12 pick the wrong C library. Clang before 17 lacks the
// directive, and needs none.
#if defined(__clang__) && __clang_major__ < 17
#define FERRULE_WITH_ZICSR(instruction) instruction
#else
#define FERRULE_WITH_ZICSR(instruction) \
  ".option push\n\t.option arch, +zicsr\n\t" instruction "\n\t.option pop"
#endif

namespace ferrule::port {

constexpr std::uint32_t mstatus_interrupts_on = 1U << 3;

std::uint32_t enter_critical() {
  std::uint32_t mstatus = 0;
  asm volatile(FERRULE_WITH_ZICSR("csrrc %0, mstatus, %1")
               : "=r"(mstatus)
               : "r"(mstatus_interrupts_on)
               : "memory");
  return mstatus & mstatus_interrupts_on;
}

void leave_critical(std::uint32_t saved) {
  asm volatile(FERRULE_WITH_ZICSR("csrs mstatus, %0")::"r"(saved) : "memory");
}

}  // namespace ferrule::port
