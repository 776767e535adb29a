#include "crypto/modular/rsa_numbers.hpp"
#include "ferrule/crypto/dh.hpp"
#include "ferrule/crypto/dsa.hpp"
#include "firmware/apps/bench/modular_inputs.hpp"

namespace ferrule::test {
namespace {

using legacy::DsaParameters;
using legacy::DsaPrivateKey;
using legacy::DsaPublicKey;

struct TestGroup {
  // Without q, it is 0.
  TestGroup(const Integer& prime, const Integer& order, const Integer& generator)
      : p{prime}, q{order}, g{generator}, bytes{big_endian(p), big_endian(q), big_endian(g)} {}

  // One of the benchmark's: p and g of `size` bytes, then q.
  static TestGroup stored(Bytes all, std::size_t size) {
    const auto number = Integer::from_bytes;
    return {number(all.first(size)), number(all.subspan(2 * size)),
            number(all.subspan(size, size))};
  }
  static TestGroup small() { return stored(app::bench::dsa1024_group, 128); }
  static TestGroup large() { return stored(app::bench::dsa2048_group, 256); }
  static TestGroup safe() {
    const Integer prime;
    BN_get_rfc2409_prime_1024(prime.get());
    return {prime, 0, 2};
  }

  GroupNumbers numbers() const { return {bytes[0], bytes[1], bytes[2]}; }
  Buffer element(const Integer& exponent) const {
    return big_endian(power(g, exponent, p), size_of(p));
  }

