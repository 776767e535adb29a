// Multiples of the base point by signed combs, after Hamburg, "Fast and compact elliptic-curve
// cryptography" (2012), 3.3. Each comb covers 64 of a scalar's signed bits, with its teeth 16
// apart, so that a multiplication is 15 doublings and 63 additions.
#pragma once

#include "kernel/p256/point.hpp"

namespace ferrule::kernel::p256 {

inline constexpr std::size_t combs = 4;
inline constexpr std::size_t comb_teeth = 4;
inline constexpr std::size_t comb_spacing = 16;
inline constexpr std::size_t comb_entries = 1U << (comb_teeth - 1);

extern const std::array<Affine, combs * comb_entries> comb_table;

// The point that one comb stands for, when its lowest tooth is `column` bits into its range.
void look_up_comb(Affine& point, const SignedBits& bits, std::size_t comb, std::size_t column);

}  // namespace ferrule::kernel::p256
