// Arithmetic modulo 2^255 - 19, and the ladder on it, in constant time.
#pragma once

#include "kernel/uint256/uint256.hpp"

namespace ferrule::kernel::x25519 {

// Any 256-bit number stands for its residue. Results are not fully reduced either, and may be
// written over an operand.
using Element = uint256::Number;

inline constexpr uint256::Modulus prime{
    uint256::literal("7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed")};

// The u-coordinate x / z.
struct Projective {
  Element x, z;
};

// Two multiples of a point, which differ by the point itself. The second is (plus^2, u minus^2).
struct Ladder {
  Projective doubled;
  Element plus, minus;
};

// 2^256, modulo the prime.
inline constexpr std::uint32_t wrap = 38;

// Takes in a small limb that was carried out of the top.
void fold(Element& element, std::uint32_t carry);

void add(Element& sum, const Element& left, const Element& right);
void subtract(Element& difference, const Element& left, const Element& right);

extern "C" {

void ferrule_25519_multiply(Element& product, const Element& left, const Element& right);
void ferrule_25519_square(Element& square, const Element& element);

// 1 to 32 rounds of RFC 7748, 5, for the point u. Each takes the next bit from the top of `swaps`,
// which is set where the scalar's bit differs from the one above. The coordinates of `doubled` are
// below 2^255 + 2^230.
void ferrule_25519_ladder(Ladder& ladder, std::uint32_t swaps, const Element& u,
                          std::size_t rounds);
}

}  // namespace ferrule::kernel::x25519
