// Certificate revocation lists, made by OpenSSL.
#include "ferrule/pki/files.hpp"
#include "pki/verifying.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

struct Revoking : Chain {
  using Required = pki::Revocation::Required;

  Status run(std::initializer_list<Buffer> lists, std::initializer_list<TestCertificate> chain) {
    Buffer all;
    for (const Buffer& list : lists) all.insert(all.end(), list.begin(), list.end());
    const pki::Revocation revocation{pki::Bundle{all}, required};
    verifying.checks.revocation = &revocation;
    const Status status = verifying.run(chain);
    verifying.checks.revocation = nullptr;
    return status;
  }
  Status run(std::initializer_list<Buffer> lists) { return run(lists, {server, middle}); }
  Status with_list(const CrlDraft& draft) { return run({roots_list, draft.signed_by(middle)}); }

  static CrlDraft scoped(const std::string& scope) {
    return {.extensions = {{"issuingDistributionPoint", "critical," + scope}}};
  }

  Required required = Required::all;
  Buffer roots_list = CrlDraft{}.signed_by(root);
  Buffer middles_list = CrlDraft{}.signed_by(middle);
};

}  // namespace

TEST_CASE_FIXTURE(Revoking, "A listed leaf or CA is refused, and no other") {
  CHECK_OK(run({middles_list, roots_list}));
  CHECK_OK(with_list({.revoked = {middle, server_draft.signed_by(middle)}}));
  CHECK(with_list({.revoked = {server}}) == Status::certificate_revoked);
  CHECK_SAYS(description(), "from CN=Middle; found CN=Leaf, as of 2020-01-01T00:00:00Z");
  CHECK(run({middles_list, CrlDraft{{middle}}.signed_by(root)}) == Status::certificate_revoked);
  CHECK(verifying.failure.position == 1);
  CHECK(run({roots_list, middles_list, CrlDraft{{server}}.signed_by(middle)}) ==
        Status::certificate_revoked);
  CHECK(with_list({.revoked = {server}, .entry_extensions = {{"CRLReason", "DER:0a0106"}}}) ==
        Status::certificate_revoked);
}

TEST_CASE_FIXTURE(Revoking, "The policy says who must have a list, but any list is obeyed") {
  CHECK(run({middles_list}) == Status::crl_missing);
  CHECK_SAYS(description(), "a list from O=Example, CN=Root; found none for CN=Middle");
  required = Required::leaf;
  CHECK_OK(run({middles_list}));
  CHECK(run({roots_list}) == Status::crl_missing);
  required = Required::none;
  CHECK_OK(run({}));
  CHECK(run({CrlDraft{{middle}}.signed_by(root)}) == Status::certificate_revoked);
  CHECK(run({CrlDraft{.next_update = test_time - 1}.signed_by(root)}) == Status::crl_expired);
  CHECK(run({buffer_of(bytes_of(to_pem("X509 CRL", roots_list)))}) == Status::crl_malformed);
}

TEST_CASE_FIXTURE(Revoking, "A list counts from its first second to its last, by the time policy") {
  const CrlDraft stale{.next_update = test_time - 1};
  const CrlDraft early{.this_update = test_time + 1};
  CHECK_OK(with_list({.this_update = test_time, .next_update = test_time}));
  CHECK(with_list(stale) == Status::crl_expired);
  CHECK(with_list(early) == Status::crl_not_yet_valid);
  CHECK_OK(run({roots_list, stale.signed_by(middle), middles_list}));
  verifying.time = pki::TimePolicy::at_least(test_time);
  CHECK(with_list(stale) == Status::crl_expired);
  CHECK_OK(with_list(early));
}

TEST_CASE_FIXTURE(Revoking, "Only the issuer's signature makes a list count") {
  const Draft namesake = ca("/CN=Middle");
  CHECK(run({roots_list, CrlDraft{}.signed_by(namesake.self_signed())}) ==
        Status::crl_signer_unknown);
  const Buffer forged = CrlDraft{{server}}.signed_by(namesake.without_key_ids().self_signed());
  CHECK(run({roots_list, forged}) == Status::crl_signature_invalid);
  CHECK_OK(run({roots_list, forged, middles_list}));
  CHECK(run({roots_list, CrlDraft{}.signed_by(middle, {"SHA1"})}) == Status::crl_algorithm_refused);
  CHECK(run({roots_list, middles_list},
            {server, middle_draft.with("keyUsage", "keyCertSign").signed_by(root)}) ==
        Status::wrong_key_usage);
  CHECK_SAYS(description(), "expected cRLSign");

  const TestCertificate rsa = ca("/CN=RSA", TestKey::rsa()).signed_by(root);
  CHECK_OK(run({roots_list, CrlDraft{}.signed_by(rsa, {"SHA512", true})},
               {server_draft.signed_by(rsa), rsa}));
}

