// The ciphers that the modes are compiled for. The linker drops those that firmware does not call.
#pragma once

#include "ferrule/job/block_ciphers.hpp"

// Those with the 16-byte block that GCM and CCM need.
#define FERRULE_FOR_EACH_AEAD_CIPHER(INSTANTIATE) \
  INSTANTIATE(Aes) INSTANTIATE(Sm4) INSTANTIATE(TableAes) INSTANTIATE(TableSm4)

#define FERRULE_FOR_EACH_BLOCK_CIPHER(INSTANTIATE) \
  FERRULE_FOR_EACH_AEAD_CIPHER(INSTANTIATE)        \
  INSTANTIATE(legacy::Des) INSTANTIATE(legacy::TripleDes) INSTANTIATE(legacy::TableTripleDes)
