// OpenSSL's big numbers as values.
#pragma once

#include <openssl/bn.h>

#include <memory>

#include "kernel/uint256/uint256.hpp"
#include "support/testing.hpp"

namespace ferrule::test {

using kernel::uint256::Number;
using Bytes32 = std::array<std::uint8_t, 32>;

class Integer {
 public:
  Integer(int value = 0) {
    BN_set_word(get(), static_cast<BN_ULONG>(value < 0 ? -value : value));
    BN_set_negative(get(), value < 0);
  }
  Integer(const Number& number) {
    BN_lebin2bn(reinterpret_cast<const std::uint8_t*>(number.data()), sizeof number, get());
  }
  static Integer from_bytes(Bytes big_endian) {
    return make([&](BIGNUM* to) { BN_bin2bn(big_endian.data(), int(big_endian.size()), to); });
  }

  BIGNUM* get() const { return value_.get(); }
  static BN_CTX* context() {
    static const std::unique_ptr<BN_CTX, decltype(&BN_CTX_free)> shared{BN_CTX_new(), BN_CTX_free};
    return shared.get();
  }

  Bytes32 bytes() const {
    Bytes32 big_endian{};
    REQUIRE(BN_bn2binpad(get(), big_endian.data(), 32) == 32);
    return big_endian;
  }
  Number number() const {
    Number limbs{};
    REQUIRE(BN_bn2lebinpad(get(), reinterpret_cast<std::uint8_t*>(limbs.data()), 32) == 32);
    return limbs;
  }

  friend Integer operator+(const Integer& left, const Integer& right) {
    return make([&](BIGNUM* to) { BN_add(to, left.get(), right.get()); });
  }
  friend Integer operator-(const Integer& left, const Integer& right) {
    return make([&](BIGNUM* to) { BN_sub(to, left.get(), right.get()); });
  }
  friend Integer operator*(const Integer& left, const Integer& right) {
    return make([&](BIGNUM* to) { BN_mul(to, left.get(), right.get(), context()); });
  }
  // Never negative.
  friend Integer operator%(const Integer& left, const Integer& right) {
    return make([&](BIGNUM* to) { BN_nnmod(to, left.get(), right.get(), context()); });
  }
  Integer operator<<(int bits) const {
    return make([&](BIGNUM* to) { BN_lshift(to, get(), bits); });
  }
  Integer inverse(const Integer& modulus) const {
    return make([&](BIGNUM* to) { REQUIRE(BN_mod_inverse(to, get(), modulus.get(), context())); });
  }
  friend bool operator==(const Integer& left, const Integer& right) {
    return BN_cmp(left.get(), right.get()) == 0;
  }
  friend bool operator<(const Integer& left, const Integer& right) {
    return BN_cmp(left.get(), right.get()) < 0;
  }
  friend std::ostream& operator<<(std::ostream& stream, const Integer& integer) {
    char* digits = BN_bn2hex(integer.get());
    stream << digits;
    OPENSSL_free(digits);
    return stream;
  }

 private:
  template <class Compute>
  static Integer make(Compute compute) {
    Integer result;
    compute(result.get());
    return result;
  }

  std::shared_ptr<BIGNUM> value_{BN_new(), BN_free};
};

inline Integer random_below(Seeded& random, const Integer& limit) {
  return Integer::from_bytes(random.bytes(40)) % limit;
}

}  // namespace ferrule::test
