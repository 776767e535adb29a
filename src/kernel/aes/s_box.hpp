// AES's field and S-box from their definitions, for making tables at compile time.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace ferrule::kernel::aes {

// FIPS 197, 4.2.
constexpr std::uint8_t field_product(std::uint8_t left, std::uint8_t right) {
  unsigned product = 0, term = left;
  for (; right != 0; right >>= 1) {
    if ((right & 1) != 0) product ^= term;
    term = term << 1 ^ (term >= 0x80 ? 0x11b : 0);
  }
  return static_cast<std::uint8_t>(product);
}

inline constexpr std::uint8_t s_box_constant = 0x63;

// FIPS 197, 5.1.1. The powers of 03 are the whole group, and those of f6 their inverses.
consteval std::array<std::uint8_t, 256> make_s_box() {
  std::array<std::uint8_t, 256> box{s_box_constant};
  std::uint8_t power = 1, inverse = 1;
  do {
    box[power] = s_box_constant;
    for (int distance = 0; distance < 5; ++distance) box[power] ^= std::rotl(inverse, distance);
    power = field_product(power, 0x03);
    inverse = field_product(inverse, 0xf6);
  } while (power != 1);
  return box;
}

}  // namespace ferrule::kernel::aes
