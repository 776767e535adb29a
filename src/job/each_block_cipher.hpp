// The ciphers that the modes are compiled for. The linker drops those that firmware does not call.
#pragma once

#include "ferrule/job/block_ciphers.hpp"

#define FERRULE_FOR_EACH_BLOCK_CIPHER(INSTANTIATE) \
  INSTANTIATE(Aes) INSTANTIATE(Sm4) INSTANTIATE(legacy::Des) INSTANTIATE(legacy::TripleDes)
