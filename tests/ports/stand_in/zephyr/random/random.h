#pragma once

#include <cstring>

#include "../../kernel.hpp"

inline int sys_csrand_get(void* output, std::size_t size) {
  if (!kernel.has_entropy) return -5;  // EIO
  std::memset(output, 0x5a, size);
  return 0;
}
