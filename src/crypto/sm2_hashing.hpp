// The hashing in the SM2 schemes (GB/T 32918-2016). The API always gives it SM3 and the recommended
// curve; published examples also use other hashes and curves of 256 bits.
#pragma once

#include <initializer_list>

#include "ferrule/base/curve_parameters.hpp"
#include "ferrule/crypto/hash.hpp"

namespace ferrule::detail {

class Sm2Hashing {
 public:
  static constexpr std::size_t size = 32;  // Of a digest, and of a coordinate.

  // `route` is a key's.
  explicit Sm2Hashing(Route route, const HashAlgorithm& algorithm = sm3);

  Status digest_of(std::initializer_list<Bytes> parts, MutableBytes digest) const;

  // ZA (part 2, 5.5).
  Status identity(const CurveParameters& curve, Bytes point, Bytes id, MutableBytes digest) const;

  // XORs the KDF's output (part 4, 5.4.3) into `data`, or on failure zeroes that.
  Status mask(Bytes seed, MutableBytes data) const;

  // Part 4, 6.1, steps A5 to A7. It moves the plaintext to `c2`, of the same length, and masks it.
  // Returns false, with `c2` untouched, if the mask is all zeros.
  Result<bool> encrypt(Bytes shared_point, Bytes plaintext, MutableBytes c2, MutableBytes c3) const;

  // Part 4, 7.1, steps B4 to B7. `plaintext` is as long as `c2`, and is written after the check.
  Status decrypt(Bytes shared_point, Bytes c2, Bytes c3, MutableBytes plaintext) const;

 private:
  template <class Use>
  Status derive(Bytes seed, std::size_t length, const Use& use) const;
  Result<bool> is_mask_zero(Bytes seed, std::size_t length) const;
  Status check_value_of_masked(Bytes shared_point, Bytes c2, MutableBytes c3) const;

  const HashAlgorithm& algorithm_;
  Route route_;
};

}  // namespace ferrule::detail
