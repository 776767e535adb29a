// The time and RAM of a verifier's calls on the simulated Cortex-M4, with the smallest budget.
#include "pki/cycles/on_cortex_m4.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

constexpr std::uint64_t longest_allowed_call = 200000;

}  // namespace

#define CHECK_LONGEST_CALL(limit) CHECK_MESSAGE(longest <= (limit), profile)

TEST_CASE_FIXTURE(OnCortexM4, "150 anchors in flash take no more RAM than two, and no long call") {
  workspace_size = 8192;
  const TestCertificate middle = ca("/CN=Middle").signed_by(root, sha384_signing);
  const TestCertificate server = leaf("DNS:example.com").signed_by(middle);
  anchors = bundle_of({root_draft.named(root_name + "X").self_signed(), root});
  REQUIRE_OK(verify({server, middle}));
  const std::pair ram_with_two{stack, spare};
  trust_among_150(root);
  REQUIRE_OK(verify({server, middle}));
  CHECK(std::pair{stack, spare} == ram_with_two);
  CHECK_LONGEST_CALL(WorkBudget::step_cycles);

  trust_among_150(ca("/CN=Other").self_signed());
  CHECK(verify({server, middle, root}) == Status::untrusted_root);
  CHECK_LONGEST_CALL(WorkBudget::step_cycles);
}

TEST_CASE_FIXTURE(OnCortexM4, "Certificates of 16 KiB and a long CRL are taken in slices") {
  const TestCertificate middle =
      ca("/CN=Middle", TestKey::rsa()).padded(16384).signed_by(root, sha384_signing);
  const std::string others = list_of(800, "DNS:host-", ".example.org,");
  const TestCertificate server = leaf(others + "DNS:example.com").signed_by(middle, {"SHA512"});
  REQUIRE(server.der.size() > 16384);
  lists = CrlDraft{.other_entries = 1000}.signed_by(root, sha384_signing);
  CHECK_OK(verify({server, middle}));
  CHECK_LONGEST_CALL(WorkBudget::step_cycles);

  lists = CrlDraft{.revoked = {middle}, .other_entries = 1000}.signed_by(root, sha384_signing);
  CHECK(verify({server, middle}) == Status::certificate_revoked);
  CHECK_LONGEST_CALL(WorkBudget::step_cycles);
  CHECK(verify({leaf(others + "DNS:example.net").signed_by(root)}) == Status::name_mismatch);
  CHECK_LONGEST_CALL(WorkBudget::step_cycles);
}

TEST_CASE_FIXTURE(OnCortexM4, "Hundreds of name constraints are gone through in slices") {
  const std::string subtrees = list_of(400, "permitted;DNS:zone-", ".example.org,");
  const TestCertificate middle =
      ca("/CN=Middle").with("nameConstraints", subtrees + "permitted;DNS:com").signed_by(root);
  CHECK_OK(verify({leaf("DNS:example.com").signed_by(middle), middle}));
  CHECK_LONGEST_CALL(WorkBudget::step_cycles);
}

TEST_CASE_FIXTURE(OnCortexM4, "A chain that is at every limit makes no call too long") {
  using pki::Certificate;
  std::string name;
  for (std::size_t i = 1; i < Certificate::max_name_attributes; ++i) {
    name += "/OU=" + std::string(20, 'a');
  }
  const auto crowded = [](Draft draft) {
    for (int i = 0; i < 24; ++i) draft = draft.with("2.999.2." + std::to_string(i), "DER:05:00");
    return draft.with("extendedKeyUsage", list_of(63, "2.999.3.", ",") + "serverAuth")
        .with("crlDistributionPoints", list_of(63, "URI:http://a/", ",") + "URI:http://a/");
  };
  const TestCertificate upper = crowded(ca(name + "/CN=Upper")).signed_by(root);
  const TestCertificate lower = crowded(ca(name + "/CN=Lower")).signed_by(upper);
  // The leaf spells its issuer another way, so the names are compared letter by letter.
  const TestCertificate respelt = ca(name + "/CN=LOWER", lower.key).self_signed();
  std::vector chain{crowded(leaf("DNS:example.com").named(name + "/CN=Leaf")).signed_by(respelt),
                    lower, upper};
  while (chain.size() < pki::ChainVerifier::max_certificates) {
    chain.push_back(ca("/CN=Extra").signed_by(root));
  }
  chain.push_back(crowded(ca(name + "/CN=Stale")).expired().signed_by(upper));
  chain.push_back(crowded(ca(name + "/CN=Spare")).signed_by(upper));
  CHECK_OK(verify(chain));
  CHECK_LONGEST_CALL(longest_allowed_call);
  CHECK(verify({chain[0], lower}) == Status::unknown_issuer);
  CHECK_LONGEST_CALL(longest_allowed_call);
}

TEST_CASE_FIXTURE(OnCortexM4,
                  "With its arithmetic, a chain of P-384 and RSA-4096 makes no call too long") {
  with_arithmetic = true;
  const TestCertificate middle =
      ca("/CN=Middle", TestKey::rsa(4096)).signed_by(root, sha384_signing);
  const TestCertificate server = leaf("DNS:example.com").signed_by(middle, {"SHA384", true});
  lists = CrlDraft{}.signed_by(middle, sha384_signing);
  CHECK_OK(verify({server, middle}));
  CHECK_LONGEST_CALL(longest_allowed_call);
}
