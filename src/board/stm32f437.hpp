// The STM32F437: AES, SHA-224/256 and entropy in hardware.
#pragma once

#include "board/stm32/cryp_hash_rng.hpp"
#include "driver/stm32/parts/f437.hpp"
#include "port/memory_bus.hpp"

namespace ferrule {

using Board = stm32::CrypHashRng<stm32::F437<port::MemoryBus>>;

}  // namespace ferrule
