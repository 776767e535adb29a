#include "ferrule/crypto/ml_kem.hpp"

#include "crypto/lattice/inputs.hpp"
#include "support/reference.hpp"

namespace ferrule::test {
namespace {

TEST_CASE_TEMPLATE("ML-KEM matches OpenSSL, in rejections too", Set, MlKem512, MlKem768,
                   MlKem1024) {
  if (!has_new_openssl()) return;
  Seeded seeded{Set::public_key_size};
  Random random{seeded.entropy()};
  for (int trial = 0; trial < 8; ++trial) {
    MlKemPrivateKey<Set> key, imported;
    REQUIRE_OK(key.generate(random));
    const NewOpensslKey same = NewOpensslKey::from_seed<Set>(key.seed());
    CHECK_EQ(buffer_of(key.expanded()), same.expanded);
    CHECK_EQ(buffer_of(key.public_key().bytes()), same.public_key);
    REQUIRE_OK(imported.set_expanded(Misaligned{seeded, same.expanded}.bytes()));

    Misaligned encoded{seeded, same.public_key}, sent{seeded, Buffer(Set::ciphertext_size)};
    Misaligned secret{seeded, Buffer(32)};
    const MlKemPublicKey<Set> peer{encoded.bytes()};
    const Buffer message = seeded.bytes(32);
    const detail::KnownRandomness randomness{FixedBytes<32>{message}};
    REQUIRE_OK(MlKemEncapsulation<Set>{peer, randomness, sent.bytes(), secret.bytes()}.wait());
    const NewOpensslKey::Encapsulated expected = same.encapsulate(message);
    CHECK_EQ(sent.contents(), expected.ciphertext);
    CHECK_EQ(secret.contents(), expected.secret);

    const Buffer altered = with_bit_flipped(sent.bytes(), seeded.below(8 * Set::ciphertext_size));
    REQUIRE_OK(ml_kem_encapsulate(peer, random, sent.bytes(), secret.bytes()));
    CHECK_EQ(secret.contents(), same.decapsulate(sent.bytes()));
    for (const Buffer& ciphertext : {sent.contents(), altered}) {
      REQUIRE_OK(
          ml_kem_decapsulate(imported, Misaligned{seeded, ciphertext}.bytes(), secret.bytes()));
      CHECK_EQ(secret.contents(), same.decapsulate(ciphertext));
    }
  }
}

// A comparison that stopped short would give the real secret: the lowest bit of a coefficient
// hardly ever changes what is decrypted.
TEST_CASE_TEMPLATE("ML-KEM notices a change in each part of a ciphertext", Set, MlKem512, MlKem768,
                   MlKem1024) {
  Seeded seeded{1};
  Random random{seeded.entropy()};
  MlKemPrivateKey<Set> key;
  REQUIRE_OK(key.generate(random));
  Buffer ciphertext(Set::ciphertext_size), sent(32), received(32);
  REQUIRE_OK(ml_kem_encapsulate(key.public_key(), random, ciphertext, sent));

  const MlKemParameters& set = Set::parameters;
  for (std::size_t part = 0; part <= set.k; ++part) {
    const std::size_t bits = part == set.k ? set.dv : set.du;
    for (const std::size_t coefficient : {0U, 255U}) {
      const Buffer altered = with_bit_flipped(ciphertext, 256 * set.du * part + bits * coefficient);
      REQUIRE_OK(ml_kem_decapsulate(key, altered, received));
      // FIPS 203, algorithm 18, line 7.
      const Buffer z = buffer_of(key.seed().last(32));
      CHECK_EQ(received, reference::hash("SHAKE256", joined(z, altered)));
    }
  }
  REQUIRE_OK(ml_kem_decapsulate(key, ciphertext, ciphertext));
  CHECK_EQ(buffer_of(Bytes{ciphertext}.first(32)), sent);
}

Buffer with_coefficient(Bytes encoded, std::size_t index, std::size_t value) {
  Buffer changed = buffer_of(encoded);
  for (std::size_t bit = 0, at = 12 * index; bit < 12; ++bit, ++at) {
    if ((changed[at / 8] >> at % 8 & 1) != (value >> bit & 1)) {
      changed = with_bit_flipped(changed, at);
    }
  }
  return changed;
}

TEST_CASE_TEMPLATE("An ML-KEM public key is reduced, to its last coefficient", Set, MlKem512,
                   MlKem768, MlKem1024) {
  const Buffer zeros(Set::public_key_size);
  const std::size_t last = 256 * Set::parameters.k - 1;
  for (const std::size_t index : {std::size_t{0}, std::size_t{1}, last - 1, last}) {
    CHECK_OK(MlKemPublicKey<Set>{with_coefficient(zeros, index, 3328)}.status());
    for (const std::size_t value : {3329U, 4095U}) {
      CHECK_EQ(MlKemPublicKey<Set>{with_coefficient(zeros, index, value)}.status(),
               Status::public_key_invalid);
    }
  }
  CHECK_OK(MlKemPublicKey<Set>{with_coefficient(zeros, last + 1, 4095)}.status());  // That is rho.
}

struct KemPair {
  KemPair() { REQUIRE_OK(key.generate(random)); }

