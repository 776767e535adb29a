// The verifier's use of its workspace, as TLS drives it.
#include <algorithm>

#include "pki/verifying.hpp"

using namespace ferrule;
using namespace ferrule::test;
using pki::ChainVerifier;

namespace {

// Puts the certificate together at the end of the spare room, and scrubs that afterwards.
void add_in_place(ChainVerifier& verifier, const Buffer& der) {
  if (der.size() > verifier.spare().size()) return verifier.leave_out(der.size());
  const MutableBytes place = verifier.spare().last(der.size());
  std::copy(der.begin(), der.end(), place.begin());
  CHECK_OK(verifier.start_add(place));
  Status status = Status::pending;
  while (status == Status::pending) {
    WorkBudget budget = WorkBudget::smallest();
    status = verifier.poll_add(budget);
    if (status == Status::pending) CHECK(verifier.spare().empty());
  }
  CHECK_OK(status);
  std::fill(verifier.spare().begin(), verifier.spare().end(), 0xee);
}

struct InPlace : Chain {
  static constexpr std::array p256_only{&pki::ecdsa_p256_sha256};
  InPlace() { verifying.schemes = p256_only; }

  pki::Failure run(std::size_t size, std::initializer_list<TestCertificate> chain) {
    Buffer workspace(size + 1);
    ChainVerifier verifier{verifying.policy(), "example.com", MutableBytes{workspace}.subspan(1)};
    for (const TestCertificate& each : chain) add_in_place(verifier, each.der);
    (void)verifier.wait();
    return verifier.failure();
  }
};

}  // namespace

TEST_CASE_FIXTURE(InPlace, "A chain over 16 KiB passes through a workspace of 5 KiB") {
  const TestCertificate extra = server_draft.padded(3000).signed_by(root);
  CHECK_OK(run(5120, {server_draft.padded(3500).signed_by(middle), extra, extra, extra,
                      middle_draft.padded(3500).signed_by(root)})
               .status);
}

TEST_CASE_FIXTURE(InPlace, "At every size, the chain passes or the error gives a size that does") {
  std::size_t size = 0;
  for (pki::Failure failure; (failure = run(size, {server, middle})).status != Status::ok; ++size) {
    REQUIRE(failure.status == Status::workspace_too_small);
    CHECK(failure.found.number == size);
    const auto needed = static_cast<std::size_t>(failure.expected.number);
    if (size % 16 == 0) CHECK_OK(run(needed, {server, middle}).status);
  }
  CHECK(size <= ChainVerifier::workspace_for(p256_only, 2));
}

TEST_CASE_FIXTURE(InPlace,
                  "With every check listed, the size that an error gives is still enough") {
  const TestCertificate limited =
      middle_draft.with("nameConstraints", "permitted;DNS:example.com").signed_by(root);
  const TestCertificate pointing =
      server_draft.with("crlDistributionPoints", "URI:http://example.com/1").signed_by(middle);
  const Buffer list =
      CrlDraft{.extensions = {{"issuingDistributionPoint", "fullname:URI:http://example.com/1"}}}
          .signed_by(middle);
  const pki::Revocation revocation{pki::Bundle{list}, pki::Revocation::Required::leaf};
  verifying.checks = {.name_constraints = &pki::name_constraints, .revocation = &revocation};
  const std::size_t enough = ChainVerifier::workspace_for(p256_only, 2, verifying.checks);
  CHECK_OK(run(enough, {pointing, limited}).status);
  for (std::size_t size = 0; size < enough; size += 199) {
    const pki::Failure failure = run(size, {pointing, limited});
    if (failure.status == Status::ok) break;
    REQUIRE(failure.status == Status::workspace_too_small);
    CHECK_OK(run(static_cast<std::size_t>(failure.expected.number), {pointing, limited}).status);
  }
}

TEST_CASE_FIXTURE(Chain, "A poll checks one signature at most, and looks at only a few anchors") {
  const auto polls = [&](std::initializer_list<TestCertificate> chain) {
    Buffer workspace(8192);
    ChainVerifier verifier{verifying.policy(), "example.com", workspace};
    for (const TestCertificate& each : chain) add_in_place(verifier, each.der);
    std::size_t count = 1;
    while (verifier.poll() == Status::pending) ++count;
    CHECK_OK(verifier.poll());
    return count;
  };
  const TestCertificate lower = ca("/CN=Lower").signed_by(middle);
  CHECK(polls({server_draft.signed_by(lower), lower, middle}) >= 3);

  // The workspace is the same for one anchor and for 150.
  const Buffer filler = ca("/CN=Filler").self_signed().der;
  for (int i = 1; i < 150; ++i) {
    verifying.anchors.insert(verifying.anchors.begin(), filler.begin(), filler.end());
  }
  CHECK(polls({server, middle}) >= 10);
}

