// Any core, with no crypto hardware. The application supplies entropy.
#pragma once

#include "engine/composed/composed.hpp"
#include "engine/software/software.hpp"
#include "job/dispatcher.hpp"

namespace ferrule {

using Board = job::Engines<engine::Composed, engine::Software>;

}  // namespace ferrule
