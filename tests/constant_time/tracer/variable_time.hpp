// The instructions and library routines whose time depends on their operands.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "sim/core/machine.hpp"

namespace ferrule::timing {

// The registers that such an instruction reads, if `code` starts with one. It has four bytes.
std::vector<unsigned> timed_operands(sim::Core core, std::span<const std::uint8_t> code);

// The same for one of the compiler's routines, at its entry.
std::vector<unsigned> timed_arguments(std::string_view function);

// Such as "r3", "ip" or "a0", as an assembler spells it.
unsigned register_named(sim::Core core, std::string_view name);

}  // namespace ferrule::timing
