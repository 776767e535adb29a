// The guest makes each key. OpenSSL confirms it, and works out the secrets that follow from it.
#include "kernel/edwards/reference.hpp"
#include "kernel/weierstrass/reference.hpp"
#include "stack/derivations.hpp"
#include "stack/limits.hpp"
#include "support/reference.hpp"

namespace ferrule::test {
namespace {

void add_point(Secrets& secrets, const ReferenceCurve& curve, const Buffer& point) {
  secrets.add_residue("the shared x", curve.first_of(point), curve.p);
  secrets.add_residue("the shared y", curve.second_of(point), curve.p);
}

void add_ecdsa_nonces(Secrets& secrets, const Record& record, const ReferenceCurve& curve,
                      const Integer& key, const Integer& digest) {
  for (const Buffer& signature : record.all("signature")) {
    const Integer r = curve.first_of(signature), s = curve.second_of(signature);
    const Integer nonce = (digest + r * key) * s.inverse(curve.n) % curve.n;
    REQUIRE_EQ(curve.sign(key, nonce, digest), signature);
    secrets.add_residue("the nonce", nonce, curve.n);
    secrets.add_residue("the nonce's opposite", 0 - nonce, curve.n);
    secrets.add_residue("the nonce's inverse", nonce.inverse(curve.n), curve.n);
    secrets.add_residue("r times the key", r * key, curve.n);
    secrets.add_residue("s times the nonce", s * nonce, curve.n);
  }
}

// The peer's long-term and ephemeral keys are one.
void add_sm2_secrets(Secrets& secrets, const Record& record, const ReferenceCurve& curve,
                     const Integer& key, const Buffer& peer) {
  const Buffer signature = record.first("signature");
  const Integer r = curve.first_of(signature), s = curve.second_of(signature);
  secrets.add_residue("the nonce", s + (s + r) * key, curve.n);
  secrets.add_residue("1 / (1 + key)", (key + 1).inverse(curve.n), curve.n);
  const Buffer c1 = buffer_of(Bytes{record.first("ciphertext")}.subspan(1, 64));
  add_point(secrets, curve, curve.combine(0, key, c1));
  const Integer ephemeral = Integer::from_bytes(record.all("draw").back());
  add_point(secrets, curve, curve.sm2_agree(key, ephemeral, peer, peer));
}

void check_weierstrass(Device& device, const std::string& name, const char* openssl_name) {
  INFO(name);
  const ReferenceCurve curve{openssl_name};
  Seeded seeded{1};
  const Buffer peer = curve.times_generator(curve.any_scalar(seeded)), digest = seeded.bytes(32);
  device.start(name);
  REQUIRE_OK(device.run(name, {joined({4}, peer), digest}));

  Secrets secrets;
  const Integer key = Integer::from_bytes(device.first("key"));
  const Buffer shared = curve.combine(0, key, peer);
  REQUIRE_EQ(device.first("shared secret"), curve.number(curve.first_of(shared)));
  secrets.add_filed("the key", device.first("key"));
  secrets.add_residue("the key", key, curve.n);
  secrets.add("the key's opposite", curve.n - key);
  add_point(secrets, curve, shared);
  if (name == "sm2") {
    add_sm2_secrets(secrets, device, curve, key, peer);
  } else {
    add_ecdsa_nonces(secrets, device, curve, key, Integer::from_bytes(digest));
  }
  check_device(device, secrets);
}

TEST_CASE("The NIST curves keep to their stack and leave no key, nonce or shared secret") {
  Device device;
  check_weierstrass(device, "p256", "prime256v1");
  check_weierstrass(device, "p384", "secp384r1");
  check_weierstrass(device, "p521", "secp521r1");
}

TEST_CASE("PSA's calls on P-256 keep to their stack and leave no key, nonce or shared secret") {
  Device device;
  check_weierstrass(device, "psa-p256", "prime256v1");
}

TEST_CASE("Brainpool and SM2 keep to their stack and leave no key, nonce or shared secret") {
  Device device;
  check_weierstrass(device, "brainpool256", "brainpoolP256r1");
  check_weierstrass(device, "brainpool384", "brainpoolP384r1");
  check_weierstrass(device, "brainpool512", "brainpoolP512r1");
  check_weierstrass(device, "sm2", "SM2");
}

void check_montgomery(const std::string& name, int type, std::size_t size) {
  const Buffer peer = OpensslRawKey{type, Seeded{1}.bytes(size)}.public_key();
  Device device;
  device.start(name);
  REQUIRE_OK(device.run(name, {peer}));
  REQUIRE_EQ(device.first("shared secret"), OpensslRawKey{type, device.first("key")}.agree(peer));
  Secrets secrets;
  secrets.add_filed("the key", device.first("key"));
  check_device(device, secrets);
}

TEST_CASE("X25519 and X448 keep to their stack and leave no key or shared secret") {
  check_montgomery("x25519", EVP_PKEY_X25519, 32);
  check_montgomery("x448", EVP_PKEY_X448, 56);
}

// RFC 8032, 5.1.6 and 5.2.6.
void check_edwards(const std::string& name, const EdwardsCurve& curve) {
  const Buffer message = Seeded{1}.bytes(300);
  Device device;
  device.start(name);
  REQUIRE_OK(device.run(name, {message}));
  const Buffer seed = device.first("key"), signature = device.first("signature");
  REQUIRE_EQ(signature, OpensslRawKey{curve.openssl_type, seed}.sign(message));

  const bool is_448 = curve.size == 57;
  const Buffer domain = is_448 ? joined(buffer_of(bytes_of("SigEd448")), {0, 0}) : Buffer{};
  const auto hash = [&](const Buffer& input) {
    return is_448 ? shake("SHAKE256", input, 114) : reference::hash("SHA512", input);
  };
  const Buffer expanded = hash(seed);
  const Buffer nonce_hash =
      hash(concatenated({domain, buffer_of(Bytes{expanded}.last(curve.size)), message}));
  const Integer nonce = from_little_endian(nonce_hash) % curve.order;
  REQUIRE_EQ(curve.encode(curve.multiply(nonce, curve.base)),
             buffer_of(Bytes{signature}.first(curve.size)));

  Secrets secrets;
  secrets.add_filed("the key", seed);
  secrets.add("the scalar and the prefix", expanded);
  secrets.add("the nonce's hash", nonce_hash);
  secrets.add_residue("the nonce", nonce, curve.order);
  secrets.add_residue("the challenge times the scalar",
                      from_little_endian(Bytes{signature}.last(curve.size)) - nonce, curve.order);
  check_device(device, secrets);
}

TEST_CASE("Ed25519 and Ed448 keep to their stack and leave no key or nonce") {
  check_edwards("ed25519", edwards_curve(Ed25519{}));
  check_edwards("ed448", edwards_curve(Ed448{}));
}

}  // namespace
}  // namespace ferrule::test
