// What the key readers and writers promise beyond agreeing with OpenSSL, which tool/key.bats tests.
#include "ferrule/pki/key_files.hpp"

#include "ferrule/crypto/dh.hpp"
#include "ferrule/crypto/ec_key.hpp"
#include "ferrule/crypto/eddsa.hpp"
#include "ferrule/crypto/ml_dsa.hpp"
#include "ferrule/crypto/ml_kem.hpp"
#include "ferrule/crypto/rsa_private_key.hpp"
#include "ferrule/crypto/x25519.hpp"
#include "pki/support/keys.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

constexpr pki::KeyFormat as_der{.der = true}, as_traditional{.der = true, .traditional = true};

Buffer operator+(Buffer left, const Buffer& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

Buffer element(std::uint8_t tag, const Buffer& content) {
  const auto low = static_cast<std::uint8_t>(content.size());
  const auto high = static_cast<std::uint8_t>(content.size() >> 8);
  if (content.size() < 0x80) return Buffer{tag, low} + content;
  return (high == 0 ? Buffer{tag, 0x81, low} : Buffer{tag, 0x82, high, low}) + content;
}
Buffer sequence(const Buffer& content) { return element(0x30, content); }
Buffer octets(const Buffer& content) { return element(0x04, content); }

// Version 2 if there is more after the key.
Buffer pkcs8(const char* oid, const Buffer& key, const Buffer& more = {}) {
  return sequence(from_hex(more.empty() ? "020100" : "020101") +
                  sequence(element(0x06, from_hex(oid))) + octets(key) + more);
}
Buffer public_field(const Buffer& key) { return element(0x81, Buffer{0} + key); }

Buffer with_last_bit_flipped(Buffer bytes) {
  bytes.back() ^= 1;
  return bytes;
}

template <class Key>
Result<std::size_t> write_key(const Key& key, MutableBytes output, pki::KeyFormat format) {
  if constexpr (requires { pki::write_private_key(key, output); }) {
    return pki::write_private_key(key, output, format);
  } else {
    return pki::write_public_key(key, output, format);
  }
}

// Also checks that the exact size is enough, and that one byte less gets nothing.
template <class Key>
Buffer file_of(const Key& key, pki::KeyFormat format = {}) {
  Buffer roomy(8192);
  const Result<std::size_t> size = write_key(key, roomy, format);
  REQUIRE_OK(size.status());
  Buffer exact(size.value()), small(size.value() - 1);
  CHECK_OK(write_key(key, exact, format).status());
  CHECK(exact + Buffer(roomy.size() - exact.size()) == roomy);
  CHECK(write_key(key, small, format).status() == Status::output_too_small);
  CHECK(small == Buffer(small.size()));
  return exact;
}

// Holds the storage of keys that need some.
struct Reading {
  template <class Key>
  Status read(const Buffer& file, Key& key) {
    storage.assign(file.size(), 0);
    if constexpr (requires { pki::read_private_key(file, key); }) {
      return pki::read_private_key(file, key, &failure);
    } else if constexpr (requires { pki::read_private_key(file, key, storage); }) {
      return pki::read_private_key(file, key, storage, &failure);
    } else if constexpr (requires { pki::read_public_key(file, key); }) {
      return pki::read_public_key(file, key, &failure);
    } else {
      return pki::read_public_key(file, key, storage, &failure);
    }
  }

  // Damage to the first `span` bytes, where the structure is.
  template <class Key>
  void check_damage(const Buffer& file, std::size_t span = 40) {
    Key key;
    REQUIRE_OK(read(file, key));
    for (std::size_t i = 0; i < span && i < file.size(); ++i) {
      CAPTURE(i);
      CHECK(read(buffer_of(Bytes{file}.first(file.size() - 1 - i)), key) != Status::ok);
      Buffer damaged = file;
      damaged[i] ^= static_cast<std::uint8_t>(1 + seeded.below(255));
      const Status status = read(damaged, key);
      CHECK(status == failure.status);
      CHECK((key.status() == Status::ok) == (status == Status::ok));
    }
  }

  Buffer storage;
  pki::Failure failure;
  Seeded seeded{8};
  Random random{seeded.entropy()};
};

// RFC 8032, 7.1, test 1.
constexpr const char* ed25519_oid = "2b6570";
Buffer ed25519_seed() {
  return from_hex("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60");
}
Buffer ed25519_point() {
  return from_hex("d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a");
}

}  // namespace

