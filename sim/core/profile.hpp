#pragma once

#include <string>

#include "sim/core/machine.hpp"

namespace ferrule::sim {

// A line for each of the costliest functions since Machine::forget_runs. Branch refills are left
// out, as they belong to no one block.
std::string profile(const Machine& machine);

}  // namespace ferrule::sim
