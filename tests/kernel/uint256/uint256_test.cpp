#include "kernel/p256/arithmetic.hpp"
#include "kernel/uint256/integer.hpp"
#include "kernel/x25519/arithmetic.hpp"

namespace ferrule::test {
namespace {

namespace uint256 = kernel::uint256;

constexpr std::array moduli{kernel::p256::prime, kernel::p256::order, kernel::x25519::prime};

TEST_CASE("modular sums, differences and Montgomery products match OpenSSL's") {
  Seeded random{1};
  for (const uint256::Modulus& modulus : moduli) {
    for (int round = 0; round < 500; ++round) {
      const Number a = awkward_residue(random, modulus.value);
      const Number b = awkward_residue(random, modulus.value);
      const Number any = awkward_number(random, modulus.value);
      Number result{};
      uint256::add(result, a, b, modulus);
      CHECK_EQ(Integer{result}, (Integer{a} + b) % modulus.value);
      uint256::subtract(result, a, b, modulus);
      CHECK_EQ(Integer{result}, (Integer{a} - b) % modulus.value);
      uint256::montgomery_multiply(result, any, b, modulus);
      CHECK_LT(Integer{result}, Integer{modulus.value});
      CHECK_EQ((Integer{result} << 256) % modulus.value, Integer{any} * b % modulus.value);
    }
  }
}

TEST_CASE("division matches OpenSSL's, and dividing by zero gives zero") {
  Seeded random{2};
  for (const uint256::Modulus& modulus : moduli) {
    for (int round = 0; round < 500; ++round) {
      const Number numerator = awkward_number(random, modulus.value);
      const Integer denominator = round == 0    ? Integer{0}
                                  : round < 255 ? Integer{1} << (round - 1)
                                                : Integer{awkward_residue(random, modulus.value)};
      Number quotient{};
      uint256::divide(quotient, numerator, denominator.number(), modulus);
      const Integer inverse = denominator == 0 ? Integer{0} : denominator.inverse(modulus.value);
      CHECK_EQ(Integer{quotient}, inverse * numerator % modulus.value);
    }
  }
}

}  // namespace
}  // namespace ferrule::test
