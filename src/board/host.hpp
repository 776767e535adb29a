// A PC, with entropy from its operating system.
#pragma once

#include "engine/composed/composed.hpp"
#include "engine/software/software.hpp"
#include "engine/system/system_entropy.hpp"
#include "job/dispatcher.hpp"

namespace ferrule {

using Board = job::Engines<engine::SystemEntropy, engine::Composed, engine::Software>;

}  // namespace ferrule
