// Each operation of a handshake with the smallest budget: Device::run() checks its longest call,
// and OpenSSL its result.
#include "crypto/budget/device.hpp"
#include "crypto/lattice/new_openssl.hpp"
#include "ferrule/crypto/ml_kem.hpp"
#include "ferrule/pki/signature_scheme.hpp"
#include "firmware/apps/bench/modular_inputs.hpp"

namespace ferrule::test {
namespace {

struct NamedCurve {
  guest::Algorithm algorithm;
  const char* name;
  const pki::SignatureScheme& scheme;
};

const NamedCurve& named(P256 /*curve*/) {
  static const NamedCurve curve{guest::p256, "prime256v1", pki::ecdsa_p256_sha256};
  return curve;
}
const NamedCurve& named(P384 /*curve*/) {
  static const NamedCurve curve{guest::p384, "secp384r1", pki::ecdsa_p384_sha384};
  return curve;
}
const NamedCurve& named(P521 /*curve*/) {
  static const NamedCurve curve{guest::p521, "secp521r1", pki::ecdsa_p521_sha512};
  return curve;
}

Buffer digest_for(const pki::SchemeInfo& scheme) {
  Buffer digest(scheme.hash->digest_size);
  REQUIRE(EVP_Q_digest(nullptr, scheme.hash->name, nullptr, handshake_message.data(),
                       handshake_message.size(), digest.data(), nullptr) == 1);
  return digest;
}

struct Handshake : Device {
  Buffer generate(guest::Algorithm algorithm, std::size_t public_size, std::size_t private_size) {
    const Range share = rig.reserve(public_size), secret = rig.reserve(private_size);
    REQUIRE_OK(run(Action::generate, algorithm, {share}));
    REQUIRE_OK(at_once(Action::export_key, algorithm, {secret}));
    private_key = rig.get(secret);
    return rig.get(share);
  }
  Buffer agree(guest::Algorithm algorithm, Bytes peer, std::size_t size) {
    const Range secret = rig.reserve(size);
    REQUIRE_OK(run(Action::agree, algorithm, {rig.put(peer), secret}));
    return rig.get(secret);
  }
  Buffer sign(const pki::SchemeInfo& scheme) {
    const Range signature = rig.reserve(scheme.max_signature_size);
    REQUIRE_OK(run(Action::sign, scheme.tls_code, {rig.put(handshake_message), signature}));
    return rig.get(signature);
  }
  Status verify(const pki::SchemeInfo& scheme, Bytes key, Bytes signature, Bytes exponent = {}) {
    return run(Action::verify, scheme.tls_code,
               {rig.put(key), rig.put(exponent), rig.put(handshake_message), rig.put(signature)});
  }

