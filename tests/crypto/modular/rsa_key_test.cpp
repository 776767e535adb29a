#include "crypto/modular/rsa_numbers.hpp"
#include "ferrule/crypto/rsa_signing.hpp"
#include "firmware/apps/bench/modular_inputs.hpp"

namespace ferrule::test {
namespace {

void check_holds(const RsaPrivateKey& key, const RsaNumbers& expected) {
  REQUIRE_OK(key.status());
  const RsaComponents held = key.components().value();
  std::size_t index = 0;
  for (const Bytes number : {held.modulus, held.public_exponent, held.private_exponent, held.prime1,
                             held.prime2, held.exponent1, held.exponent2, held.coefficient}) {
    INFO("number ", index);
    CHECK_EQ(Integer::from_bytes(number), expected[RsaNumbers::Index(index++)]);
  }
}

TEST_CASE("An RSA key's missing numbers are worked out, and leading zeros do no harm") {
  for (const RsaNumbers& full : {RsaNumbers::seeded(513, 512), RsaNumbers::seeded(700, 340, 3)}) {
    for (const std::size_t given : {8U, 5U, 3U}) {
      INFO(given, " numbers");
      RsaNumbers part = full;
      for (std::size_t i = 0; i < 8; ++i) {
        part.bytes[i] = i < given ? joined({0, 0}, full.bytes[i]) : Buffer{};
      }
      check_holds(legacy::RsaPrivateKey{part.components()}, full);
    }
  }
}

TEST_CASE("An RSA key with any one wrong number is refused, and the old key is gone") {
  const RsaNumbers sound = RsaNumbers::stored(app::bench::rsa1024_key);
  legacy::RsaPrivateKey key;
  const auto check_refused = [&](RsaNumbers::Index index, const Integer& value) {
    INFO("number ", int(index), " is ", value);
    RsaNumbers numbers = sound;
    numbers.bytes[index] = joined({0}, big_endian(value));
    REQUIRE_OK(key.set(sound.components()));
    CHECK_EQ(key.set(numbers.components()), Status::private_key_invalid);
    CHECK_EQ(key.components().status(), Status::private_key_invalid);
    CHECK(key.public_key().modulus().empty());
  };
  using enum RsaNumbers::Index;
  for (const auto index : {n, e, d, p, q, dp, dq, coefficient})
    check_refused(index, sound[index] + 2);
  for (const auto index : {d, p, q, dp, dq, coefficient}) {
    for (const Integer& value : {Integer{0}, Integer{1}, power_of_two(5000) + sound[index]}) {
      check_refused(index, value);
    }
  }
  // These are right modulo their primes, but out of range.
  check_refused(d, sound[d] + (sound[p] - 1) * (sound[q] - 1) * 2);
  check_refused(dp, sound[dp] + sound[p] - 1);
  check_refused(coefficient, sound[coefficient] + sound[p]);

  const auto& bytes = sound.bytes;
  const Buffer one{1}, wrong = big_endian(sound[d] + 2), square = big_endian(sound[p] * sound[p]);
  const Buffer square_d = big_endian(sound[e].inverse(sound[p] - 1));
  for (const RsaComponents& numbers :
       std::vector<RsaComponents>{{bytes[n], bytes[e]},
                                  {bytes[n], bytes[e], wrong},
                                  {bytes[n], bytes[e], bytes[d], bytes[p]},
                                  {bytes[n], bytes[e], bytes[d], bytes[n], one},
                                  {square, bytes[e], square_d, bytes[p], bytes[p]}}) {
    CHECK_EQ(key.set(numbers), Status::private_key_invalid);
  }
}

TEST_CASE("A private key's public half is checked, and only the legacy type takes a short one") {
  const RsaNumbers numbers = RsaNumbers::stored(app::bench::rsa1024_key);
  CHECK_EQ(RsaPrivateKey{numbers.components()}.status(), Status::rsa_key_too_short);
  CHECK_EQ(RsaPrivateKey{RsaComponents{}}.status(), Status::rsa_key_too_short);
  const Buffer too_long(513, 0xff), even(256, 0xfe);
  CHECK_EQ(RsaPrivateKey({too_long, numbers.bytes[1]}, Route{}).status(), Status::rsa_key_too_long);
  CHECK_EQ(RsaPrivateKey({even, numbers.bytes[1]}, Route{}).status(), Status::rsa_modulus_even);

  legacy::RsaPrivateKey key;
  CHECK_EQ(key.set({numbers.bytes[0], even}), Status::rsa_exponent_invalid);
  REQUIRE_OK(key.set(numbers.components()));
  CHECK_EQ(key.set(key.components().value()), Status::buffers_overlap);
  key.clear();
  CHECK_EQ(key.status(), Status::key_not_set);
}

TEST_CASE_FIXTURE(SeededRandom, "Generated RSA keys pass OpenSSL's check and FIPS 186-5's bounds") {
  for (const std::size_t bits : {1024U, 1040U, 2048U}) {
    INFO(bits, " bits");
    legacy::RsaPrivateKey key;
    REQUIRE_OK(key.generate(bits, random));
    CHECK_EQ(key.bits(), bits);
    const RsaComponents made = key.components().value();
    CHECK(openssl_key(made).is_valid());

    const Integer p = Integer::from_bytes(made.prime1), q = Integer::from_bytes(made.prime2);
    const Integer d = Integer::from_bytes(made.private_exponent);
    Integer common;
    BN_gcd(common.get(), (p - 1).get(), (q - 1).get(), Integer::context());
    CHECK_EQ(Integer::from_bytes(made.public_exponent), 65537);
    CHECK_LT(power_of_two(bits - 1), p < q ? p * p : q * q);
    CHECK_LT(power_of_two(bits / 2 - 100), p < q ? q - p : p - q);
    CHECK_LT(power_of_two(bits / 2), d);
    CHECK_LT(d * common, (p - 1) * (q - 1));
  }
}

TEST_CASE_FIXTURE(SeededRandom, "RSA key generation names a bad size or a dead entropy source") {
  RsaPrivateKey key;
  CHECK_EQ(key.generate(2032, random), Status::rsa_key_too_short);
  CHECK_EQ(legacy::RsaPrivateKey{}.generate(1008, random), Status::rsa_key_too_short);
  CHECK_EQ(key.generate(4112, random), Status::rsa_key_too_long);
  CHECK_EQ(key.generate(2056, random), Status::wrong_key_size);
  Random dead{dead_entropy};
  CHECK_EQ(key.generate(2048, dead), Status::entropy_failed);
  CHECK_EQ(key.components().status(), Status::entropy_failed);
}

}  // namespace
}  // namespace ferrule::test
