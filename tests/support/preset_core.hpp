// The simulated core that runs a preset's code.
#pragma once

#include <string_view>

#include "sim/core/machine.hpp"

namespace ferrule::test {

inline sim::Core core_of_preset(std::string_view preset) {
  if (preset.starts_with("rv32")) return sim::Core::rv32imc;
  if (preset.starts_with("cortex-m0")) return sim::Core::cortex_m0;
  return preset == "cortex-m3" ? sim::Core::cortex_m3 : sim::Core::cortex_m4;
}

}  // namespace ferrule::test