  Integer p, q, g;
  std::array<Buffer, 3> bytes;
};

template <class Key>
Integer exponent_of(const Key& key) {
  Buffer x(key.size());
  REQUIRE_OK(key.export_to(x));
  return Integer::from_bytes(x);
}

TEST_CASE_FIXTURE(SeededRandom, "DSA works with OpenSSL's both ways, for digests of each length") {
  for (const TestGroup& group : {TestGroup::small(), TestGroup::large()}) {
    const DsaParameters parameters{group.numbers()};
    for (const std::size_t digest_size : {20U, 28U, 32U, 64U}) {
      DsaPrivateKey key;
      DsaPublicKey half;
      REQUIRE_OK(key.generate(parameters, random));
      REQUIRE_OK(half.derive(key));
      const Integer x = exponent_of(key);
      REQUIRE_EQ(buffer_of(half.bytes()), group.element(x));
      const OpensslKey other = OpensslKey::of("DSA", {{"p", group.p},
                                                      {"q", group.q},
                                                      {"g", group.g},
                                                      {"priv", x},
                                                      {"pub", Integer::from_bytes(half.bytes())}});

      Buffer digest = seeded.bytes(digest_size);
      Buffer signature(parameters.signature_size()), again(signature.size());
      Buffer der(DsaParameters::max_der_signature_size);
      REQUIRE_OK(dsa_sign(key, digest, random, signature));
      der.resize(legacy::dsa_signature_to_der(signature, der).value());
      CHECK(other.verify(digest, der));
      REQUIRE_OK(dsa_sign(key, digest, random, again));
      CHECK_NE(signature, again);

      REQUIRE_OK(legacy::dsa_signature_from_der(other.sign(digest), signature));
      INFO("signature ", to_hex(signature));
      CHECK_OK(dsa_verify(half, digest, signature));
      digest[seeded.below(20)] ^= 1;
      CHECK_EQ(dsa_verify(half, digest, signature), Status::signature_mismatch);
    }
  }
}

TEST_CASE_FIXTURE(SeededRandom, "DSA names a bad argument or signature, and writes nothing") {
  const TestGroup group = TestGroup::small();
  const DsaParameters parameters{group.numbers()};
  const DsaPrivateKey key{parameters, Buffer{7}};
  const DsaPublicKey half{parameters, group.element(7)};
  const Buffer digest(20, 9);
  Buffer signature = untouched(40);
  Random dead{dead_entropy};
  CHECK_EQ(dsa_sign(DsaPrivateKey{}, digest, random, signature), Status::key_not_set);
  CHECK_EQ(dsa_sign(key, Buffer(19), random, signature), Status::wrong_digest_size);
  CHECK_EQ(dsa_sign(key, Buffer(65), random, signature), Status::wrong_digest_size);
  CHECK_EQ(dsa_sign_deterministic(key, sha256, digest, signature), Status::wrong_digest_size);
  CHECK_EQ(dsa_sign(key, digest, random, MutableBytes{signature}.first(39)),
           Status::output_too_small);
  CHECK_EQ(dsa_sign(key, digest, dead, signature), Status::entropy_failed);
  CHECK_EQ(signature, untouched(40));

  REQUIRE_OK(dsa_sign(key, digest, random, signature));
  CHECK_OK(dsa_verify(half, digest, signature));
  CHECK_EQ(dsa_verify(DsaPublicKey{}, digest, signature), Status::key_not_set);
  CHECK_EQ(dsa_verify(half, digest, Bytes{signature}.first(39)), Status::wrong_signature_size);
  // Without the check of range, r = 1 and s = 0 or q would pass for any digest.
  const std::vector<Integer> edges{0, 1, group.q - 1, group.q};
  for (const Integer& r : edges) {
    for (const Integer& s : edges) {
      CHECK_EQ(dsa_verify(half, digest, joined(big_endian(r, 20), big_endian(s, 20))),
               Status::signature_mismatch);
    }
  }
}

TEST_CASE_FIXTURE(SeededRandom, "Generated DSA parameters follow from their seed by FIPS 186-4") {
  legacy::DsaParameterStorage storage;
  DsaParameters parameters;
  REQUIRE_OK(parameters.generate(1024, 160, random, storage));
  const auto number = Integer::from_bytes;
  const Integer p = number(parameters.numbers().p), q = number(parameters.numbers().q);
  const Integer g = number(parameters.numbers().g);
  CHECK(BN_check_prime(p.get(), nullptr, nullptr) == 1);
  CHECK(BN_check_prime(q.get(), nullptr, nullptr) == 1);
  CHECK_LT(1, g);
  CHECK_EQ(power(g, q, p), 1);

  // A.1.1.3.
  const auto hashed = [&](int offset) {
    const Integer seed = (number(Bytes{storage.seed}.first(20)) + offset) % power_of_two(160);
    return number(reference::hash("sha256", big_endian(seed, 20)));
  };
  const Integer u = hashed(0) % power_of_two(159);
  CHECK_EQ(q, power_of_two(159) + u + 1 - u % 2);
  Integer w;
  for (int j = 0; j < 4; ++j) w = w + (hashed(1 + 4 * int(storage.counter) + j) << 256 * j);
  const Integer x = w % power_of_two(1023) + power_of_two(1023);
  CHECK_EQ(p, x - (x % (q * 2) - 1));

  Random dead{dead_entropy};
  CHECK_EQ(parameters.generate(1024, 256, random, storage), Status::parameters_invalid);
  CHECK_EQ(parameters.generate(1024, 160, dead, storage), Status::entropy_failed);
}

void check_agreement(const DhParameters& parameters, const TestGroup& group, SeededRandom& source) {
  INFO(parameters.bits(), " bits");
  DhPrivateKey key;
  DhPublicKey own;
  REQUIRE_OK(key.generate(parameters, source.random));
  REQUIRE_OK(own.derive(key));
  const Integer x = exponent_of(key);
  CHECK_LT(power_of_two(8 * parameters.private_key_size() - 24), x);
  CHECK_EQ(buffer_of(own.bytes()), group.element(x));

  const Integer other = Integer::from_bytes(source.seeded.bytes(19));
  Buffer secret = untouched(parameters.size() + 2);
  REQUIRE_OK(dh(key, {parameters, group.element(other)}, MutableBytes{secret}.subspan(1)));
  CHECK_EQ(secret, joined(joined({0xa5}, group.element(x * other)), {0xa5}));
}

TEST_CASE_FIXTURE(SeededRandom, "Diffie-Hellman matches OpenSSL in its groups of RFC 7919") {
  for (const DhParameters* named : {&ffdhe2048, &ffdhe3072, &ffdhe4096, &ffdhe6144, &ffdhe8192}) {
    const std::string name = "ffdhe" + std::to_string(named->bits());
    const std::shared_ptr<EVP_PKEY_CTX> context{EVP_PKEY_CTX_new_from_name(nullptr, "DH", nullptr),
                                                EVP_PKEY_CTX_free};
    EVP_PKEY* theirs = nullptr;
    EVP_PKEY_paramgen_init(context.get());
    EVP_PKEY_CTX_set_group_name(context.get(), name.c_str());
    REQUIRE(EVP_PKEY_paramgen(context.get(), &theirs) == 1);
    const Integer p;
    BIGNUM* place = p.get();
    EVP_PKEY_get_bn_param(theirs, "p", &place);
    EVP_PKEY_free(theirs);
    check_agreement(*named, {p, 0, 2}, *this);
  }
}

TEST_CASE_FIXTURE(SeededRandom,
                  "Diffie-Hellman matches OpenSSL on given parameters, with q or not") {
  for (const TestGroup& group : {TestGroup::small(), TestGroup::large(), TestGroup::safe()}) {
    check_agreement(legacy::DhParameters{group.numbers()}, group, *this);
  }

  const TestGroup group = TestGroup::safe();
  const legacy::DhParameters parameters{group.numbers()};
  Buffer secret = untouched(128);
  REQUIRE_OK(dh({parameters, Buffer{3}}, {parameters, Buffer{2}}, secret));
  CHECK_EQ(secret, big_endian(8, 128));  // Leading zeros stay.
}

TEST_CASE("A group's keys must be in range, and a public one in the subgroup") {
  const TestGroup group = TestGroup::small(), safe = TestGroup::safe();
  const auto check_ranges = [&]<class Parameters>(const Parameters& parameters, const Integer& p,
                                                  const Integer& bound) {
    const auto status_of = [&](const Integer& x) {
      return GroupPrivateKey<Parameters>{parameters, big_endian(x, 300)}.status();
    };
    for (const Integer& x : {Integer{1}, bound - 1}) CHECK_OK(status_of(x));
    for (const Integer& x : {Integer{0}, bound, bound + 1, power_of_two(2000) + 1}) {
      CHECK_EQ(status_of(x), Status::private_key_out_of_range);
    }
    CHECK_EQ(GroupPrivateKey<Parameters>(parameters, Bytes{}).status(),
             Status::private_key_out_of_range);

    for (const Integer& y : {Integer{0}, Integer{1}, p - 1, p, p + 2, power_of_two(9000) + 2}) {
      const GroupPublicKey<Parameters> key{parameters, big_endian(y)};
      CHECK_EQ(key.status(), Status::public_key_invalid);
      CHECK(key.bytes().empty());
    }
  };
  const DsaParameters for_signing{group.numbers()};
  const DhParameters with_order = legacy::DhParameters{group.numbers()};
  const DhParameters without_order = legacy::DhParameters{safe.numbers()};
  check_ranges(for_signing, group.p, group.q);
  check_ranges(with_order, group.p, group.q);
  check_ranges(without_order, safe.p, safe.p - 1);

  const Buffer outside = big_endian(group.p - group.g);  // Of order 2q.
  CHECK_EQ(DsaPublicKey(for_signing, outside).status(), Status::public_key_invalid);
  CHECK_EQ(DhPublicKey(with_order, outside).status(), Status::public_key_invalid);
}

TEST_CASE("Diffie-Hellman names a bad argument or a trivial secret, and writes nothing") {
  const TestGroup group = TestGroup::small(), safe = TestGroup::safe();
  const legacy::DhParameters parameters{group.numbers()};
  const DhPrivateKey key{parameters, Buffer{7}};
  const DhPublicKey peer{parameters, group.element(5)};
  Buffer secret = untouched(256);
  CHECK_EQ(dh({}, peer, secret), Status::key_not_set);
  CHECK_EQ(dh(key, {}, secret), Status::key_not_set);
  CHECK_EQ(dh(key, {parameters, Buffer{1}}, secret), Status::public_key_invalid);
  CHECK_EQ(dh(key, {ffdhe2048, Buffer{4}}, secret), Status::parameters_invalid);
  CHECK_EQ(dh(key, peer, MutableBytes{secret}.first(127)), Status::output_too_small);

  // This peer's key has escaped the test of its order.
  const legacy::DhParameters unchecked{{group.bytes[0], {}, group.bytes[2]}};
  CHECK_EQ(dh(key, {unchecked, big_endian(group.p - group.g)}, secret), Status::parameters_invalid);

  const Integer order;
  BN_rshift1(order.get(), safe.p.get());
  const legacy::DhParameters safe_parameters{safe.numbers()};
  const DhPrivateKey trivial{safe_parameters, big_endian(order)};
  CHECK_EQ(dh(trivial, {safe_parameters, Buffer{4}}, secret), Status::point_of_small_order);
  CHECK_EQ(DhPublicKey{}.derive(trivial), Status::private_key_out_of_range);
  CHECK_EQ(secret, untouched(256));
}

TEST_CASE("Malformed parameters are refused, and so is every key made with them") {
  const auto [p, q, g, bytes] = TestGroup::small();
  for (const TestGroup& bad : std::vector<TestGroup>{{0, q, g},
                                                     {p + 1, q, g},
                                                     {p, q + 2, g},
                                                     {p, q * 2, g},
                                                     {p, p, g},
                                                     {p, 3, g},
                                                     {p, q, 0},
                                                     {p, q, 1},
                                                     {p, q, p - 1},
                                                     {p, q, g + p},
                                                     {p, q, g + 1},
                                                     {power_of_two(1023) - 1, 0, 2},
                                                     {power_of_two(8193) - 1, 0, 2}}) {
    const legacy::DhParameters parameters{bad.numbers()};
    CHECK_EQ(parameters.status(), Status::parameters_invalid);
    CHECK_EQ(DsaParameters{bad.numbers()}.status(), Status::parameters_invalid);
    CHECK_EQ(DhPrivateKey(parameters, Buffer{7}).status(), Status::parameters_invalid);
    CHECK_EQ(DhPublicKey(parameters, Buffer{7}).status(), Status::parameters_invalid);
  }
  CHECK_EQ(DhParameters{TestGroup::small().numbers()}.status(), Status::parameters_invalid);
  CHECK_EQ(DsaParameters{TestGroup::safe().numbers()}.status(), Status::parameters_invalid);
}

TEST_CASE_FIXTURE(SeededRandom,
                  "A group's p and q are tested for primality, or without q its p for safety") {
  const auto check = [&](const TestGroup& group) {
    const legacy::DhParameters parameters{group.numbers()};
    REQUIRE_OK(parameters.status());
    return parameters.check_primes(random);
  };
  const TestGroup sound = TestGroup::small();
  CHECK_OK(check(sound));
  CHECK_OK(check(TestGroup::safe()));
  CHECK_EQ(check({sound.p, sound.q * 65537, sound.g}), Status::parameters_invalid);
  CHECK_EQ(check({sound.p * sound.p, sound.q, power(sound.g, sound.p, sound.p * sound.p)}),
           Status::parameters_invalid);
  // Primes that are not safe: 1 and 3 modulo 4.
  CHECK_EQ(check({sound.p, 0, sound.g}), Status::parameters_invalid);
  CHECK_EQ(check({power_of_two(1279) - 1, 0, 3}), Status::parameters_invalid);
  Random dead{dead_entropy};
  CHECK_EQ(ffdhe2048.check_primes(dead), Status::entropy_failed);
}

}  // namespace
}  // namespace ferrule::test
