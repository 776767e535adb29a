// The STM32H753: AES, SHA-224/256 and entropy in hardware.
#pragma once

#include "board/stm32/cryp_hash_rng.hpp"
#include "driver/stm32/parts/h753.hpp"
#include "port/memory_bus.hpp"

namespace ferrule {

using Board = stm32::CrypHashRng<stm32::H753<port::MemoryBus>>;

}  // namespace ferrule
