#include "kernel/kernel_checks.hpp"
#include "kernel/x25519/arithmetic.hpp"
#include "kernel/x25519/reference.hpp"

namespace ferrule::test {
namespace {

namespace x25519 = kernel::x25519;

constexpr Number prime = x25519::prime.value;
constexpr std::string_view multiply =
    "_ZN7ferrule6kernel6x255198multiplyESt4spanIKhLj32EES4_S2_IhLj32EE";

TEST_CASE("Thumb-2 products and squares match OpenSSL's, and leave room for the ladder's sums") {
  const Integer tight = (Integer{1} << 255) + (Integer{1} << 230);
  Seeded random{1};
  Rig rig;
  const auto check = [&](Range output, const Integer& expected) {
    const Integer result = rig.get_object<Number>(output);
    CHECK_EQ(result % prime, expected % prime);
    CHECK_LT(result, tight);
  };
  for (int round = 0; round < 2000; ++round) {
    rig.reset();
    const auto [a, b] =
        round % 4 == 0 ? awkward_factors(random, prime, 0)
                       : std::array{awkward_number(random, prime), awkward_number(random, prime)};
    const Range left = rig.put_object(a);
    const Range right = rig.put_object(b);
    rig.call("ferrule_25519_multiply", {left, left, right});
    check(left, Integer{a} * b);
    rig.call("ferrule_25519_square", {right, right});
    check(right, Integer{b} * b);
  }
}

TEST_CASE("the Thumb-2 ladder matches the portable one") {
  Seeded random{2};
  Rig rig;
  for (int round = 0; round < 12; ++round) {
    rig.reset();
    Number scalar = awkward_residue(random, prime);
    scalar[0] &= ~1U;
    const Number u = awkward_residue(random, prime);
    x25519::Projective expected{};
    x25519::ferrule_25519_ladder(expected, scalar, u);
    const Range output = rig.reserve(sizeof expected);
    rig.call("ferrule_25519_ladder", {output, rig.put_object(scalar), rig.put_object(u)});
    const auto result = rig.get_object<x25519::Projective>(output);
    CHECK_EQ(Integer{result.x} % prime, Integer{expected.x} % prime);
    CHECK_EQ(Integer{result.z} % prime, Integer{expected.z} % prime);
  }
}

// A sum overflows only when a product lands just above 2^255, which random inputs never cause.
// Points of small order keep all the ladder's values near multiples of the prime.
TEST_CASE("X25519 on the Cortex-M4 matches OpenSSL near zero and the prime, at odd addresses") {
  Seeded random{3};
  Rig rig;
  for (const Integer& centre : {Integer{1}, Integer{prime}, (Integer{1} << 256) - 2}) {
    for (const int offset : {-1, 0, 1}) {
      rig.reset();
      const Bytes32 scalar = little_endian(awkward_number(random, prime));
      const Bytes32 u = little_endian((centre + offset).number());
      const Range output = rig.reserve(32, 3);
      rig.call(multiply, {rig.put(scalar, 1), rig.put(u, 2), output});
      CHECK_EQ(rig.get(output), buffer_of(openssl_x25519(scalar, u)));
    }
  }
}

TEST_CASE("X25519's trace and stack residue do not depend on its inputs") {
  check_secrets_stay_hidden([](Rig& rig, const SecretSource& secret) {
    return rig.trace(multiply, {rig.put(secret(32)), rig.put(secret(32)), rig.reserve(32)});
  });
}

}  // namespace
}  // namespace ferrule::test
