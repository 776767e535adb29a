// The two parts of SM4's round function (GB/T 32907-2016, 6.2).
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace ferrule::kernel::sm4 {

// A map on bytes. Bit i of its result is the sum of the bits in rows[i], and bit i of the constant.
struct Affine {
  std::array<std::uint8_t, 8> rows;
  std::uint8_t constant;
};

// The S-box is A(1 / (A(x) + d3)) + d3 modulo the polynomial 1f5, where A sums x rotated by 0, 1,
// 3, 6 and 7 (Liu and others, ACISP 2007). That field is isomorphic to AES's, so AES's circuit does
// the inversion between these maps. They send the polynomial's root to 69 and scale by e8, which
// needs the fewest terms.
inline constexpr Affine into_aes{{0x28, 0x2d, 0x78, 0x80, 0x0d, 0x06, 0x11, 0x1b}, 0x27};
inline constexpr Affine from_aes{{0x76, 0x43, 0x89, 0x10, 0x78, 0x28, 0x74, 0x45}, 0xd3};

// The linear transformation L.
constexpr std::uint32_t diffused(std::uint32_t word) {
  return word ^ std::rotl(word, 2) ^ std::rotl(word, 10) ^ std::rotl(word, 18) ^
         std::rotl(word, 24);
}

}  // namespace ferrule::kernel::sm4
