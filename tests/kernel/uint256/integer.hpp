// OpenSSL's big numbers as values, and operands that stress carries.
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

// Any 256-bit number, mostly near the modulus or made of limbs that are near 0, 2^31 or 2^32.
inline Number awkward_number(Seeded& random, const Number& modulus) {
  const int nudge = static_cast<int>(random.below(81)) - 40;
  const std::size_t kind = random.below(8);
  if (kind == 0) {
    const int multiple = static_cast<int>(random.below(3));
    return ((Integer{modulus} * multiple + nudge) % (Integer{1} << 256)).number();
  }
  Number number{};
  for (std::size_t i = 0; i < number.size(); ++i) {
    const auto any = static_cast<std::uint32_t>(random.next());
    const std::array<std::uint32_t, 12> limbs{0,   0,   1,          2,          ~0U,        ~0U,
                                              ~0U, ~1U, 0x7fffffff, 0x80000000, modulus[i], any};
    number[i] = kind == 1 ? any : limbs[random.below(limbs.size())];
  }
  return number;
}

inline Number awkward_residue(Seeded& random, const Number& modulus) {
  return (Integer{awkward_number(random, modulus)} % modulus).number();
}

// The same, but never zero.
inline Integer awkward_unit(Seeded& random, const Number& modulus) {
  const Integer residue = awkward_residue(random, modulus);
  return residue == 0 ? Integer{1} : residue;
}

// Two residues; half the time it is their product, not the second, that is awkward once it
// is divided by 2^shift.
inline std::array<Number, 2> awkward_factors(Seeded& random, const Number& modulus, int shift) {
  const Integer first = awkward_unit(random, modulus);
  Integer second = awkward_residue(random, modulus);
  if (random.below(2) == 0) second = (second << shift) * first.inverse(modulus) % modulus;
  return {first.number(), second.number()};
}

}  // namespace ferrule::test
