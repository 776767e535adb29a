#include "crypto/public_key/openssl_key.hpp"
#include "ferrule/crypto/ecdh.hpp"
#include "ferrule/crypto/x25519.hpp"

namespace ferrule::test {
namespace {

template <class Key>
Buffer exported(const Key& key, std::size_t size) {
  Buffer secret(size);
  REQUIRE_OK(key.export_to(secret));
  return secret;
}

TEST_CASE_TEMPLATE("Generated keys and ECDH secrets match OpenSSL", Curve, FERRULE_ECDSA_CURVES) {
  const ReferenceCurve curve = reference_for(Curve{});
  Seeded seeded{1};
  Random random{seeded.entropy()};
  Buffer previous;
  for (int trial = 0; trial < 4; ++trial) {
    EcPrivateKey<Curve> key;
    REQUIRE_OK(key.generate(random));
    const Buffer scalar = exported(key, curve.size);
    CHECK_NE(scalar, previous);
    previous = scalar;
    const OpensslKey same = OpensslKey::ec(curve, Integer::from_bytes(scalar));
    EcPublicKey<Curve> derived;
    REQUIRE_OK(derived.derive(key));
    CHECK_EQ(buffer_of(derived.bytes()), same.public_key());

    const OpensslKey peer = OpensslKey::ec(curve, curve.any_scalar(seeded));
    Buffer secret = untouched(curve.size + 1);
    REQUIRE_OK(ecdh(key, EcPublicKey<Curve>{peer.public_key()}, secret));
    CHECK_EQ(secret, joined(peer.agree(same), untouched(1)));
  }
}

TEST_CASE_TEMPLATE("Extreme private keys work, and a secret keeps its zeros", Curve, P256, P384,
                   P521) {
  const ReferenceCurve curve = reference_for(Curve{});
  const Buffer point = curve.point_from(0);
  const EcPublicKey<Curve> peer{joined({4}, point)};
  for (const Integer& scalar : {Integer{1}, Integer{2}, curve.n - 1, curve.n - 6, curve.n - 38}) {
    Buffer secret(curve.size);
    REQUIRE_OK(ecdh(EcPrivateKey<Curve>{curve.number(scalar)}, peer, secret));
    CHECK_EQ(secret, curve.number(curve.first_of(curve.combine(0, scalar, point))));
  }
}

TEST_CASE_TEMPLATE("A bad private key is named, and replaces the old one", Curve, P256, P521,
                   Sm2Curve) {
  const ReferenceCurve curve = reference_for(Curve{});
  const std::pair<Buffer, Status> cases[] = {
      {curve.number(0), Status::private_key_out_of_range},
      {curve.number(curve.n), Status::private_key_out_of_range},
      {Buffer(curve.size, 0xff), Status::private_key_out_of_range},
      {Buffer(curve.size - 1, 1), Status::wrong_key_size},
      {big_endian(1, curve.size + 1), Status::wrong_key_size},
      {{}, Status::wrong_key_size}};
  for (const auto& bad : cases) {
    EcPrivateKey<Curve> key{curve.number(1)};
    CHECK_EQ(key.set(bad.first), bad.second);
    EcPublicKey<Curve> derived;
    CHECK_EQ(derived.derive(key), bad.second);
    CHECK(derived.bytes().empty());
  }
}

TEST_CASE_TEMPLATE("A bad public key is named, and gives no secret", Curve, P256, P521,
                   BrainpoolP384r1, Sm2Curve) {
  const ReferenceCurve curve = reference_for(Curve{});
  const Buffer point = curve.point_from(1);
  const Integer x = curve.first_of(point);
  const Integer y = curve.second_of(point);
  const std::pair<Buffer, Status> cases[] = {
      {joined({4}, curve.pair(x, y + 1)), Status::point_not_on_curve},
      {joined({4}, curve.pair(x + curve.p, y)), Status::point_not_on_curve},
      {joined({4}, curve.pair(0, 0)), Status::point_not_on_curve},
      {joined({2}, curve.number(x)), Status::unsupported_point_format},
      {joined({6}, point), Status::unsupported_point_format},
      {{0}, Status::unsupported_point_format},
      {joined({4}, curve.number(x)), Status::wrong_key_size},
      {joined(joined({4}, point), {0}), Status::wrong_key_size},
      {{}, Status::wrong_key_size}};
  const EcPrivateKey<Curve> key{curve.number(1)};
  for (const auto& bad : cases) {
    EcPublicKey<Curve> peer{joined({4}, point)};
    REQUIRE_OK(peer.status());
    CHECK_EQ(peer.set(bad.first), bad.second);
    CHECK(peer.bytes().empty());
    Buffer secret = untouched(curve.size);
    CHECK_EQ(ecdh(key, peer, secret), bad.second);
    CHECK_EQ(secret, untouched(curve.size));
  }
}

TEST_CASE("Short outputs and empty keys are named, and nothing is written") {
  EcPrivateKey<P256> key{Buffer(32, 1)};
  const X25519PrivateKey montgomery{Buffer(32, 1)};
  EcPublicKey<P256> peer;
  Buffer output = untouched(64);
  const MutableBytes too_short = MutableBytes{output}.first(31);

  CHECK_EQ(ecdh(key, peer, output), Status::key_not_set);
  REQUIRE_OK(peer.derive(key));
  CHECK_EQ(ecdh(key, peer, too_short), Status::output_too_small);
  CHECK_EQ(key.export_to(too_short), Status::output_too_small);
  CHECK_EQ(EcPublicKeyDerivation<P256>(key, output).poll(), Status::output_too_small);
  CHECK_EQ(x25519_public_key(montgomery, too_short), Status::output_too_small);
  CHECK_EQ(x25519(montgomery, Buffer(32, 9), too_short), Status::output_too_small);
  CHECK_EQ(x25519(montgomery, Buffer(33, 9), output), Status::wrong_key_size);
  CHECK_EQ(x25519(X25519PrivateKey{Buffer(31, 1)}, Buffer(32, 9), output), Status::wrong_key_size);
  CHECK_EQ(x25519_public_key(X25519PrivateKey{}, output), Status::key_not_set);
  key.clear();
  CHECK_EQ(ecdh(key, peer, output), Status::key_not_set);
  CHECK_EQ(key.export_to(output), Status::key_not_set);
  CHECK_EQ(output, untouched(64));
}

TEST_CASE("Without entropy no key is generated, and the old one is gone") {
  Random random{dead_entropy};
  EcPrivateKey<P256> key{Buffer(32, 1)};
  X25519PrivateKey montgomery{Buffer(32, 1)};
  CHECK_EQ(key.generate(random), Status::entropy_failed);
  CHECK_EQ(montgomery.generate(random), Status::entropy_failed);
  CHECK_EQ(key.status(), Status::entropy_failed);
  CHECK_EQ(montgomery.status(), Status::entropy_failed);
}

TEST_CASE("X25519 matches OpenSSL, with the secret written over the peer's key") {
  Seeded seeded{2};
  Random random{seeded.entropy()};
  for (int trial = 0; trial < 4; ++trial) {
    X25519PrivateKey key;
    REQUIRE_OK(key.generate(random));
    const OpensslKey same = OpensslKey::x25519(exported(key, x25519_size));
    Buffer public_key(x25519_size);
    REQUIRE_OK(x25519_public_key(key, public_key));
    CHECK_EQ(public_key, same.public_key());

    const OpensslKey peer = OpensslKey::x25519(seeded.bytes(x25519_size));
    Buffer shared = peer.public_key();
    REQUIRE_OK(x25519(key, shared, shared));
    CHECK_EQ(shared, peer.agree(same));
  }
}

TEST_CASE("X25519 refuses points of small order, in any encoding") {
  const Integer p = power_of_two(255) - 19;
  const Integer order_eight =
      from_limbs(from_hex("e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800"));
  const X25519PrivateKey key{Buffer(32, 0x42)};
  for (const Integer& u : {Integer{0}, Integer{1}, order_eight, p - 1, p, p + 1, p + 19}) {
    Buffer secret = untouched(32);
    CHECK_EQ(x25519(key, limbs_of(u, 8), secret), Status::point_of_small_order);
    CHECK_EQ(secret, untouched(32));
  }
}

}  // namespace
}  // namespace ferrule::test
