// Private keys and nonces: numbers in [1, n - 1], of the curve's size.
#pragma once

#include "ferrule/base/curve_parameters.hpp"
#include "ferrule/base/secret.hpp"
#include "ferrule/base/status.hpp"

namespace ferrule::detail {

inline constexpr std::size_t max_scalar_size = 66;  // Of P-521.

// Only the verdict is made public, and a number that fails is never used.
bool is_scalar(const CurveParameters& curve, Bytes number);

// Keeps the leftmost `curve.bits` bits, as a number (RFC 6979, 2.3.2).
void keep_leftmost_bits(const CurveParameters& curve, MutableBytes number);

// Draws until a candidate is in range, which leaves no bias (FIPS 186-5, A.2.2 and A.3.3).
template <class Draw>
Status draw_scalar(const CurveParameters& curve, MutableBytes scalar, const Draw& draw) {
  // At least half of all candidates pass, so only a broken generator comes to the end of this.
  for (int attempt = 0; attempt < 128; ++attempt) {
    FERRULE_TRY(draw(scalar));
    keep_leftmost_bits(curve, scalar);
    if (is_scalar(curve, scalar)) return Status::ok;
  }
  return Status::engine_fault;
}

}  // namespace ferrule::detail
