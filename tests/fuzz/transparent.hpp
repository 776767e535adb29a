// What the transparent engine and the fuzzer's targets agree on.
#pragma once

#include <algorithm>

#include "ferrule/base/bytes.hpp"

namespace ferrule::fuzz {

// Every digest, MAC, tag and shared secret is made of this byte, and so is every random number.
inline constexpr std::uint8_t filler = 0x11;

// How many signatures the engine has been shown.
inline unsigned signatures_checked = 0;

// Stands for reading them: the sanitizer still sees a span that is out of bounds.
void touch(Bytes bytes);

inline void fill(MutableBytes output, std::uint8_t byte = filler) {
  std::fill(output.begin(), output.end(), byte);
}

}  // namespace ferrule::fuzz
