#include "kernel/x25519/x25519.hpp"

#include "kernel/x25519/arithmetic.hpp"
#include "kernel/x25519/reference.hpp"

namespace ferrule::test {
namespace {

namespace x25519 = kernel::x25519;

constexpr Number prime = x25519::prime.value;

Bytes32 multiplied(const Bytes32& scalar, const Bytes32& u) {
  Bytes32 result{};
  x25519::multiply(scalar, u, result);
  return result;
}

TEST_CASE("the public key of RFC 7748, 6.1") {
  Bytes32 key{};
  x25519::multiply(hex_literal("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a"),
                   x25519::base_point, key);
  CHECK_EQ(to_hex(key), "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a");
}

TEST_CASE("X25519 matches OpenSSL, with unclamped scalars and unreduced coordinates") {
  Seeded random{1};
  for (int round = 0; round < 60; ++round) {
    const Bytes32 scalar = little_endian(awkward_number(random, prime));
    const Bytes32 u = little_endian(awkward_number(random, prime));
    CHECK_EQ(to_hex(multiplied(scalar, u)), to_hex(openssl_x25519(scalar, u)));
  }
}

TEST_CASE("a point of small order gives zero") {
  Seeded random{2};
  for (const int offset : {-1, 0, 1}) {
    const Bytes32 scalar = random_below(random, prime).bytes();
    CHECK(multiplied(scalar, little_endian((Integer{prime} + offset).number())) == Bytes32{});
  }
}

}  // namespace
}  // namespace ferrule::test