  Seeded seeded{2};
  Random random{seeded.entropy()};
  MlKemPrivateKey<MlKem768> key;
  Buffer ciphertext = untouched(MlKem768::ciphertext_size), secret = untouched(32);
};

TEST_CASE_FIXTURE(KemPair, "A damaged ML-KEM private key is named, and replaces the old one") {
  constexpr MlKemParameters set = MlKem768::parameters;
  const Buffer good = buffer_of(key.expanded());
  const std::pair<Buffer, Status> cases[] = {
      {with_coefficient(good, 0, 3329), Status::private_key_invalid},
      {with_coefficient(good, 5, 1234), Status::private_key_invalid},
      {with_bit_flipped(good, 8 * set.public_key_at()), Status::private_key_invalid},
      {with_bit_flipped(good, 8 * set.hash_at() - 1), Status::private_key_invalid},
      {with_bit_flipped(good, 8 * set.hash_at() + 255), Status::private_key_invalid},
      {joined(good, {0}), Status::wrong_key_size},
      {{}, Status::wrong_key_size}};
  for (const auto& bad : cases) {
    REQUIRE_OK(key.set_expanded(good));
    CHECK_EQ(key.set_expanded(bad.first), bad.second);
    CHECK((key.expanded().empty() && key.seed().empty() && key.public_key().bytes().empty()));
    CHECK_EQ(ml_kem_decapsulate(key, ciphertext, secret), bad.second);
  }
  CHECK_EQ(secret, untouched(32));
}

TEST_CASE_FIXTURE(KemPair, "ML-KEM names bad arguments, and writes nothing") {
  const MlKemPublicKey<MlKem768> peer = key.public_key();
  const MutableBytes short_ciphertext = MutableBytes{ciphertext}.subspan(1);
  const MutableBytes short_secret = MutableBytes{secret}.subspan(1);
  Random dead{dead_entropy};

  CHECK_EQ(ml_kem_encapsulate(peer, random, short_ciphertext, secret), Status::output_too_small);
  CHECK_EQ(ml_kem_encapsulate(peer, random, ciphertext, short_secret), Status::output_too_small);
  CHECK_EQ(ml_kem_encapsulate(peer, random, ciphertext, short_ciphertext), Status::buffers_overlap);
  CHECK_EQ(ml_kem_encapsulate(peer, dead, ciphertext, secret), Status::entropy_failed);
  CHECK_EQ(ml_kem_encapsulate(MlKemPublicKey<MlKem768>{}, random, ciphertext, secret),
           Status::key_not_set);
  CHECK_EQ(ml_kem_encapsulate(MlKemPublicKey<MlKem512>{peer.bytes()}, random, ciphertext, secret),
           Status::wrong_key_size);
  CHECK_EQ(ml_kem_decapsulate(key, short_ciphertext, secret), Status::wrong_input_size);
  CHECK_EQ(ml_kem_decapsulate(key, joined(ciphertext, {0}), secret), Status::wrong_input_size);
  CHECK_EQ(ml_kem_decapsulate(key, ciphertext, short_secret), Status::output_too_small);
  CHECK_EQ(key.set_seed(Buffer(63)), Status::wrong_key_size);
  CHECK_EQ(key.generate(dead), Status::entropy_failed);
  CHECK_EQ(ml_kem_decapsulate(key, ciphertext, secret), Status::entropy_failed);
  key.clear();
  CHECK_EQ(ml_kem_decapsulate(key, ciphertext, secret), Status::key_not_set);
  CHECK_EQ(ciphertext, untouched(ciphertext.size()));
  CHECK_EQ(secret, untouched(32));
}

TEST_CASE_FIXTURE(KemPair, "A lattice key can be set from views of itself") {
  const Buffer expanded = buffer_of(key.expanded()), encoded = buffer_of(key.public_key().bytes());
  REQUIRE_OK(key.set_seed(key.seed()));
  REQUIRE_OK(key.set_expanded(key.expanded()));
  CHECK_EQ(buffer_of(key.expanded()), expanded);
  CHECK(key.seed().empty());

  REQUIRE_OK(key.set(DeviceKey{EngineId::user_1}, key.public_key()));
  CHECK((key.is_in_device() && key.expanded().empty()));
  CHECK_EQ(buffer_of(key.public_key().bytes()), encoded);
  CHECK_EQ(buffer_of(key.public_key().job_hash()), reference::hash("SHA3-256", encoded));
  // This board has no such device, and software must not try with an empty key.
  CHECK_EQ(ml_kem_decapsulate(key, ciphertext, secret), Status::device_key_unusable);
  CHECK_EQ(key.set(DeviceKey{EngineId::software}, key.public_key()), Status::unknown_engine);
}

}  // namespace
}  // namespace ferrule::test