TEST_CASE_FIXTURE(Reading, "Keys are written as OpenSSL writes them, into exactly enough room") {
  const auto check = [&](const TestKey& made, auto&& key, auto&& half) {
    REQUIRE_OK(read(made.traditional(), key));
    CHECK(file_of(key, as_der) == made.pkcs8());
    CHECK(file_of(key, as_traditional) == made.traditional());
    CHECK(file_of(key) == buffer_of(bytes_of(made.pem())));
    REQUIRE_OK(read(made.public_key_info(), half));
    CHECK(file_of(half) == buffer_of(bytes_of(to_pem("PUBLIC KEY", made.public_key_info()))));
  };
  check(TestKey::p256(), EcPrivateKey<P256>{}, EcPublicKey<P256>{});
  check(TestKey::p384(), EcPrivateKey<P384>{}, EcPublicKey<P384>{});
  check(TestKey::p521(), EcPrivateKey<P521>{}, EcPublicKey<P521>{});
  check(TestKey::two_prime_rsa(), RsaPrivateKey{}, RsaPublicKey{});
}

TEST_CASE_FIXTURE(Reading, "A public half in a private key's file is checked, and never trusted") {
  const Buffer seed = octets(ed25519_seed()), point = ed25519_point();
  const Buffer attributes = element(0xa0, sequence(from_hex("0603551d0f 3104 03020780")));
  Ed25519PrivateKey key;
  for (const Buffer& more : {Buffer{}, public_field(point), attributes + public_field(point),
                             element(0xa1, element(0x03, Buffer{0} + point))}) {
    CHECK_OK(read(pkcs8(ed25519_oid, seed, more), key));
    CHECK(buffer_of(key.public_key()) == point);
  }
  for (const Buffer& wrong : {with_last_bit_flipped(point), Buffer{}, point + point}) {
    CHECK(read(pkcs8(ed25519_oid, seed, public_field(wrong)), key) == Status::key_pair_mismatch);
    CHECK(key.status() != Status::ok);
  }
  X25519PrivateKey montgomery;
  CHECK(read(pkcs8("2b656e", seed, public_field(point)), montgomery) == Status::key_pair_mismatch);

  EcPrivateKey<P256> weierstrass;
  const TestKey made = TestKey::p256();
  for (const Buffer& file : {made.pkcs8(), made.traditional()}) {
    CHECK(read(with_last_bit_flipped(file), weierstrass) == Status::key_pair_mismatch);
  }
  REQUIRE_OK(read(made.pkcs8(), weierstrass));
  Buffer compressed = file_of(weierstrass, {.der = true, .compressed = true});
  CHECK_OK(read(compressed, weierstrass));
  compressed[compressed.size() - P256::compressed_public_key_size] ^= 1;  // The other y.
  CHECK(read(compressed, weierstrass) == Status::key_pair_mismatch);
}

TEST_CASE_FIXTURE(Reading, "A key gets the checks of its own type") {
  EcPublicKey<P256> point;
  CHECK(read(with_last_bit_flipped(TestKey::p256().public_key_info()), point) ==
        Status::point_not_on_curve);
  Ed25519PublicKey edwards;
  CHECK(read(from_hex("302a 3005 06032b6570 032100 01") + Buffer(31), edwards) ==
        Status::point_of_small_order);
  pki::X25519PublicKey montgomery{};
  CHECK(read(from_hex("3029 3005 06032b656e 032000") + Buffer(31, 9), montgomery) ==
        Status::wrong_key_size);

  RsaPrivateKey rsa;
  CHECK(read(with_last_bit_flipped(TestKey::two_prime_rsa().pkcs8()), rsa) ==
        Status::private_key_invalid);
  CHECK(read(TestKey::rsa().pkcs8(), rsa) == Status::unsupported_key_type);  // Three primes.
  RsaPublicKey strict;
  legacy::RsaPublicKey lenient;
  CHECK(read(TestKey::rsa(2047).public_key_info(), strict) == Status::rsa_key_too_short);
  CHECK_OK(read(TestKey::rsa(2047).public_key_info(), lenient));
}

TEST_CASE_FIXTURE(Reading, "A lattice key is a seed, an expanded key, or both if they agree") {
  constexpr const char* oid = "608648016503040401";
  MlKemPrivateKey<MlKem512> made, key;
  REQUIRE_OK(made.generate(random));
  const Buffer seed = buffer_of(made.seed()), expanded = buffer_of(made.expanded());
  const Buffer seed_form = pkcs8(oid, element(0x80, seed));
  const Buffer expanded_form = pkcs8(oid, octets(expanded));

  CHECK_OK(read(expanded_form, key));
  CHECK(file_of(key, as_der) == expanded_form);
  CHECK(file_of(key).size() <= pki::max_key_file_size(pki::KeyType::ml_kem_512));
  CHECK_OK(read(pkcs8(oid, sequence(octets(seed) + octets(expanded))), key));
  CHECK(file_of(key, as_der) == seed_form);
  CHECK(read(pkcs8(oid, sequence(octets(seed) + octets(with_last_bit_flipped(expanded)))), key) ==
        Status::private_key_invalid);
  CHECK(read(pkcs8(oid, sequence(octets(seed) + octets({}))), key) == Status::private_key_invalid);
  const Buffer half = buffer_of(made.public_key().bytes());
  CHECK_OK(read(pkcs8(oid, element(0x80, seed), public_field(half)), key));
  CHECK(read(pkcs8(oid, element(0x80, seed), public_field(with_last_bit_flipped(half))), key) ==
        Status::key_pair_mismatch);
}

