// Public-key pinning.
#include <openssl/sha.h>

#include "pki/verifying.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

struct Pinning : Chain {
  Status run(std::initializer_list<TestCertificate> pinned,
             std::initializer_list<TestCertificate> chain) {
    std::vector<pki::KeyPin> keys;
    for (const TestCertificate& each : pinned) {
      const Buffer key = each.key.public_key_info();
      SHA256(key.data(), key.size(), keys.emplace_back().data());
    }
    const pki::Pins pins{keys};
    verifying.checks.pins = &pins;
    const Status status = verifying.run(chain);
    verifying.checks.pins = nullptr;
    return status;
  }

  TestCertificate stranger = ca("/CN=Stranger").signed_by(root);
};

constexpr pki::KeyPin written_pin =
    pki::key_pin("01aB000000000000000000000000000000000000000000000000000000000f9F");
static_assert(written_pin[0] == 0x01 && written_pin[1] == 0xab && written_pin[31] == 0x9f);

}  // namespace

TEST_CASE_FIXTURE(Pinning, "A pin may be the leaf's, a CA's or the anchor's, among others") {
  for (const TestCertificate& each : {server, middle, root}) {
    CHECK_OK(run({stranger, each}, {server, middle}));
  }
  CHECK_OK(run({server}, {server_draft.valid(0, test_time + day).signed_by(root)}));
}

TEST_CASE_FIXTURE(Pinning, "A pinned key counts only on the path, and excuses nothing") {
  CHECK(run({stranger}, {server, stranger, middle}) == Status::pin_mismatch);
  const pki::KeyPin leafs = pki::pin_of(pki::Certificate::parse(server.der)->public_key).value();
  CHECK_SAYS(description(), "found " + to_hex(leafs).substr(0, 48));
  CHECK(run({}, {server, middle}) == Status::pin_mismatch);
  CHECK(run({server}, {server}) == Status::unknown_issuer);
  CHECK(run({server}, {server_draft.expired().signed_by(root)}) == Status::certificate_expired);
}

TEST_CASE_FIXTURE(Pinning, "Of two paths, the one with the pin is found") {
  const TestCertificate old_root = ca("/CN=Old").self_signed();
  verifying.anchors = bundle_of({root, old_root});
  CHECK_OK(run({old_root}, {server, middle, root_draft.signed_by(old_root)}));
  CHECK(run({old_root}, {server, middle}) == Status::pin_mismatch);
}

TEST_CASE_FIXTURE(Pinning, "A leaf that is an anchor must still match") {
  verifying.anchors = server.der;
  CHECK_OK(run({server}, {server}));
  CHECK(run({middle}, {server, middle}) == Status::pin_mismatch);
}
