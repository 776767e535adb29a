// The engines of every STM32 that has CRYP, HASH and RNG.
#pragma once

#include "driver/stm32/cryp.hpp"
#include "driver/stm32/hash.hpp"
#include "driver/stm32/rng.hpp"
#include "engine/composed/composed.hpp"
#include "engine/software/software.hpp"

namespace ferrule::stm32 {

template <class Chip>
using CrypHashRng =
    job::Engines<Cryp<Chip>, Hasher<Chip>, Rng<Chip>, engine::Composed, engine::Software>;

}  // namespace ferrule::stm32
