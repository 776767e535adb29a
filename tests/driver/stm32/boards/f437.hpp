// The STM32F437's board, on models.
#pragma once

#include "board/stm32/cryp_hash_rng.hpp"
#include "driver/stm32/parts/f437.hpp"
#include "model_bus.hpp"

namespace ferrule {

using Traits = test::Adjustable<stm32::F437<test::ModelBus>>;
using Board = stm32::CrypHashRng<Traits>;

}  // namespace ferrule
