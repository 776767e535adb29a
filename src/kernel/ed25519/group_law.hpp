// The group law of edwards25519 (RFC 8032, 5.1.4), in constant time.
#pragma once

#include "kernel/edwards/group.hpp"
#include "kernel/x25519/arithmetic.hpp"

namespace ferrule::kernel::ed25519 {

using x25519::Element;
using Point = edwards::Point<Element>;

// Y + X, Y - X and 2 d T.
struct Addend {
  Element sum, difference, product;
};

extern "C" {

void ferrule_ed25519_double(Point& point);

// `twice_z` is the addend's 2 Z, or null if that is 1.
void ferrule_ed25519_add(Point& point, const Addend& addend, const Element* twice_z);

// Reads every entry.
void ferrule_ed25519_look_up(Addend& entry, const edwards::Comb<Addend>& comb, std::uint32_t index);
}

}  // namespace ferrule::kernel::ed25519
