// Constants from standards, written as the standards print them.
#pragma once

#include <array>
#include <cstdint>

namespace ferrule {

// An even number of hexadecimal digits, in either case. For constexpr variables.
template <std::size_t Size>
constexpr std::array<std::uint8_t, Size / 2> hex_literal(const char (&digits)[Size]) {
  static_assert(Size % 2 == 1, "an even number of digits, then the NUL");
  std::array<std::uint8_t, Size / 2> bytes{};
  for (std::size_t i = 0; i + 1 < Size; ++i) {
    const int digit = digits[i] <= '9' ? digits[i] - '0' : (digits[i] | 0x20) - 'a' + 10;
    bytes[i / 2] = static_cast<std::uint8_t>(bytes[i / 2] << 4 | digit);
  }
  return bytes;
}

}  // namespace ferrule