TEST_CASE_FIXTURE(Revoking, "No damaged or shortened list clears a certificate") {
  required = Required::leaf;
  verifying.anchors = middle.der;
  const Buffer list = CrlDraft{.other_entries = 1}.signed_by(middle);
  REQUIRE_OK(run({list}, {server}));
  Seeded seeded{4};
  for (int i = 0; i < 60; ++i) {
    Buffer damaged = list;
    const std::size_t at = seeded.below(list.size());
    if (i % 6 == 0) {
      damaged.resize(at);
    } else {
      damaged[at] ^= static_cast<std::uint8_t>(1U << seeded.below(8));
    }
    CHECK(run({damaged}, {server}) != Status::ok);
  }
}

TEST_CASE_FIXTURE(Revoking, "A list speaks only for its scope") {
  CHECK_OK(with_list(scoped("onlyuser:TRUE")));
  CHECK(with_list(scoped("onlyCA:TRUE")) == Status::crl_missing);
  CHECK(with_list(scoped("onlyAA:TRUE")) == Status::crl_missing);
  CHECK(run({scoped("onlyuser:TRUE").signed_by(root), middles_list}) == Status::crl_missing);

  const TestCertificate pointing =
      server_draft
          .with("crlDistributionPoints", "critical,URI:http://a.example/1,URI:http://a.example/2")
          .signed_by(middle);
  const auto at = [&](const std::string& point) {
    return run({roots_list, scoped("fullname:URI:" + point).signed_by(middle)}, {pointing, middle});
  };
  CHECK_OK(at("http://a.example/2"));
  CHECK(at("http://a.example/3") == Status::crl_missing);
  CHECK(with_list(scoped("fullname:URI:http://a.example/1")) == Status::crl_missing);

  // onlySomeReasons: keyCompromise, and then all the others.
  const Buffer some = scoped("DER:300483020640").signed_by(middle);
  const Buffer rest = scoped("DER:30058303073f80").signed_by(middle);
  CHECK(run({roots_list, some}) == Status::crl_missing);
  CHECK_OK(run({roots_list, some, rest}));
}

TEST_CASE_FIXTURE(Revoking, "What a list needs and Ferrule lacks is refused by name") {
  CHECK_OK(with_list({.extensions = {{"2.999.7", "DER:0500"}}}));
  CHECK(with_list({.extensions = {{"2.999.7", "critical,DER:0500"}}}) == Status::unsupported_crl);
  CHECK_SAYS(description(), "the critical extension 2.999.7");
  CHECK(with_list({.other_entries = 1, .entry_extensions = {{"2.999.7", "critical,DER:0500"}}}) ==
        Status::unsupported_crl);
  CHECK(with_list({.other_entries = 1, .entry_extensions = {{"2.5.29.29", "DER:3003820161"}}}) ==
        Status::unsupported_crl);
  CHECK_SAYS(description(), "an indirect CRL");
  const CrlDraft delta{.extensions = {{"2.5.29.27", "critical,DER:020101"}}};
  CHECK(run({roots_list, middles_list, delta.signed_by(middle)}) == Status::unsupported_crl);
  CHECK_SAYS(description(), "a delta CRL");
}

TEST_CASE_FIXTURE(Revoking, "A CA's old key may sign the list for its new one") {
  const TestCertificate new_key = ca("/CN=Middle").signed_by(middle);
  const TestCertificate below = server_draft.signed_by(new_key);
  CHECK_OK(run({roots_list, middles_list}, {below, new_key, middle}));
  CHECK(run({roots_list, CrlDraft{{below}}.signed_by(middle)}, {below, new_key, middle}) ==
        Status::certificate_revoked);
  // The new key cannot vouch for itself.
  CHECK(run({roots_list, CrlDraft{}.signed_by(new_key)}, {below, new_key, middle}) ==
        Status::crl_signer_unknown);
}

