// Numbers as the public-key jobs carry them.
#pragma once

#include <algorithm>

#include "base/constant_time.hpp"

namespace ferrule::detail {

// Both have one length.
inline ct::Mask is_less(Bytes left, Bytes right) {
  std::uint32_t borrow = 0;
  for (std::size_t i = left.size(); i-- > 0;) borrow = (left[i] - borrow - right[i]) >> 31;
  return ct::Mask::from_bit(borrow);
}

// For public numbers. Zero comes out empty.
inline Bytes significant_bytes(Bytes number) {
  return {std::find_if(number.begin(), number.end(), [](std::uint8_t byte) { return byte != 0; }),
          number.end()};
}

}  // namespace ferrule::detail
