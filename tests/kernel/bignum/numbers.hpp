// OpenSSL's numbers in the forms that the code of any size takes.
#pragma once

#include "kernel/uint256/integer.hpp"

namespace ferrule::test {

inline Buffer big_endian(const Integer& value, std::size_t size) {
  Buffer bytes(size);
  REQUIRE(BN_bn2binpad(value.get(), bytes.data(), int(size)) == int(size));
  return bytes;
}

inline std::size_t size_of(const Integer& value) { return std::size_t(BN_num_bytes(value.get())); }
inline Buffer big_endian(const Integer& value) { return big_endian(value, size_of(value)); }

// The memory of `count` limbs.
inline Buffer limbs_of(const Integer& value, std::size_t count) {
  const Buffer bytes = big_endian(value, 4 * count);
  return {bytes.rbegin(), bytes.rend()};
}

inline Integer from_limbs(const Buffer& limbs) {
  return Integer::from_bytes(Buffer{limbs.rbegin(), limbs.rend()});
}

inline Integer power_of_two(std::size_t exponent) { return Integer{1} << int(exponent); }

inline Integer power(const Integer& base, const Integer& exponent, const Integer& modulus) {
  Integer result;
  REQUIRE(BN_mod_exp(result.get(), base.get(), exponent.get(), modulus.get(), Integer::context()));
  return result;
}

inline Integer any_below(Seeded& seeded, const Integer& limit) {
  return Integer::from_bytes(seeded.bytes(size_of(limit) + 8)) % limit;
}

inline Buffer joined(Buffer first, const Buffer& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace ferrule::test
