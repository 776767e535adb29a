// The rule for an output that is longer or shorter than its input.
#pragma once

#include "crypto/output.hpp"

namespace ferrule {

// Cuts `output` to `size`, and checks that it starts where `input` does or is clear of it.
inline Status fit_resized_output(Bytes input, std::size_t size, MutableBytes& output) {
  FERRULE_TRY(fit_output(size, output));
  const bool clash = input.data() != output.data() && overlap(input, output);
  return clash ? Status::buffers_overlap : Status::ok;
}

}  // namespace ferrule
