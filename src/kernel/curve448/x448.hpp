// The X448 function of RFC 7748, in constant time.
#pragma once

#include "ferrule/base/bytes.hpp"

namespace ferrule::kernel::x448 {

// Clamps the scalar. A point of small order gives all zeros.
void multiply(FixedBytes<56> scalar, FixedBytes<56> u, MutableFixedBytes<56> result);

void public_key(FixedBytes<56> scalar, MutableFixedBytes<56> result);

}  // namespace ferrule::kernel::x448
