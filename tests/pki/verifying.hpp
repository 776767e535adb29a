// Verifies a chain with a policy that a test changes one field of.
#pragma once

#include "ferrule/pki/chain_verifier.hpp"
#include "pki/support/certificates.hpp"

namespace ferrule::test {

inline std::string describe(const pki::Failure& failure) {
  std::array<char, pki::Failure::description_size> buffer{};
  return std::string{failure.describe(buffer)};
}

struct Verifying {
  explicit Verifying(std::initializer_list<TestCertificate> roots) : anchors{bundle_of(roots)} {}

  pki::ChainPolicy policy() const {
    return {pki::TrustAnchors{anchors}, schemes, time, purpose, checks};
  }

  Status run(Bytes chain) {
    Buffer workspace(workspace_size);
    return pki::verify_chain(policy(), name, pki::Bundle{chain}, workspace, &failure);
  }
  Status run(std::initializer_list<TestCertificate> chain) { return run(bundle_of(chain)); }

  Buffer anchors;
  pki::SignatureSchemes schemes = pki::all_schemes;
  pki::TimePolicy time = pki::TimePolicy::at(test_time);
  pki::Purpose purpose = pki::Purpose::server;
  pki::PathChecks checks;
  pki::PeerName name = "example.com";
  std::size_t workspace_size = 32768;
  pki::Failure failure;
};

// The usual three certificates.
struct Chain {
  Draft root_draft = ca("/O=Example/CN=Root");
  Draft middle_draft = ca("/CN=Middle");
  Draft server_draft = leaf("DNS:example.com");
  TestCertificate root = root_draft.self_signed();
  TestCertificate middle = middle_draft.signed_by(root);
  TestCertificate server = server_draft.signed_by(middle);
  Verifying verifying{root};

  // These put another certificate in one of the three places.
  Status with_leaf(const Draft& draft) { return verifying.run({draft.signed_by(middle), middle}); }
  Status with_middle(const Draft& draft) { return verifying.run({server, draft.signed_by(root)}); }
  Status with_root(const Draft& draft) {
    verifying.anchors = draft.self_signed().der;
    return verifying.run({server, middle});
  }
  std::string description() const { return describe(verifying.failure); }
};

}  // namespace ferrule::test

#define CHECK_SAYS(text, part)                                 \
  do {                                                         \
    const std::string said = (text);                           \
    CHECK_MESSAGE(said.find(part) != std::string::npos, said); \
  } while (false)
