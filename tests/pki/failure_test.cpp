// Each mistake gets a message of its own, with what was expected and what was found.
#include <set>

#include "pki/verifying.hpp"

using namespace ferrule;
using namespace ferrule::test;

static_assert(std::is_trivially_copyable_v<pki::Failure> && sizeof(pki::Failure) <= 150);

TEST_CASE_FIXTURE(Chain, "A wrong CA is told from a missing intermediate by what is named") {
  CHECK(verifying.run({server, root}) == Status::unknown_issuer);
  CHECK(description() ==
        "certificate 0 (the leaf): the issuer is neither in the chain nor a trust anchor; add its "
        "root to the anchors, or have the peer send the missing intermediate (expected the issuer "
        "CN=Middle; found only the anchor O=Example, CN=Root)");

  verifying.anchors = bundle_of({ca("/CN=One").self_signed(), ca("/CN=Two").self_signed()});
  CHECK(verifying.run({server, middle}) == Status::unknown_issuer);
  CHECK_SAYS(description(), "certificate 1: ");
  CHECK_SAYS(description(),
             "issuer O=Example, CN=Root; found 2 other anchors, the first being CN=One");
  CHECK(verifying.run({server, root, middle}) == Status::untrusted_root);
  CHECK(verifying.failure.position == 1);

  CHECK(with_root(ca("/O=Example/CN=Root")) == Status::wrong_issuer_key);
  CHECK(with_root(ca("/O=Example/CN=Root").without_key_ids()) ==
        Status::certificate_signature_invalid);
}

TEST_CASE_FIXTURE(Chain, "A wrong name shows the names that the certificate has") {
  CHECK(with_leaf(leaf("DNS:a.org,IP:192.0.2.1")) == Status::name_mismatch);
  CHECK_SAYS(description(), "(expected example.com; found DNS:a.org, IP:192.0.2.1)");
  CHECK(with_leaf(server_draft.named("/CN=example.com").without("subjectAltName")) ==
        Status::name_mismatch);
  CHECK_SAYS(description(), "found no subjectAltName, only the subject CN=example.com)");
  CHECK(with_leaf(leaf("DNS:" + std::string(60, 'a'))) == Status::name_mismatch);
  CHECK_SAYS(description(), "aaa...)");
}

TEST_CASE_FIXTURE(Chain, "Faults of time give both times") {
  CHECK(with_middle(middle_draft.valid(0, test_time - day)) == Status::certificate_expired);
  CHECK_SAYS(description(), "up to 2029-12-31T00:00:00Z for CN=Middle; found 2030-01-01T00:00:00Z");
  CHECK(verifying.failure.expected.number == test_time - day);
  CHECK(with_leaf(server_draft.valid(test_time + 1, test_time + day)) ==
        Status::certificate_not_yet_valid);
  CHECK_SAYS(description(), "from 2030-01-01T00:00:01Z for CN=Leaf; found 2030-01-01T00:00:00Z");
  verifying.time = pki::TimePolicy::clock([] { return pki::UnixTime{42}; });
  CHECK(verifying.run({server, middle}) == Status::clock_not_set);
  CHECK_SAYS(description(), "from 2020-01-01T00:00:00Z; found 1970-01-01T00:00:42Z");
}

TEST_CASE_FIXTURE(Chain, "The fault reported is the one that mattered, not an extra's") {
  const TestCertificate lapsed = middle_draft.expired().signed_by(root);
  const TestCertificate stray = ca("/CN=Stray").expired().signed_by(root);
  CHECK(verifying.run({server, stray}) == Status::unknown_issuer);
  CHECK(verifying.run({server, stray, lapsed, root}) == Status::certificate_expired);
  CHECK(verifying.failure.position == 2);
  verifying.anchors = ca("/CN=Other").self_signed().der;
  CHECK(verifying.run({server, lapsed, middle}) == Status::unknown_issuer);
}

TEST_CASE_FIXTURE(Chain, "A name too long to show is shown by its common name") {
  CHECK(with_leaf(server_draft.named("/O=" + std::string(60, 'o') + "/CN=Leaf").expired()) ==
        Status::certificate_expired);
  CHECK_SAYS(description(), " for CN=Leaf;");
}

TEST_CASE_FIXTURE(Chain,
                  "A refused CA is blamed, whatever namesakes and other faults come with it") {
  const TestCertificate lapsed = middle_draft.expired().signed_by(root);
  const TestCertificate new_key = ca("/CN=Middle").signed_by(middle);
  const TestCertificate lower = ca("/CN=Lower").signed_by(new_key);
  const TestCertificate lower_new_key = ca("/CN=Lower").signed_by(lower);
  CHECK(verifying.run({server_draft.signed_by(lower_new_key), lower, lower_new_key, new_key,
                       lapsed}) == Status::certificate_expired);
  CHECK(verifying.failure.position == 4);

  const TestCertificate not_a_ca = ca("/CN=Lowest").without("basicConstraints").signed_by(lower);
  CHECK(verifying.run({server_draft.signed_by(not_a_ca), lapsed, new_key, lower, not_a_ca}) ==
        Status::issuer_not_a_ca);
}

TEST_CASE_FIXTURE(Chain, "Mistakes in the set-up are named before any certificate is judged") {
  CHECK(verifying.run(Bytes{}) == Status::no_certificate);
  verifying.anchors = buffer_of(bytes_of(root.pem()));
  CHECK(verifying.run({server, middle}) == Status::no_trust_anchors);
  verifying.anchors.clear();
  CHECK(verifying.run({server, middle}) == Status::no_trust_anchors);
  verifying.name = "example.com:443\n";
  CHECK(verifying.run({server, middle}) == Status::peer_name_malformed);
  CHECK_SAYS(description(), R"(found "example.com:443\x0a")");
}

TEST_CASE("Every status has a description of its own, which fits the stated size") {
  constexpr std::array statuses{
#define FERRULE_STATUS(name, number, message) Status::name,
#include "ferrule/base/status/pki.def"
#undef FERRULE_STATUS
  };
  pki::Failure::Value longest{INT64_MAX};
  longest.text.fill('x');
  std::set<std::string> seen;
  for (const Status status : statuses) {
    const std::string text = describe({status, 0, pki::Failure::no_offset, longest, longest});
    CHECK_MESSAGE(text.size() + 1 < pki::Failure::description_size, text);
    CHECK(seen.insert(text).second);
  }
}
