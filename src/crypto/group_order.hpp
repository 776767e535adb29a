// DSA and Diffie-Hellman draw keys and nonces as the curves do. That code reads only the order.
#pragma once

#include "crypto/big_endian.hpp"
#include "ferrule/base/curve_parameters.hpp"

namespace ferrule::detail {

// `order` has no leading zero.
inline CurveParameters with_order(Bytes order) {
  CurveParameters group{};
  group.bits = static_cast<std::uint16_t>(bit_length(order));
  group.p = group.n = order;
  return group;
}

// Whether a number no longer than the odd p is in [2, p - 2]. Only the verdict is made public.
bool is_inside_field(Bytes number, Bytes p);

}  // namespace ferrule::detail
