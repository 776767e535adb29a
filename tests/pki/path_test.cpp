// Finding a path among the certificates that a peer sends.
#include <algorithm>

#include "pki/verifying.hpp"

using namespace ferrule;
using namespace ferrule::test;
using pki::ChainVerifier;

namespace {

void append(Buffer& bundle, Bytes der) { bundle.insert(bundle.end(), der.begin(), der.end()); }

// A leaf under `count` intermediates.
Buffer long_chain(const TestCertificate& root, std::size_t count) {
  Buffer above;
  TestCertificate issuer = root;
  for (std::size_t i = 0; i < count; ++i) {
    issuer = ca("/CN=Level " + std::to_string(i)).signed_by(issuer);
    append(above, issuer.der);
  }
  Buffer chain = leaf("DNS:example.com").signed_by(issuer).der;
  append(chain, above);
  return chain;
}

}  // namespace

TEST_CASE_FIXTURE(Chain, "A chain passes with or without its root") {
  CHECK_OK(verifying.run({server, middle}));
  CHECK_OK(verifying.run({server, middle, root}));
  CHECK_OK(verifying.run({server_draft.signed_by(root)}));
  CHECK(description() == "success");
}

TEST_CASE_FIXTURE(Chain, "After the leaf, order, duplicates and extras make no difference") {
  const TestCertificate lower = ca("/CN=Lower").signed_by(middle);
  const TestCertificate end = server_draft.signed_by(lower);
  const std::array extras{lower.der, middle.der, middle_draft.expired().signed_by(root).der,
                          from_hex("3003020101")};
  std::array<std::size_t, 4> order{0, 1, 2, 3};
  do {
    Buffer chain = bundle_of({end, end, root, server});
    for (const std::size_t i : order) append(chain, extras[i]);
    append(chain, extras[order[0]]);
    CHECK_OK(verifying.run(chain));
  } while (std::next_permutation(order.begin(), order.end()));
}

TEST_CASE_FIXTURE(Chain, "The first certificate is the leaf, whatever follows it") {
  CHECK(verifying.run({middle, server}) == Status::name_mismatch);
}

TEST_CASE_FIXTURE(Chain, "A cross-signed root leads to whichever root is trusted") {
  const Draft old_draft = ca("/CN=Old Root");
  const TestCertificate old_root = old_draft.self_signed();
  const TestCertificate cross = root_draft.signed_by(old_root);
  CHECK_OK(Verifying{root}.run({server, middle, cross}));
  CHECK_OK(Verifying{old_root}.run({server, middle, root, cross}));

  const TestCertificate lapsed_root = old_draft.expired().self_signed();
  const TestCertificate lapsed_cross = root_draft.expired().signed_by(old_root);
  CHECK_OK(Verifying{lapsed_root, root}.run({server, middle, lapsed_cross}));
  CHECK(Verifying{old_root}.run({server, middle, lapsed_cross}) == Status::certificate_expired);
  CHECK(Verifying{lapsed_root}.run({server, middle, cross}) == Status::certificate_expired);
}

TEST_CASE_FIXTURE(Chain, "The search backs out of a dead end") {
  const TestCertificate stranger = ca("/CN=Stranger").self_signed();
  const TestCertificate detour = ca("/CN=Detour").signed_by(stranger);
  const TestCertificate namesake = ca("/CN=Middle").without_key_ids().signed_by(root);
  CHECK_OK(verifying.run({server, namesake, middle_draft.signed_by(detour), detour, middle}));
}

TEST_CASE_FIXTURE(Chain, "CAs that sign each other do not trap the search") {
  const TestCertificate other = ca("/CN=Other").signed_by(middle);
  const TestCertificate looped = middle_draft.signed_by(other);
  CHECK(verifying.run({server, looped, other}) == Status::unknown_issuer);
  CHECK_OK(verifying.run({server, looped, other, middle}));
}