TEST_CASE_FIXTURE(Reading, "Storage holds what a key views, and no secret") {
  const Buffer x(29, 0x5a);
  const Buffer file = file_of(DhPrivateKey{ffdhe2048, x}, as_der);
  const auto holds_x = [&] { return text_of(storage).find(text_of(x)) != std::string_view::npos; };
  DhPrivateKey key;
  REQUIRE_OK(read(Buffer{file}, key));
  CHECK(key.parameters().is_same_group(ffdhe2048));
  CHECK(buffer_of(key.job_key().secret) == x);
  CHECK_FALSE(holds_x());
  CHECK(pki::write_private_key(key, storage, as_der).status() == Status::buffers_overlap);

  Buffer bad_generator = file;
  bad_generator[file.size() - x.size() - 5] = 1;
  CHECK(read(bad_generator, key) == Status::parameters_invalid);
  CHECK_FALSE(holds_x());

  storage.pop_back();
  CHECK(pki::read_private_key(file, key, storage, &failure) == Status::output_too_small);
  CHECK(failure.expected.number == file.size());
  Buffer own = file;
  CHECK(pki::read_private_key(own, key, own) == Status::buffers_overlap);
  CHECK(own == file);
}

TEST_CASE_FIXTURE(Reading, "A file of the other half, or of another type, is named") {
  const TestKey made = TestKey::p256();
  EcPublicKey<P256> half;
  CHECK(read(made.pkcs8(), half) == Status::private_instead_of_public_key);
  CHECK(read(made.encrypted_pkcs8(), half) == Status::key_is_encrypted);
  CHECK(read({}, half) == Status::no_public_key);
  CHECK(read(TestKey::rsa().public_key_info(), half) == Status::wrong_key_type);
  CHECK(std::string{failure.found.text.data()} == "RSA");
  CHECK(pki::private_key_type(pkcs8("2b6572", octets(ed25519_seed()))).status() ==
        Status::unsupported_key_type);
  CHECK(pki::private_key_type(from_hex("3006 020101 040105")).status() == Status::curve_not_named);
}

TEST_CASE("A key that is absent, in a device, or without that format is not written") {
  Buffer output(pki::max_key_file_size(pki::KeyType::rsa));
  const DeviceKey device{.owner = EngineId::user_1};
  CHECK(write_key(EcPrivateKey<P256>{device}, output, {}).status() == Status::key_not_exportable);
  CHECK(write_key(X25519PrivateKey{device}, output, {}).status() == Status::key_not_exportable);
  CHECK(write_key(EcPublicKey<P256>{}, output, {}).status() == Status::key_not_set);
  CHECK(write_key(RsaPrivateKey{}, output, {}).status() == Status::key_not_set);
  CHECK(write_key(MlDsaPrivateKey<MlDsa44>{}, output, {}).status() == Status::key_not_set);
  CHECK(write_key(Ed25519PrivateKey{ed25519_seed()}, output, as_traditional).status() ==
        Status::no_traditional_format);
  CHECK(output == Buffer(output.size()));
}

TEST_CASE_FIXTURE(Reading, "No truncated key is read, and a damaged one leaves no old key behind") {
  check_damage<Ed25519PrivateKey>(
      pkcs8(ed25519_oid, octets(ed25519_seed()), public_field(ed25519_point())), 90);
  check_damage<Ed25519PublicKey>(TestKey::ed25519().public_key_info());
  check_damage<EcPublicKey<P256>>(TestKey::p256().public_key_info());
  check_damage<RsaPrivateKey>(TestKey::two_prime_rsa().pkcs8());
  check_damage<RsaPublicKey>(TestKey::rsa().public_key_info());

  const DhPrivateKey dh_key{ffdhe2048, Buffer(29, 7)};
  check_damage<DhPrivateKey>(file_of(dh_key, as_der));
  check_damage<DhPublicKey>(file_of(DhPublicKey{ffdhe2048, Buffer(200, 7)}, as_der));
  MlDsaPrivateKey<MlDsa44> lattice;
  REQUIRE_OK(lattice.generate(random));
  check_damage<MlDsaPrivateKey<MlDsa44>>(file_of(lattice, as_der));
  check_damage<MlDsaPublicKey<MlDsa44>>(file_of(lattice.public_key(), as_der));
}
