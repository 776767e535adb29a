// Schemes and signers against OpenSSL.
#include "ferrule/pki/key_files.hpp"
#include "ferrule/pki/signer.hpp"
#include "pki/verifying.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

constexpr std::string_view words = "what is signed";

// The workspace is of exactly the stated size, at an odd address.
Status verify(const pki::SignatureScheme& scheme, const TestKey& key, Bytes signature) {
  const Buffer info = key.public_key_info();
  Buffer workspace(scheme.workspace_size + 1);
  Task task{MutableBytes{workspace}.subspan(1)};
  FERRULE_TRY(scheme.start_verify(task, pki::PublicKeyInfo::parse(info).value(), bytes_of(words),
                                  signature));
  return task.wait();
}

template <class Key>
void check_signer(const TestKey& made, const pki::SignatureScheme& scheme,
                  std::size_t message_size = 130) {
  Key key;
  REQUIRE_OK(pki::read_private_key(made.pkcs8(), key));
  const pki::Signer signer = key;
  REQUIRE(signer.find_scheme(scheme.tls_code) != nullptr);
  Seeded seeded{5};
  Random random{seeded.entropy()};
  Buffer workspace(signer.workspace_size());
  Task task{workspace};
  Buffer signature(signer.max_signature_size());
  std::size_t size = 0;
  const Buffer message = seeded.bytes(message_size);
  // The copy is freed at once, so the sanitizer would see any later use.
  REQUIRE_OK(signer.start_sign(task, scheme, Buffer{message}, random, signature, size));
  REQUIRE_OK(task.wait());
  CHECK(made.verifies(message, Bytes{signature}.first(size),
                      {scheme.hash->name, scheme.kind == pki::SignatureKind::rsa_pss}));

  const auto& another = scheme.key_type == pki::KeyType::rsa ? pki::ed25519 : pki::rsa_pss_sha256;
  CHECK(signer.start_sign(task, another, {}, random, signature, size) == Status::wrong_key_type);
  signature.pop_back();
  CHECK(signer.start_sign(task, scheme, {}, random, signature, size) == Status::output_too_small);

  const auto matches = [&](const TestKey& other) {
    return signer.check_matches(pki::PublicKeyInfo::parse(other.public_key_info()).value());
  };
  CHECK_OK(matches(made));
  for (const TestKey& other :
       {TestKey::p256(), TestKey::p384(), TestKey::ed25519(), TestKey::rsa()}) {
    CHECK(matches(other) == Status::key_certificate_mismatch);
  }
}

Buffer digest_of_words(const HashAlgorithm& algorithm) {
  Buffer digest(algorithm.digest_size);
  REQUIRE_OK(hash(algorithm, bytes_of(words), digest));
  return digest;
}

// Signs and verifies a digest of `words` by each hash, whichever the scheme has.
template <class Key>
void check_digests(const TestKey& made, const pki::SignatureScheme& scheme) {
  Key key;
  REQUIRE_OK(pki::read_private_key(made.pkcs8(), key));
  const pki::Signer signer = key;
  Seeded seeded{6};
  Random random{seeded.entropy()};
  Buffer workspace(std::max(signer.workspace_size(), scheme.workspace_size));
  Task task{workspace};
  Buffer ours(signer.max_signature_size());
  std::size_t size = 0;
  const Buffer info = made.public_key_info();
  const pki::PublicKeyInfo half = pki::PublicKeyInfo::parse(info).value();
  const auto sign = [&](const HashAlgorithm& named, const HashAlgorithm& used) {
    FERRULE_TRY(
        signer.start_sign_digest(task, scheme, named, digest_of_words(used), random, ours, size));
    return task.wait();
  };
  const auto check = [&](const HashAlgorithm& named, const HashAlgorithm& used, Bytes signature) {
    FERRULE_TRY(scheme.start_verify_digest(task, half, named, digest_of_words(used), signature));
    return task.wait();
  };

  if (!scheme.signs_digests()) {
    CHECK(sign(sha512, sha512) == Status::wrong_key_type);
    CHECK(check(sha512, sha512, made.sign(digest_of_words(sha512))) == Status::wrong_key_type);
    return;
  }
  for (const HashAlgorithm* algorithm : {&sha256, &sha384}) {
    const Signing how{algorithm->name, scheme.kind == pki::SignatureKind::rsa_pss};
    REQUIRE_OK(sign(*algorithm, *algorithm));
    CHECK(made.verifies(bytes_of(words), Bytes{ours}.first(size), how));
    const Buffer theirs = made.sign(bytes_of(words), how);
    CHECK_OK(check(*algorithm, *algorithm, theirs));
    CHECK(check(sha512, sha512, theirs) == Status::signature_mismatch);
    CHECK(sign(*algorithm, sha512) == Status::wrong_digest_size);
    CHECK(check(*algorithm, sha512, theirs) == Status::wrong_digest_size);
  }
}

}  // namespace

static_assert(pki::ecdsa_p256_sha256.workspace_size < pki::rsa_pss_sha256.workspace_size);

