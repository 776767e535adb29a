// What each certificate of a path must satisfy.
#include <algorithm>

#include "pki/verifying.hpp"

using namespace ferrule;
using namespace ferrule::test;
using pki::TimePolicy;

namespace {

constexpr std::int64_t year_2038 = std::int64_t{1} << 31;
constexpr std::int64_t end_of_9999 = 253402300799;

template <std::int64_t Time>
pki::UnixTime clock_at() {
  return Time;
}

}  // namespace

static_assert(!std::is_default_constructible_v<TimePolicy>);
static_assert(!std::is_default_constructible_v<pki::TrustAnchors>);
static_assert(!std::is_default_constructible_v<pki::PeerName>);
static_assert(!std::is_default_constructible_v<pki::ChainPolicy>);
static_assert(!std::is_constructible_v<pki::ChainVerifier, pki::ChainPolicy, MutableBytes>);

TEST_CASE_FIXTURE(Chain, "A certificate is valid from its first second to its last") {
  CHECK_OK(with_leaf(server_draft.valid(test_time, test_time)));
  CHECK(with_leaf(server_draft.valid(0, test_time - 1)) == Status::certificate_expired);
  CHECK(with_leaf(server_draft.valid(test_time + 1, year_2038)) ==
        Status::certificate_not_yet_valid);
  CHECK(with_middle(middle_draft.expired()) == Status::certificate_expired);
  CHECK(verifying.failure.position == 1);
  CHECK(with_root(root_draft.expired()) == Status::certificate_expired);
  CHECK(verifying.failure.position == pki::Failure::trust_anchor);
}

TEST_CASE_FIXTURE(Chain, "An unset clock is its own error under every policy that uses a time") {
  for (const TimePolicy& time :
       {TimePolicy::clock(clock_at<0>), TimePolicy::clock(clock_at<946684800 + day>),
        TimePolicy::clock(clock_at<-1>), TimePolicy::clock(nullptr), TimePolicy::at(0),
        TimePolicy::at_least(0)}) {
    verifying.time = time;
    CHECK(verifying.run({server, middle}) == Status::clock_not_set);
  }
  verifying.time = TimePolicy::at(946684800);
  CHECK(verifying.run({server, middle}) == Status::certificate_not_yet_valid);
}

TEST_CASE_FIXTURE(Chain, "Times past 2038 and certificates that end in 9999 work") {
  for (const TimePolicy& time :
       {TimePolicy::clock(clock_at<year_2038 + 1>), TimePolicy::at(year_2038 + 1),
        TimePolicy::at_least(year_2038 + 1)}) {
    verifying.time = time;
    CHECK_OK(with_leaf(server_draft.valid(year_2038, end_of_9999)));
    CHECK(with_leaf(server_draft.valid(0, year_2038)) == Status::certificate_expired);
  }
  const TestCertificate lasting = server_draft.valid(0, end_of_9999).self_signed();
  Verifying pinned{lasting};
  pinned.time = TimePolicy::at(end_of_9999);
  CHECK_OK(pinned.run({lasting}));
  pinned.time = TimePolicy::at(end_of_9999 + 1);
  CHECK(pinned.run({lasting}) == Status::certificate_expired);
  CHECK_SAYS(describe(pinned.failure), "9999-12-31T23:59:59Z for CN=Leaf; found after the year");
}

TEST_CASE_FIXTURE(Chain, "A lower bound refuses only the expired, and unchecked refuses neither") {
  const Draft future = server_draft.valid(test_time + day, test_time + 2 * day);
  verifying.time = TimePolicy::at_least(test_time);
  CHECK_OK(with_leaf(future));
  CHECK(with_leaf(server_draft.expired()) == Status::certificate_expired);
  verifying.time = TimePolicy::unchecked();
  CHECK_OK(with_leaf(future));
  CHECK_OK(with_leaf(server_draft.expired()));
}

