#pragma once

#include "../kernel.hpp"

inline unsigned irq_lock() { return kernel.raise_mask(); }
inline void irq_unlock(unsigned key) { kernel.mask = key; }
inline void k_yield() { ++kernel.yields; }
inline void k_panic() { __builtin_trap(); }

inline bool k_can_yield() {
  std::uint32_t exception = 0;
  asm volatile("mrs %0, ipsr" : "=r"(exception));
  return kernel.is_running && (kernel.mask | exception) == 0;
}

inline std::int32_t k_msleep(std::int32_t milliseconds) {
  kernel.slept_milliseconds += static_cast<std::uint32_t>(milliseconds);
  return 0;
}