TEST_CASE("Each scheme verifies its own signatures and no other's") {
  struct Row {
    const pki::SignatureScheme& scheme;
    std::uint16_t code;
    TestKey key;
    Signing how;
  };
  const std::initializer_list<Row> rows{
      {pki::ecdsa_p256_sha256, 0x0403, TestKey::p256(), {"SHA256"}},
      {pki::ecdsa_p384_sha384, 0x0503, TestKey::p384(), {"SHA384"}},
      {pki::ecdsa_p521_sha512, 0x0603, TestKey::p521(), {"SHA512"}},
      {pki::ed25519, 0x0807, TestKey::ed25519(), {}},
      {pki::rsa_pss_sha256, 0x0804, TestKey::rsa(), {"SHA256", true}},
      {pki::rsa_pss_sha384, 0x0805, TestKey::rsa(), {"SHA384", true}},
      {pki::rsa_pss_sha512, 0x0806, TestKey::rsa(), {"SHA512", true}},
      {pki::rsa_pkcs1_sha256, 0x0401, TestKey::rsa(), {"SHA256"}},
      {pki::rsa_pkcs1_sha384, 0x0501, TestKey::rsa(), {"SHA384"}},
      {pki::rsa_pkcs1_sha512, 0x0601, TestKey::rsa(), {"SHA512"}}};
  REQUIRE(rows.size() == pki::all_schemes.size());
  for (const Row& row : rows) {
    CAPTURE(row.code);
    CHECK(row.scheme.tls_code == row.code);
    CHECK(row.scheme.signs_tls13_handshake() == ((row.code & 0xff) != 1));
    Buffer signature = row.key.sign(bytes_of(words), row.how);
    for (const pki::SignatureScheme* scheme : pki::all_schemes) {
      CHECK((verify(*scheme, row.key, signature) == Status::ok) == (scheme == &row.scheme));
    }
    signature[signature.size() - 2] ^= 1;
    CHECK(verify(row.scheme, row.key, signature) == Status::signature_mismatch);
    CHECK(verify(row.scheme, row.key, {}) != Status::ok);
  }
}

TEST_CASE("Ed25519 refuses a key of small order, a large S, and another kind's digest") {
  const TestKey key = TestKey::ed25519();
  const Buffer info = key.public_key_info(), signature = key.sign(bytes_of(words));
  Buffer large = signature;
  large.back() |= 0x20;
  CHECK(verify(pki::ed25519, key, large) == Status::signature_malformed);

  Buffer workspace(pki::ed25519.workspace_size);
  Task task{workspace};
  pki::PublicKeyInfo parsed = pki::PublicKeyInfo::parse(info).value();
  REQUIRE_OK(pki::ed25519.start_check(
      task, {parsed, {pki::SignatureKind::ecdsa}, sha256, bytes_of(words), signature, {}}));
  CHECK(task.wait() == Status::signature_mismatch);

  Buffer neutral(Ed25519::public_key_size);
  neutral.front() = 1;
  parsed.key = neutral;
  REQUIRE_OK(pki::ed25519.start_verify(task, parsed, bytes_of(words), signature));
  CHECK(task.wait() == Status::point_of_small_order);
}

TEST_CASE("The RSA schemes take only a salt of the digest's size, and only keys of 2048 bits") {
  const TestKey key = TestKey::rsa();
  CHECK(verify(pki::rsa_pss_sha256, key, key.sign(bytes_of(words), {"SHA256", true, 20})) ==
        Status::signature_mismatch);
  const TestKey weak = TestKey::rsa(2047);
  CHECK(verify(pki::rsa_pkcs1_sha256, weak, weak.sign(bytes_of(words))) ==
        Status::rsa_key_too_short);
}

TEST_CASE("A signer's signatures verify in OpenSSL, and it knows its own certificate") {
  check_signer<EcPrivateKey<P256>>(TestKey::p256(), pki::ecdsa_p256_sha256);
  check_signer<EcPrivateKey<P384>>(TestKey::p384(), pki::ecdsa_p384_sha384);
  check_signer<EcPrivateKey<P521>>(TestKey::p521(), pki::ecdsa_p521_sha512);
  for (const std::size_t size : {0U, 192U, 193U}) {
    check_signer<Ed25519PrivateKey>(TestKey::ed25519(), pki::ed25519, size);
  }
  for (const pki::SignatureScheme* scheme : pki::all_schemes) {
    if (scheme->key_type != pki::KeyType::rsa) continue;
    check_signer<RsaPrivateKey>(TestKey::two_prime_rsa(), *scheme);
  }
}

TEST_CASE("A digest by any hash is signed and verified with any key but Ed25519") {
  check_digests<EcPrivateKey<P256>>(TestKey::p256(), pki::ecdsa_p256_sha256);
  check_digests<EcPrivateKey<P384>>(TestKey::p384(), pki::ecdsa_p384_sha384);
  check_digests<EcPrivateKey<P521>>(TestKey::p521(), pki::ecdsa_p521_sha512);
  check_digests<RsaPrivateKey>(TestKey::two_prime_rsa(), pki::rsa_pkcs1_sha256);
  check_digests<RsaPrivateKey>(TestKey::two_prime_rsa(), pki::rsa_pss_sha256);
  check_digests<Ed25519PrivateKey>(TestKey::ed25519(), pki::ed25519);
}

TEST_CASE("A signer can be made before its key is set") {
  EcPrivateKey<P256> key;
  const pki::Signer signer = key;
  CHECK(signer.status() == Status::key_not_set);
  CHECK_OK(key.set(TestKey::p256().scalar()));
  CHECK_OK(signer.status());
}