TEST_CASE_FIXTURE(Chain, "Only a CA may issue") {
  for (const Draft& draft : {middle_draft.with("basicConstraints", "CA:FALSE"),
                             middle_draft.without("basicConstraints"), middle_draft.version_1()}) {
    CHECK(with_middle(draft) == Status::issuer_not_a_ca);
  }
  CHECK(with_middle(middle_draft.with("keyUsage", "cRLSign")) == Status::wrong_key_usage);
  CHECK_OK(with_middle(middle_draft.without("keyUsage")));
  CHECK(with_root(root_draft.without("basicConstraints")) == Status::issuer_not_a_ca);
  CHECK(with_root(root_draft.with("keyUsage", "digitalSignature")) == Status::wrong_key_usage);
  CHECK_OK(with_root(root_draft.version_1()));
}

TEST_CASE_FIXTURE(Chain, "Path length counts the CAs below, but not a change of key") {
  const TestCertificate last =
      middle_draft.with("basicConstraints", "CA:TRUE,pathlen:0").signed_by(root);
  CHECK_OK(verifying.run({server, last}));
  const TestCertificate lower = ca("/CN=Lower").signed_by(last);
  CHECK(verifying.run({server_draft.signed_by(lower), lower, last}) ==
        Status::path_length_exceeded);
  CHECK(verifying.failure.position == 2);
  const TestCertificate new_key = ca("/CN=Middle").signed_by(last);
  CHECK_OK(verifying.run({server_draft.signed_by(new_key), new_key, last}));

  CHECK(with_root(root_draft.with("basicConstraints", "CA:TRUE,pathlen:0")) ==
        Status::path_length_exceeded);
  CHECK_OK(with_root(root_draft.with("basicConstraints", "CA:TRUE,pathlen:1")));
  CHECK_OK(with_root(root_draft.with("basicConstraints", "CA:TRUE,pathlen:256")));
}

TEST_CASE_FIXTURE(Chain, "Usages must allow the purpose, in the leaf and above it") {
  const Draft client = server_draft.with("extendedKeyUsage", "clientAuth");
  const Draft encrypting = server_draft.with("keyUsage", "keyEncipherment");
  CHECK(with_leaf(client) == Status::wrong_extended_key_usage);
  CHECK(with_leaf(encrypting) == Status::wrong_key_usage);
  CHECK(with_middle(middle_draft.with("extendedKeyUsage", "codeSigning")) ==
        Status::wrong_extended_key_usage);
  CHECK_OK(with_middle(middle_draft.with("extendedKeyUsage", "anyExtendedKeyUsage")));
  CHECK_OK(with_leaf(server_draft.without("keyUsage").without("extendedKeyUsage")));

  verifying.purpose = pki::Purpose::client;
  CHECK_OK(with_leaf(client));
  CHECK(with_leaf(server_draft.with("extendedKeyUsage", "serverAuth")) ==
        Status::wrong_extended_key_usage);
  verifying.purpose = pki::Purpose::any;
  CHECK_OK(with_leaf(encrypting.with("extendedKeyUsage", "codeSigning")));
}

TEST_CASE_FIXTURE(Chain, "What cannot be enforced is refused by name") {
  CHECK_OK(with_leaf(server_draft.with("2.999.7", "DER:0500")));
  CHECK(with_leaf(server_draft.with("2.999.7", "critical,DER:0500")) ==
        Status::unknown_critical_extension);
  CHECK_SAYS(description(), "found 2.999.7");
  CHECK(with_middle(middle_draft.with("2.999.7", "critical,DER:0500")) ==
        Status::unknown_critical_extension);
  CHECK(with_middle(middle_draft.with("nameConstraints", "permitted;DNS:example.org")) ==
        Status::unsupported_name_constraints);
  CHECK(with_middle(middle_draft.with("policyConstraints", "requireExplicitPolicy:0")) ==
        Status::unsupported_policy_constraints);
  CHECK(with_middle(middle_draft.with("inhibitAnyPolicy", "critical,0")) ==
        Status::unsupported_policy_constraints);
  CHECK_OK(
      with_middle(middle_draft.with("certificatePolicies", "critical,DER:300730050603883701")));
  CHECK(with_leaf(server_draft.with("crlDistributionPoints", "critical,URI:http://example.com")) ==
        Status::revocation_not_listed);
  CHECK(with_root(root_draft.with("nameConstraints", "critical,permitted;DNS:example.org")) ==
        Status::unsupported_name_constraints);
}

