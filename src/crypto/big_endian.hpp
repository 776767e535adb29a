// Numbers as the public-key jobs carry them.
#pragma once

#include <algorithm>
#include <bit>

#include "base/constant_time.hpp"

namespace ferrule::detail {

// Both have one length.
inline ct::Mask is_less(Bytes left, Bytes right) {
  std::uint32_t borrow = 0;
  for (std::size_t i = left.size(); i-- > 0;) borrow = ct::top_bit(left[i] - borrow - right[i]);
  return ct::Mask::from_bit(borrow);
}

// For public numbers. Zero comes out empty.
inline Bytes significant_bytes(Bytes number) {
  return {std::find_if(number.begin(), number.end(), [](std::uint8_t byte) { return byte != 0; }),
          number.end()};
}

// Of a number without leading zeros.
inline std::size_t bit_length(Bytes number) {
  if (number.empty()) return 0;
  return 8 * number.size() - static_cast<std::size_t>(std::countl_zero(number.front()));
}

}  // namespace ferrule::detail
