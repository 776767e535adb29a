// The docs' figures of stack, as limits.
#pragma once

#include "stack/residue.hpp"

namespace ferrule::test {

// A line for each call that has no figure in docs/algorithms.md or docs/stack.md, or that exceeds
// it by more than 3%.
std::string over_their_limits(const Record& record);

// What every scenario must pass: no secret is left, and on the Cortex-M4 no stack is too deep. If
// FERRULE_STACK_FIGURES names a file, the stacks are added to it instead, for ./run figures.
void check_device(const Device& device, Secrets secrets);

}  // namespace ferrule::test