TEST_CASE_FIXTURE(InPlace, "A certificate that fills the spare room is summarised over itself") {
  const TestCertificate wordy =
      server_draft.named("/O=" + std::string(60, 'o') + "/CN=Leaf").padded(500).signed_by(root);
  const auto size_to_hold = [&](const TestCertificate& certificate) {
    Buffer workspace(8192);
    const ChainVerifier verifier{verifying.policy(), pki::any_name, workspace};
    return certificate.der.size() + workspace.size() - verifier.spare().size();
  };
  CHECK_OK(run(size_to_hold(wordy), {wordy}).status);

  // Ed25519's summary is as large as the certificate, and takes several steps to move.
  verifying.schemes = pki::all_schemes;
  const TestCertificate edwards = ca("/CN=Edwards", TestKey::ed25519()).self_signed();
  verifying.anchors = edwards.der;
  const TestCertificate large = server_draft.padded(10000).signed_by(edwards);
  CHECK_OK(run(large.der.size() + ChainVerifier::workspace_for(pki::all_schemes, 0) + 96, {large})
               .status);
}

TEST_CASE_FIXTURE(Chain, "Ed25519 hashes a large certificate a slice at each poll") {
  const TestCertificate edwards = ca("/CN=Edwards", TestKey::ed25519()).self_signed();
  verifying.anchors = edwards.der;
  const auto polls = [&](std::size_t padding) {
    Buffer workspace(32768);
    ChainVerifier verifier{verifying.policy(), "example.com", workspace};
    add_in_place(verifier, server_draft.padded(padding).signed_by(edwards).der);
    std::size_t count = 0;
    while (verifier.poll() == Status::pending) ++count;
    CHECK_OK(verifier.poll());
    return count;
  };
  // SHA-512 takes 72 cycles a byte, and a poll may overrun by half a step.
  CHECK(polls(24000) >= polls(10) + 24000 * 72 / (WorkBudget::step_cycles * 3 / 2) - 2);
}

TEST_CASE_FIXTURE(Chain, "A certificate is taken whole before the next, or before the verdict") {
  Buffer workspace(8192);
  ChainVerifier verifier{verifying.policy(), "example.com", workspace};
  WorkBudget unlimited;
  REQUIRE_OK(verifier.start_add(server.der));
  CHECK(verifier.start_add(middle.der) == Status::wrong_state);
  CHECK_OK(verifier.poll_add(unlimited));
  CHECK(verifier.leaf_key().der.empty());
  REQUIRE_OK(verifier.start_add(middle.der));
  CHECK_OK(verifier.poll(unlimited));
  CHECK(verifier.poll_add(unlimited) == Status::wrong_state);

  ChainVerifier refusing{verifying.policy(), "example.org", workspace};
  REQUIRE_OK(refusing.start_add(server.der));
  CHECK(refusing.wait() == Status::name_mismatch);
}

TEST_CASE_FIXTURE(InPlace, "An extra that finds no room matters only if it was needed") {
  const std::size_t size = ChainVerifier::workspace_for(p256_only, 2);
  const auto extra = [&] { return ca("/CN=Extra").signed_by(root); };
  const TestCertificate huge = ca("/CN=Huge").padded(size).signed_by(root);
  CHECK_OK(run(size, {server, huge, middle, extra(), extra(), extra()}).status);
  CHECK(run(size, {server, extra(), extra(), extra(), middle}).status ==
        Status::workspace_too_small);
}

TEST_CASE_FIXTURE(InPlace, "The certificate after a leaf that was left out is not taken for it") {
  const TestCertificate huge = leaf("DNS:other.com").padded(4096).signed_by(middle);
  CHECK(run(4096, {huge, server, middle}).status == Status::workspace_too_small);
  CHECK(run(4096, {huge, middle}).status == Status::workspace_too_small);
}

TEST_CASE_FIXTURE(Chain, "Duplicates and certificates that can issue nothing take no room") {
  Buffer workspace(8192);
  ChainVerifier verifier{verifying.policy(), pki::any_name, workspace};
  add_in_place(verifier, server.der);
  add_in_place(verifier, middle.der);
  const std::size_t spare = verifier.spare().size();
  for (const Buffer& extra : {middle.der, server.der, root.der, Buffer{}, Buffer(100, 0x30)}) {
    add_in_place(verifier, extra);
  }
  CHECK(verifier.spare().size() == spare);
  CHECK_OK(verifier.wait());
}

TEST_CASE_FIXTURE(Chain, "The leaf's key is given only after success, beside all the other room") {
  Buffer workspace(8192);
  ChainVerifier verifier{verifying.policy(), "example.com", workspace};
  add_in_place(verifier, server.der);
  add_in_place(verifier, middle.der);
  CHECK(verifier.leaf_key().type == pki::KeyType::unknown);
  REQUIRE_OK(verifier.wait());
  std::fill(verifier.spare().begin(), verifier.spare().end(), 0);
  CHECK(buffer_of(verifier.leaf_key().der) == server.key.public_key_info());
  CHECK(verifier.spare().size() == workspace.size() - verifier.leaf_key().der.size());
  CHECK(verifier.add(root.der) == Status::wrong_state);
  CHECK_OK(verifier.poll());
}

TEST_CASE_FIXTURE(Chain, "A refused leaf stays refused, whatever is added after it") {
  Buffer workspace(8192);
  ChainVerifier verifier{verifying.policy(), "example.com", workspace};
  CHECK(verifier.add(middle.der) == Status::name_mismatch);
  CHECK(verifier.add(server.der) == Status::name_mismatch);
  CHECK(verifier.wait() == Status::name_mismatch);
  CHECK(verifier.leaf_key().der.empty());
}
