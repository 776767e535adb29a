// Points of P-256: their encoding, and their multiples.
#pragma once

#include "kernel/p256/arithmetic.hpp"

namespace ferrule::kernel::p256 {

using Scalar = uint256::Number;

// Both coordinates are below the prime.
void decode(Affine& point, FixedBytes<64> bytes);

// The coordinates of a point that is not infinity, as plain numbers, not in Montgomery form.
void to_plain(Affine& plain, const Jacobian& point);

// P, 3 P, ..., 15 P.
void compute_odd_multiples(Table& multiples, const Affine& point);

// An odd number k below 2^256 is the sum of +-2^i for i from 0 to 255. With no zero among its
// digits, every step of a multiplication does the same work.
struct SignedBits {
  // The scalar is in [1, n - 1]. An even one is written as minus the odd number n - scalar.
  void recode(const Scalar& scalar);

  uint256::Number plus;  // Bit i is set where 2^i is added.
};

// These take constant time, and the scalar is in [1, n - 1].
void multiply_base(Affine& plain, const Scalar& scalar);
void multiply(Affine& plain, const Scalar& scalar, const Affine& point);

// base_scalar G + scalar point, for public scalars below n.
void combine_public(Jacobian& sum, const Scalar& base_scalar, const Scalar& scalar,
                    const Affine& point);

}  // namespace ferrule::kernel::p256
