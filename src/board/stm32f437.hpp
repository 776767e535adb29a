// The STM32F437: AES, SHA-224/256 and entropy in hardware.
#pragma once

#include "driver/stm32/cryp.hpp"
#include "driver/stm32/hash.hpp"
#include "driver/stm32/parts/f437.hpp"
#include "driver/stm32/rng.hpp"
#include "engine/composed/composed.hpp"
#include "engine/software/software.hpp"
#include "port/memory_bus.hpp"

namespace ferrule {

using Part = stm32::F437<port::MemoryBus>;
using Board = job::Engines<stm32::Cryp<Part>, stm32::Hasher<Part>, stm32::Rng<Part>,
                           engine::Composed, engine::Software>;

}  // namespace ferrule
