// What the known-answer tests share.
#pragma once

#include <array>

#include "base/hex_literal.hpp"
#include "base/memory.hpp"
#include "ferrule/selftest/selftest.hpp"

namespace ferrule::selftest {

// Compares the start of `output`, then clears it, so that the next step cannot pass by writing
// nothing.
Status expect(MutableBytes output, Bytes answer);

// For an operation that was given something genuine, or a forgery. `refusal` is how it says no; an
// engine's own error is passed on.
Status expect_acceptance(Status verdict, Status refusal);
Status expect_refusal(Status verdict, Status refusal);

// A copy with one bit changed.
template <std::size_t Size>
std::array<std::uint8_t, Size> spoilt(std::array<std::uint8_t, Size> bytes) {
  bytes[Size / 2] ^= 1;
  return bytes;
}

}  // namespace ferrule::selftest