TEST_CASE_FIXTURE(Revoking, "A separate key may sign lists, if a CA on the path has certified it") {
  const Draft draft = Draft{"/CN=Middle", TestKey::p256()}.with("keyUsage", "cRLSign");
  const TestCertificate signer = draft.signed_by(root);
  const Buffer list = CrlDraft{}.signed_by(signer);
  CHECK_OK(run({roots_list, list}, {server, signer, middle}));
  CHECK(run({roots_list, CrlDraft{{server}}.signed_by(signer)}, {server, middle, signer}) ==
        Status::certificate_revoked);
  CHECK(run({CrlDraft{{signer}}.signed_by(root), list}, {server, middle, signer}) ==
        Status::certificate_revoked);
  CHECK(verifying.failure.position == 2);

  const TestCertificate false_root = ca("/O=Example/CN=Root").without_key_ids().self_signed();
  for (const TestCertificate& unfit :
       {draft.signed_by(false_root), draft.self_signed(), draft.expired().signed_by(root),
        draft.without("keyUsage").signed_by(root), draft.named("/CN=Other").signed_by(root)}) {
    CHECK(run({roots_list, list}, {server, middle, unfit}) == Status::crl_signer_unknown);
  }
  CHECK(run({roots_list, list}, {server_draft.signed_by(signer), signer}) ==
        Status::issuer_not_a_ca);
}

TEST_CASE_FIXTURE(Revoking, "The search goes on from a revoked CA to its replacement") {
  CHECK_OK(run({CrlDraft{{middle}}.signed_by(root), middles_list},
               {server, middle, middle_draft.signed_by(root)}));
}

TEST_CASE_FIXTURE(Revoking, "A long list costs polls, and no more memory") {
  const Buffer list = CrlDraft{.revoked = {server}, .other_entries = 3000}.signed_by(middle);
  const pki::Revocation revocation{pki::Bundle{list}, Required::leaf};
  verifying.checks.revocation = &revocation;
  Buffer workspace(pki::ChainVerifier::workspace_for(verifying.schemes, 2, verifying.checks));
  pki::ChainVerifier verifier{verifying.policy(), verifying.name, workspace};
  for (const TestCertificate& each : {server, middle}) REQUIRE_OK(verifier.add(each.der));
  std::size_t polls = 0;
  for (WorkBudget budget; verifier.poll(budget = WorkBudget::smallest()) == Status::pending;) {
    REQUIRE(budget.is_spent());
    ++polls;
  }
  CHECK(verifier.poll() == Status::certificate_revoked);
  CHECK(polls > list.size() / 512 + 3000 / 16);
  verifying.checks.revocation = nullptr;
}

TEST_CASE_FIXTURE(Revoking, "CRL files are read from PEM or DER, and other files are named") {
  Buffer both = roots_list;
  both.insert(both.end(), middles_list.begin(), middles_list.end());
  const std::string pem =
      to_pem("X509 CRL", roots_list) + root.pem() + to_pem("X509 CRL", middles_list);
  Buffer output(pem.size());
  CHECK(buffer_of(pki::read_crls(bytes_of(pem), output)->der()) == both);
  CHECK(buffer_of(pki::read_crls(both, {})->der()) == both);
  CHECK(buffer_of(pki::read_certificates(bytes_of(pem), output)->der()) == root.der);

  CHECK(pki::read_crls(bytes_of(pem), {}).status() == Status::output_too_small);
  CHECK(pki::read_crls(bytes_of(root.pem()), output).status() == Status::no_crl);
  CHECK(pki::read_crls(root.der, output).status() == Status::no_crl);
  CHECK(pki::read_crls({}, output).status() == Status::no_crl);
  CHECK(pki::read_crls(bytes_of(to_pem("X509 CRL", both)), output).status() ==
        Status::crl_malformed);
  // Headers that are cut short, and elements of other kinds, would spoil the lists after them.
  for (const char* hex : {"30", "3081", "3082", "308200", "3080", "0200", "1f00"}) {
    CAPTURE(hex);
    const std::string file = to_pem("X509 CRL", from_hex(hex)) + pem;
    CHECK(pki::read_crls(bytes_of(file), output).status() == Status::crl_malformed);
  }
  CHECK(pki::read_certificates(bytes_of(to_pem("X509 CRL", roots_list)), output).status() ==
        Status::file_is_crl);
  CHECK(pki::read_certificates(roots_list, output).status() == Status::file_is_crl);
}

TEST_CASE_FIXTURE(Revoking,
                  "No list or certificate is lost for being in another form than the rest") {
  const auto text = [](Bytes der) { return std::string{text_of(der)}; };
  const std::string pem = to_pem("X509 CRL", roots_list);
  Buffer output(4096);
  for (const std::string& file : {pem + text(middles_list), text(middles_list) + pem}) {
    CHECK(pki::read_crls(bytes_of(file), output).status() == Status::file_mixes_formats);
  }
  for (const std::string& file : {root.pem() + text(middle.der), text(middle.der) + root.pem()}) {
    CHECK(pki::read_certificates(bytes_of(file), output).status() == Status::file_mixes_formats);
  }
  CHECK(pki::read_crls(bytes_of(pem + to_pem("PKCS7", middles_list)), output).status() ==
        Status::file_is_pkcs7);
}
