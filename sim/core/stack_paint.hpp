// Measures stack use: fill the free stack with a pattern, and see later how much of it is left.
#pragma once

#include <cstdint>

#include "sim/core/machine.hpp"

namespace ferrule::sim {

void paint_stack(Machine& machine, Range free_stack);

// Bytes from the top of the range to the deepest word written. Throws Error if that is all of it.
std::uint32_t stack_used(const Machine& machine, Range free_stack);

}  // namespace ferrule::sim
