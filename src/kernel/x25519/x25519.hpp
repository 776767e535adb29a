// The X25519 function of RFC 7748, in constant time.
#pragma once

#include "ferrule/base/bytes.hpp"

namespace ferrule::kernel::x25519 {

// Clamps the scalar and ignores the top bit of u. A point of small order gives all zeros.
void multiply(FixedBytes<32> scalar, FixedBytes<32> u, MutableFixedBytes<32> result);

void public_key(FixedBytes<32> scalar, MutableFixedBytes<32> result);

}  // namespace ferrule::kernel::x25519