TEST_CASE("Every listed key type goes with every listed hash") {
  const auto passes = [](const TestKey& key, const Signing& how) {
    const TestCertificate root = ca("/CN=Root", key).self_signed();
    TestCertificate server = leaf("DNS:example.com").signed_by(root, how);
    Verifying verifying{root};
    CHECK_OK(verifying.run({server}));
    server.der.back() ^= 1;
    CHECK(verifying.run({server}) == Status::certificate_signature_invalid);
  };
  for (const char* digest : {"SHA256", "SHA384", "SHA512"}) {
    CAPTURE(digest);
    passes(TestKey::p256(), {digest});
    passes(TestKey::p384(), {digest});
    passes(TestKey::rsa(), {digest});
    passes(TestKey::rsa(), {digest, true});
  }
  passes(TestKey::rsa(), {"SHA256", true, 20});
  passes(TestKey::rsa(), {"SHA256", true, 0});
  passes(TestKey::rsa(4096), {});
}

TEST_CASE_FIXTURE(Chain, "A key type or hash that is not listed is named") {
  constexpr std::array p256_only{&pki::ecdsa_p256_sha256};
  verifying.schemes = p256_only;
  CHECK(verifying.run({server_draft.signed_by(middle, {"SHA384"}), middle}) ==
        Status::scheme_not_listed);
  CHECK_SAYS(description(), "found ECDSA with SHA-384");
  const TestCertificate rsa = ca("/CN=RSA", TestKey::rsa()).signed_by(root);
  CHECK(verifying.run({server_draft.signed_by(rsa), rsa}) == Status::scheme_not_listed);
  CHECK_SAYS(description(), "found RSA-2048");
  const TestCertificate edwards = ca("/CN=Edwards", TestKey::ed25519()).signed_by(root);
  CHECK(verifying.run({server_draft.signed_by(edwards), edwards}) == Status::scheme_not_listed);
  CHECK_SAYS(description(), "found Ed25519");
  CHECK(verifying.run({server_draft.signed_by(middle, {"SHA3-256"}), middle}) ==
        Status::unsupported_signature_algorithm);
}

TEST_CASE_FIXTURE(Chain,
                  "Short RSA keys are refused anywhere, and broken hashes below the anchor") {
  CHECK(with_leaf(leaf("DNS:example.com", TestKey::rsa(2047))) == Status::certificate_key_too_weak);
  CHECK_SAYS(description(), "at least 2048 bits in CN=Leaf; found 2047");
  const TestCertificate weak = ca("/CN=Weak", TestKey::rsa(2047)).signed_by(root);
  CHECK(verifying.run({server_draft.signed_by(weak), weak}) == Status::certificate_key_too_weak);
  CHECK(Verifying{weak}.run({server_draft.signed_by(weak)}) == Status::certificate_key_too_weak);

  for (const Signing& how : {Signing{"MD5"}, Signing{"SHA1"}, Signing{"SHA1", true}}) {
    const TestCertificate old_root = ca("/CN=Old", TestKey::rsa()).self_signed(how);
    Verifying old{old_root};
    CHECK_OK(old.run({server_draft.signed_by(old_root), old_root}));
    CHECK(old.run({server_draft.signed_by(old_root, how)}) == Status::certificate_hash_too_weak);
    CHECK(old.run({server, middle_draft.signed_by(old_root, how)}) ==
          Status::certificate_hash_too_weak);
  }
}

TEST_CASE_FIXTURE(Chain, "The two signature algorithms of a certificate must agree") {
  const Buffer with_sha256 = from_hex("2a8648ce3d040302");
  TestCertificate changed = server;
  std::find_end(changed.der.begin(), changed.der.end(), with_sha256.begin(), with_sha256.end())[7] =
      3;
  CHECK(verifying.run({changed, middle}) == Status::signature_algorithm_mismatch);
}

TEST_CASE_FIXTURE(Chain, "An issuer's key that is not on its curve is refused") {
  const Bytes point = pki::Certificate::parse(verifying.anchors)->public_key.key;
  verifying.anchors[static_cast<std::size_t>(&point.back() - verifying.anchors.data())] ^= 1;
  CHECK(verifying.run({server, middle}) == Status::point_not_on_curve);
  CHECK(verifying.failure.position == pki::Failure::trust_anchor);
}
