#pragma once

#include "sim/board/board.hpp"
#include "sim/core/machine.hpp"

namespace ferrule::sim {

// Programs the page of flash that firmware/platform/cortex_m/settings.cpp reads.
void program_settings(Machine& machine, const Options& options);

}  // namespace ferrule::sim
