// The job of a noise source.
#pragma once

#include "ferrule/job/job.hpp"

namespace ferrule::job {

// Fills all of `output` with samples that hold at least four bits of min-entropy a byte.
struct ReadEntropy {
  static constexpr JobKind kind = JobKind::random;
  static constexpr std::uint8_t bits_per_byte = 4;
  Route route;
  MutableBytes output;
};

// That job on any route. Unlike board_entropy it links on a board with no generator, and fails
// there.
Status read_board_noise(MutableBytes output);

}  // namespace ferrule::job
