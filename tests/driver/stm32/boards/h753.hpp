// The STM32H753's board, on models.
#pragma once

#include "board/stm32/cryp_hash_rng.hpp"
#include "driver/stm32/parts/h753.hpp"
#include "model_bus.hpp"

namespace ferrule {

using Traits = test::Adjustable<stm32::H753<test::ModelBus>>;
using Board = stm32::CrypHashRng<Traits>;

}  // namespace ferrule
