// P-256 by OpenSSL's group law and big numbers.
#pragma once

#include <openssl/ec.h>
#include <openssl/obj_mac.h>

#include <algorithm>

#include "kernel/operands.hpp"
#include "kernel/p256/arithmetic.hpp"

namespace ferrule::test {

using Bytes64 = std::array<std::uint8_t, 64>;

inline const EC_GROUP* p256_group() {
  static const std::unique_ptr<EC_GROUP, decltype(&EC_GROUP_free)> group{
      EC_GROUP_new_by_curve_name(NID_X9_62_prime256v1), EC_GROUP_free};
  return group.get();
}

inline const Integer p256_prime{kernel::p256::prime.value};
inline const Integer p256_order{kernel::p256::order.value};

// A point, or r and s.
struct Pair {
  Integer x, y;

  Bytes64 bytes() const {
    Bytes64 both{};
    std::copy_n(x.bytes().begin(), 32, both.begin());
    std::copy_n(y.bytes().begin(), 32, both.begin() + 32);
    return both;
  }
};

// base_scalar G + scalar P, where P has the given x, which must be on the curve, and an even y.
inline Pair openssl_combine(const Integer& base_scalar, const Integer& scalar, const Integer& x) {
  EC_POINT* point = EC_POINT_new(p256_group());
  EC_POINT* sum = EC_POINT_new(p256_group());
  REQUIRE(EC_POINT_set_compressed_coordinates(p256_group(), point, x.get(), 0, nullptr) == 1);
  REQUIRE(EC_POINT_mul(p256_group(), sum, (base_scalar % p256_order).get(), point,
                       (scalar % p256_order).get(), nullptr) == 1);
  Pair result;
  REQUIRE(EC_POINT_get_affine_coordinates(p256_group(), sum, result.x.get(), result.y.get(),
                                          nullptr) == 1);
  EC_POINT_free(sum);
  EC_POINT_free(point);
  return result;
}

inline Pair openssl_times_base(const Integer& scalar) { return openssl_combine(scalar, 0, 0); }

// FIPS 186-5, 6.4.1.
inline Pair openssl_sign(const Integer& key, const Integer& nonce, const Integer& digest) {
  const Integer r = openssl_times_base(nonce).x % p256_order;
  return {r, (digest + r * key) * nonce.inverse(p256_order) % p256_order};
}

inline Number montgomery_form(const Integer& value) {
  return ((value << 256) % p256_prime).number();
}

// The number 2^48 +- 2^32 +- 2^16 +- 1 whose plus signs are the bits of `signs`.
inline Integer comb_value(std::size_t signs) {
  Integer value = Integer{1} << 48;
  for (int tooth = 0; tooth < 3; ++tooth) {
    value = value + (Integer{(signs >> tooth & 1) != 0 ? 1 : -1} << 16 * tooth);
  }
  return value;
}

}  // namespace ferrule::test
