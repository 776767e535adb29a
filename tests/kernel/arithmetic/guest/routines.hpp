// Every field, Montgomery and group routine behind one call, for the host and for each core.
#pragma once

#include <cstdint>

namespace ferrule::test::guest {

// It has the same layout on both sides. Results and operands are in the slots that it names, which
// may be the same.
struct Request {
  char routine[24];
  std::uint32_t result, left, right;
  std::uint32_t count;        // Of limbs, or another small argument.
  std::uint32_t modulus[20];  // For the routines that take one.
  std::uint32_t slots[3][256];
};

// Gives zero if there is no such routine.
extern "C" std::uint32_t run_routine(Request* request);

}  // namespace ferrule::test::guest
