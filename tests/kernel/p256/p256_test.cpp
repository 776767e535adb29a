#include "kernel/p256/p256.hpp"

#include "kernel/p256/base_tables.hpp"
#include "kernel/p256/reference.hpp"

namespace ferrule::test {
namespace {

namespace p256 = kernel::p256;

const Integer& n = p256_order;
const Integer& p = p256_prime;

// Among them are all the candidates for a last addition that is a doubling.
std::vector<Integer> edge_scalars() {
  std::vector<Integer> scalars{1, n - 1, Integer{1} << 255, (Integer{1} << 255) - 1};
  const auto add_both_signs = [&](const Integer& scalar) {
    scalars.push_back(scalar);
    scalars.push_back(n - scalar);
  };
  for (int digit = 1; digit < 16; digit += 2) add_both_signs(2 * digit);
  for (std::size_t signs = 0; signs < p256::table_entries; ++signs) {
    add_both_signs(comb_value(signs) * 2);
  }
  Seeded random{1};
  for (int i = 0; i < 12; ++i) {
    scalars.push_back(awkward_unit(random, n.number()));
  }
  return scalars;
}

bool verifies(const Pair& key, const Integer& digest, const Pair& signature) {
  return p256::verify(key.bytes(), digest.bytes(), signature.bytes());
}

// The signature whose check computes u1 G + u2 Q, for a sum with the given x.
bool verifies_with(const Pair& key, const Integer& u1, const Integer& u2, const Integer& x) {
  const Integer r = x % n;
  const Integer s = r * u2.inverse(n) % n;
  return verifies(key, u1 * s % n, {r, s});
}

TEST_CASE("the tables hold the multiples of the base point that they say") {
  const auto check = [](const p256::Affine& entry, const Integer& multiple) {
    const Pair expected = openssl_times_base(multiple);
    CHECK(entry.x == montgomery_form(expected.x));
    CHECK(entry.y == montgomery_form(expected.y));
  };
  int shift = 0;
  for (const p256::Table& table : p256::comb_tables) {
    for (std::size_t i = 0; i < table.size(); ++i) check(table[i], comb_value(i) << shift);
    shift += 64;
  }
  int odd = -1;
  for (const p256::Affine& entry : p256::odd_base_multiples) check(entry, odd += 2);
}

TEST_CASE("public keys and shared secrets match OpenSSL's at the edges of the recodings") {
  Seeded random{2};
  for (const Integer& scalar : edge_scalars()) {
    CAPTURE(scalar);
    Bytes64 point{};
    p256::public_key(scalar.bytes(), point);
    CHECK_EQ(to_hex(point), to_hex(openssl_times_base(scalar).bytes()));

    const Integer peer = random_below(random, n);
    Bytes32 x{};
    p256::agree(scalar.bytes(), openssl_times_base(peer).bytes(), x);
    CHECK_EQ(Integer::from_bytes(x), openssl_times_base(scalar * peer).x);
  }
}

TEST_CASE("a point whose x is zero can be multiplied") {
  Bytes32 x{};
  p256::agree(Integer{77}.bytes(), openssl_combine(0, 1, 0).bytes(), x);
  CHECK_EQ(Integer::from_bytes(x), openssl_combine(0, 77, 0).x);
}

TEST_CASE("only reduced coordinates that satisfy the equation are on the curve") {
  const Pair point = openssl_combine(0, 1, 0);
  CHECK(p256::is_on_curve(point.bytes()));
  CHECK(p256::is_on_curve(openssl_times_base(5).bytes()));
  CHECK_FALSE(p256::is_on_curve(Pair{p, point.y}.bytes()));
  CHECK_FALSE(p256::is_on_curve(Pair{0, point.y + 1}.bytes()));
  CHECK_FALSE(p256::is_on_curve(Bytes64{}));

  const Integer x =
      kernel::uint256::literal("d7325d7646cd60d80a92738ceb345f844cffaf35841022cab176f692de8de1d7");
  REQUIRE(openssl_combine(0, -1, x).y == 5);
  CHECK(p256::is_on_curve(Pair{x, 5}.bytes()));
  CHECK_FALSE(p256::is_on_curve(Pair{x, p + 5}.bytes()));
}

TEST_CASE("signatures match the standard's formula and verify, and altered ones do not") {
  Seeded random{3};
  for (const Integer& digest :
       {Integer{0}, n, n - 1, (Integer{1} << 256) - 1, random_below(random, n)}) {
    const Integer key = random_below(random, n);
    const Integer nonce = random_below(random, n);
    const Pair expected = openssl_sign(key, nonce, digest);
    Bytes64 signature{};
    REQUIRE(p256::sign(key.bytes(), nonce.bytes(), digest.bytes(), signature));
    CHECK_EQ(to_hex(signature), to_hex(expected.bytes()));

    const Pair point = openssl_times_base(key);
    CHECK(verifies(point, digest, expected));
    CHECK(verifies(point, digest, {expected.x, n - expected.y}));
    CHECK_FALSE(verifies(point, (digest + 1) % n, expected));
    CHECK_FALSE(verifies(point, digest, {expected.x + 1, expected.y}));
    CHECK_FALSE(verifies(point, digest, {expected.x, expected.y + 1}));
  }
}

TEST_CASE("signing refuses an s of zero and writes nothing") {
  const Integer key = 7;
  const Integer nonce = 11;
  const Integer digest = (n - openssl_times_base(nonce).x * key) % n;
  Bytes64 signature{};
  CHECK_FALSE(p256::sign(key.bytes(), nonce.bytes(), digest.bytes(), signature));
  CHECK(signature == Bytes64{});
}

TEST_CASE("verification refuses r and s outside [1, n - 1]") {
  // The key is chosen so that (5, 1) is a signature of the digest 9.
  const Integer over_r = Integer{5}.inverse(n);
  const Pair key = openssl_combine(over_r * -9, over_r, 5);
  CHECK(verifies(key, 9, {5, 1}));
  for (const Pair& signature :
       {Pair{n + 5, 1}, Pair{5, n + 1}, Pair{0, 1}, Pair{5, 0}, Pair{n, 1}, Pair{5, n}, Pair{}}) {
    CHECK_FALSE(verifies(key, 9, signature));
  }
}

TEST_CASE("verification reduces an x between n and p, and lets no other r wrap around") {
  const auto key_for = [](const Integer& x) { return openssl_combine(-1, 1, x); };
  CHECK(verifies_with(key_for(n + 3), 1, 1, n + 3));
  CHECK_FALSE(verifies_with(key_for(5), 1, 1, p + 5));
  CHECK_FALSE(verifies_with(key_for(5), 1, 1, (Integer{1} << 256) + 5));
}

TEST_CASE("verification survives equal and opposite points") {
  SUBCASE("u1 G = +-u2 Q") {
    Seeded random{4};
    for (const Integer& key : {Integer{1}, n - 1, random_below(random, n)}) {
      for (const Integer& u2 : {Integer{1}, n - 1, random_below(random, n)}) {
        const Integer u1 = u2 * key % n;
        const Integer x = openssl_times_base(u1 * 2).x;
        CHECK(verifies_with(openssl_times_base(key), u1, u2, x));
        CHECK_FALSE(verifies_with(openssl_times_base(key), n - u1, u2, x));
      }
    }
  }
  SUBCASE("the sum doubles, or passes through infinity, on the way") {
    const Integer u2 = 1 << 20;
    const Integer u1 = u2 + 3;
    for (const Integer& key : {Integer{1}, n - 1}) {
      CHECK(verifies_with(openssl_times_base(key), u1, u2, openssl_times_base(u1 + u2 * key).x));
    }
  }
}

TEST_CASE("verification takes scalars with long runs of ones and zeros") {
  Seeded random{5};
  for (int round = 0; round < 20; ++round) {
    const Integer key = random_below(random, n);
    const Integer u1 = awkward_residue(random, n.number());
    const Integer u2 = awkward_unit(random, n.number());
    CHECK(verifies_with(openssl_times_base(key), u1, u2, openssl_times_base(u1 + u2 * key).x));
  }
}

}  // namespace
}  // namespace ferrule::test