  Seeded seeded{1};
  Buffer private_key;
};

TEST_CASE_FIXTURE(Handshake, "X25519 takes short steps") {
  const Buffer share = generate(guest::x25519, 32, 32);
  const OpensslKey own = OpensslKey::x25519(private_key),
                   peer = OpensslKey::x25519(seeded.bytes(32));
  CHECK_EQ(share, own.public_key());
  CHECK_EQ(agree(guest::x25519, peer.public_key(), 32), peer.agree(own));
}

TEST_CASE_TEMPLATE("ECDH and ECDSA take short steps", Curve, P256, P384, P521) {
  const NamedCurve& curve = named(Curve{});
  const ReferenceCurve reference{curve.name};
  Handshake device;
  const Buffer share = device.generate(curve.algorithm, Curve::public_key_size, reference.size);
  const OpensslKey own = OpensslKey::ec(reference, Integer::from_bytes(device.private_key));
  const OpensslKey peer = OpensslKey::ec(reference, reference.any_scalar(device.seeded));
  CHECK_EQ(share, own.public_key());
  CHECK_EQ(device.agree(curve.algorithm, peer.public_key(), reference.size), peer.agree(own));

  device.restart(2);
  device.import_key(curve.algorithm, {device.private_key});
  const Buffer digest = digest_for(curve.scheme);
  Buffer signature = device.sign(curve.scheme);
  signature.resize(signature[1] == 0x81 ? 3U + signature[2] : 2U + signature[1]);
  CHECK(own.verify(digest, signature));
  CHECK_OK(device.verify(curve.scheme, peer.public_key(), peer.sign(digest)));
}

TEST_CASE_FIXTURE(Handshake, "In steps, a bad point or signature is still refused") {
  const ReferenceCurve reference{"prime256v1"};
  const OpensslKey peer = OpensslKey::ec(reference, 5);
  import_key(guest::p256, {reference.number(7)});
  Buffer point = peer.public_key();
  CHECK_EQ(verify(pki::ecdsa_p256_sha256, point, peer.sign(Buffer(32, 1))),
           Status::signature_mismatch);

  const Range secret = rig.put(untouched(32));
  const auto agree_with = [&](Bytes sent) {
    return run(Action::agree, guest::p256, {rig.put(sent), secret});
  };
  CHECK_EQ(agree_with({}), Status::wrong_key_size);
  CHECK_EQ(agree_with(Bytes{point}.first(64)), Status::wrong_key_size);
  point.back() ^= 1;
  CHECK_EQ(agree_with(point), Status::point_not_on_curve);
  point.front() = 2;
  CHECK_EQ(agree_with(point), Status::unsupported_point_format);
  CHECK_EQ(rig.get(secret), untouched(32));
}

OpensslKey::Options options_for(const pki::SchemeInfo& scheme) {
  OpensslKey::Options options{{"digest", scheme.hash->name}};
  if (scheme.kind == pki::SignatureKind::rsa_pss) {
    options.insert(options.end(), {{"rsa_padding_mode", "pss"}, {"rsa_pss_saltlen", "digest"}});
  }
  return options;
}

TEST_CASE_FIXTURE(Handshake, "RSA verification takes short steps, with each padding and hash") {
  const RsaNumbers small = RsaNumbers::stored(app::bench::rsa2048_key);
  const RsaNumbers large = RsaNumbers::stored(app::bench::rsa4096_key);
  for (const auto& [numbers, scheme] : {std::pair{&small, &pki::rsa_pkcs1_sha256},
                                        {&large, &pki::rsa_pkcs1_sha512},
                                        {&large, &pki::rsa_pss_sha256},
                                        {&large, &pki::rsa_pss_sha384},
                                        {&large, &pki::rsa_pss_sha512}}) {
    const RsaComponents key = numbers->components();
    const Buffer signature = openssl_key(key).sign(digest_for(*scheme), options_for(*scheme));
    CHECK_OK(verify(*scheme, key.modulus, signature, key.public_exponent));
  }
}

// The long division that prepares a modulus is slowest when its estimates keep falling short.
TEST_CASE_FIXTURE(Handshake, "No modulus or exponent that a peer picks makes RSA's steps long") {
  for (const Integer& modulus :
       {power_of_two(4096) - 1, power_of_two(4095) + 1, power_of_two(4095) - 1,
        power_of_two(4064) + 1, power_of_two(4096) - power_of_two(2048) - 1,
        (power_of_two(4096) - 1) - power_of_two(4030)}) {
    const Buffer n = big_endian(modulus);
    CHECK_EQ(verify(pki::rsa_pss_sha256, n, big_endian(2, n.size()), Buffer{0x07}),
             Status::signature_mismatch);
  }
}

void check_rsa_signing(Bytes stored, const pki::SchemeInfo& scheme) {
  const RsaNumbers numbers = RsaNumbers::stored(stored);
  Handshake device;
  device.import_key(guest::rsa, numbers.bytes);
  Buffer signature = device.sign(scheme);
  signature.resize(numbers.size());
  CHECK(
      openssl_key(numbers.components()).verify(digest_for(scheme), signature, options_for(scheme)));
}

TEST_CASE("RSA-2048 signing takes short steps") {
  check_rsa_signing(app::bench::rsa2048_key, pki::rsa_pkcs1_sha256);
}

TEST_CASE("RSA-4096 signing takes short steps") {
  check_rsa_signing(app::bench::rsa4096_key, pki::rsa_pss_sha384);
}

TEST_CASE_FIXTURE(Handshake, "ML-KEM-768 takes short steps") {
  using Set = MlKem768;
  const Range seed = rig.reserve(Set::seed_size), expanded = rig.reserve(Set::private_key_size);
  REQUIRE_OK(run(Action::generate, guest::ml_kem768, {Range{}}));
  REQUIRE_OK(at_once(Action::export_key, guest::ml_kem768, {seed, expanded}));
  const Buffer pair = rig.get(expanded);
  Buffer public_key =
      buffer_of(Bytes{pair}.subspan(Set::parameters.public_key_at(), Set::public_key_size));

  const Range ciphertext = rig.reserve(Set::ciphertext_size), secret = rig.reserve(32);
  REQUIRE_OK(run(Action::encapsulate, 0, {rig.put(public_key), ciphertext, secret}));
  Buffer sent = rig.get(ciphertext);
  CHECK_EQ(agree(guest::ml_kem768, sent, 32), rig.get(secret));

  public_key[0] = public_key[1] = 0xff;
  CHECK_EQ(run(Action::encapsulate, 0, {rig.put(public_key), ciphertext, secret}),
           Status::public_key_invalid);
  public_key.pop_back();
  CHECK_EQ(run(Action::encapsulate, 0, {rig.put(public_key), ciphertext, secret}),
           Status::wrong_key_size);

  if (!has_new_openssl()) return;
  const NewOpensslKey reference = NewOpensslKey::from_seed<Set>(rig.get(seed));
  CHECK_EQ(pair, reference.expanded);
  CHECK_EQ(rig.get(secret), reference.decapsulate(sent));
  sent.front() ^= 1;  // The first part is compared some calls before the verdict is used.
  CHECK_EQ(agree(guest::ml_kem768, sent, 32), reference.decapsulate(sent));
}

TEST_CASE_FIXTURE(Handshake, "An ML-KEM key whose generation is cancelled is not set") {
  REQUIRE_OK(run(Action::generate, guest::ml_kem768, {Range{}}));
  REQUIRE_EQ(at_once(Action::generate, guest::ml_kem768, {Range{}}), Status::pending);
  REQUIRE_EQ(at_once(Action::poll, 0), Status::pending);
  REQUIRE_OK(at_once(Action::cancel, 0));
  CHECK_EQ(at_once(Action::export_key, guest::ml_kem768, {Range{}, Range{}}), Status::key_not_set);
}

// The public key, and then the signature.
std::pair<Buffer, Buffer> openssl_ed25519(Bytes seed, Bytes message) {
  const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key{
      EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, nullptr, seed.data(), seed.size()),
      EVP_PKEY_free};
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context{EVP_MD_CTX_new(),
                                                                        EVP_MD_CTX_free};
  Buffer public_key(32), signature(64);
  std::size_t size = public_key.size();
  REQUIRE(EVP_PKEY_get_raw_public_key(key.get(), public_key.data(), &size) == 1);
  REQUIRE(EVP_DigestSignInit(context.get(), nullptr, nullptr, nullptr, key.get()) == 1);
  size = signature.size();
  REQUIRE(EVP_DigestSign(context.get(), signature.data(), &size, message.data(), message.size()) ==
          1);
  return {public_key, signature};
}

TEST_CASE_FIXTURE(Handshake, "Ed25519 takes short steps, however long the message is") {
  const Buffer seed = seeded.bytes(32);
  import_key(guest::ed25519, {seed});
  const auto [public_key, signature] = openssl_ed25519(seed, handshake_message);
  CHECK_EQ(sign(pki::ed25519), signature);
  CHECK_OK(verify(pki::ed25519, public_key, signature));

  for (const std::size_t size : {511U, 512U, 5000U}) {
    const Buffer message = seeded.bytes(size);
    const Range input = rig.put(message), output = rig.reserve(64);
    REQUIRE_OK(run(Action::sign_long, 0, {input, output}));
    CHECK_EQ(rig.get(output), openssl_ed25519(seed, message).second);
    CHECK_OK(run(Action::verify_long, 0, {input, output}));
    CHECK_EQ(run(Action::verify_long, 0, {input, rig.put(signature)}), Status::signature_mismatch);
  }
}

TEST_CASE_FIXTURE(Handshake, "A larger budget is used, and overrun by no more than a step") {
  const ReferenceCurve reference{"secp384r1"};
  const OpensslKey peer = OpensslKey::ec(reference, 5);
  const RsaNumbers numbers = RsaNumbers::stored(app::bench::rsa4096_key);
  const RsaComponents key = numbers.components();
  const Buffer signature =
      openssl_key(key).sign(digest_for(pki::rsa_pkcs1_sha256), options_for(pki::rsa_pkcs1_sha256));
  budget = WorkBudget{300000};
  const auto check_was_used = [&] {
    REQUIRE_GT(cycles.size(), 1);
    CHECK_GT(*std::min_element(cycles.begin(), cycles.end() - 1), budget.left() / 2);
  };

  generate(guest::x25519, 32, 32);
  check_was_used();
  REQUIRE_OK(run(Action::generate, guest::ml_kem768, {Range{}}));
  check_was_used();
  CHECK_OK(verify(pki::ecdsa_p384_sha384, peer.public_key(),
                  peer.sign(digest_for(pki::ecdsa_p384_sha384))));
  check_was_used();
  CHECK_OK(verify(pki::rsa_pkcs1_sha256, key.modulus, signature, key.public_exponent));
  check_was_used();
}

}  // namespace
}  // namespace ferrule::test