TEST_CASE_FIXTURE(Chain, "An intermediate can be the anchor, and what lies above it is ignored") {
  const TestCertificate weak = middle_draft.signed_by(root, {"SHA1"});
  CHECK_OK(Verifying{weak}.run({server, weak}));
  CHECK_OK(Verifying{middle}.run({server}));
}

TEST_CASE_FIXTURE(Chain, "A leaf that is an anchor passes, but issues nothing") {
  const TestCertificate alone = server_draft.self_signed({"SHA1"});
  Verifying pinned{root, alone};
  CHECK_OK(pinned.run({alone}));
  CHECK(pinned.run({leaf("DNS:example.com").named("/CN=Child").signed_by(alone)}) ==
        Status::issuer_not_a_ca);
  CHECK(verifying.run({server_draft.self_signed()}) == Status::untrusted_root);

  pinned.name = "example.org";
  CHECK(pinned.run({alone}) == Status::name_mismatch);
  const TestCertificate lapsed = server_draft.expired().self_signed();
  CHECK(Verifying{lapsed}.run({lapsed}) == Status::certificate_expired);
}

TEST_CASE_FIXTURE(Chain, "Odd anchors do not spoil a bundle of 150") {
  verifying.anchors = from_hex("3003020101 0400");
  append(verifying.anchors,
         bundle_of({root_draft.expired().self_signed(),
                    ca("/O=Example/CN=Root").without_key_ids().self_signed(),
                    ca("/O=Example/CN=Root", TestKey::ed25519()).self_signed()}));
  const TestCertificate filler = ca("/O=Example/CN=Filler").self_signed();
  for (int i = 0; i < 144; ++i) append(verifying.anchors, filler.der);
  append(verifying.anchors, root.der);
  append(verifying.anchors, from_hex("3082"));
  CHECK_OK(verifying.run({server, middle}));
}

TEST_CASE_FIXTURE(Chain, "Issuer names match without regard to case or runs of spaces") {
  CHECK_OK(with_root(root_draft.named("/O= EXAMPLE  /CN=root")));
  CHECK(with_root(root_draft.named("/O=Exam ple/CN=Root")) == Status::unknown_issuer);
  CHECK(with_root(root_draft.named("/CN=Root/O=Example")) == Status::unknown_issuer);
  CHECK(with_root(root_draft.named("/OU=Example/CN=Root")) == Status::unknown_issuer);
  CHECK(with_root(root_draft.named("/O=Example")) == Status::unknown_issuer);
}

TEST_CASE_FIXTURE(Chain, "A path may have ten certificates and no more") {
  CHECK_OK(verifying.run(long_chain(root, ChainVerifier::max_path_size - 1)));
  CHECK(verifying.run(long_chain(root, ChainVerifier::max_path_size)) == Status::chain_too_complex);
}

TEST_CASE_FIXTURE(Chain, "A flood of possible issuers meets the limit on signature checks") {
  const Draft namesake = ca("/CN=Middle").without_key_ids();
  const auto after_namesakes = [&](std::size_t count) {
    Buffer chain = server.der;
    for (std::size_t i = 0; i < count; ++i) append(chain, namesake.signed_by(root).der);
    append(chain, middle.der);
    return verifying.run(chain);
  };
  CHECK_OK(after_namesakes(ChainVerifier::max_signature_checks - 2));
  CHECK(after_namesakes(ChainVerifier::max_signature_checks - 1) == Status::chain_too_complex);
}

TEST_CASE_FIXTURE(Chain, "Certificates past the limit are left out") {
  const Draft unrelated = ca("/CN=Unrelated");
  Buffer chain = server.der;
  for (std::size_t i = 1; i < ChainVerifier::max_certificates; ++i) {
    append(chain, unrelated.signed_by(root).der);
  }
  append(chain, middle.der);
  CHECK(verifying.run(chain) == Status::chain_too_complex);
}
