// Chains and signers on a device that answers late.
#include "ferrule/pki/key_files.hpp"
#include "ferrule/pki/request.hpp"
#include "pki/device/gated_board.hpp"
#include "pki/support/requests.hpp"
#include "pki/verifying.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

struct OnDevice : Chain {
  OnDevice() {
    GatedDevice::ending = job::Outcome::done;
    GatedDevice::cancellations = 0;
  }

  void begin(std::initializer_list<TestCertificate> chain, Route route = {}) {
    verifier.emplace(verifying.policy(), verifying.name, workspace, route);
    for (const TestCertificate& each : chain) REQUIRE_OK(verifier->add(each.der));
  }

  // Lets a job finish at every other poll, and counts those that do.
  template <class Work>
  Status finish(Work& work) {
    jobs = 0;
    for (bool lets = false;; lets = !lets) {
      GatedDevice::may_finish = lets;
      const Status status = work.poll();
      if (lets && !GatedDevice::may_finish) ++jobs;
      GatedDevice::may_finish = false;
      if (status != Status::pending) return status;
    }
  }

  // Nothing can be verified in this many polls unless the device is passed by.
  void poll_in_vain() {
    for (int i = 0; i < 10; ++i) REQUIRE(verifier->poll() == Status::pending);
  }

  Buffer workspace = Buffer(8192);
  std::optional<pki::ChainVerifier> verifier;
  int jobs = 0;
};

}  // namespace

TEST_CASE_FIXTURE(OnDevice, "Verifying a chain never waits for the device") {
  const TestCertificate rsa = ca("/CN=RSA", TestKey::rsa()).signed_by(root);
  begin({server_draft.signed_by(rsa), rsa});
  poll_in_vain();
  CHECK(verifier->spare().empty());
  CHECK_OK(finish(*verifier));
  CHECK(jobs == 3);  // One modexp, then a point and an ECDSA signature.
}

TEST_CASE_FIXTURE(OnDevice, "A chain follows its route") {
  begin({server, middle}, Route::software_only());
  CHECK_OK(finish(*verifier));
  CHECK(jobs == 0);
}

TEST_CASE_FIXTURE(OnDevice, "CRLs are verified on the device too, and dropping frees it") {
  const Buffer list = CrlDraft{}.signed_by(root);
  const pki::Revocation revocation{pki::Bundle{list}};
  verifying.checks.revocation = &revocation;
  const TestCertificate direct = server_draft.signed_by(root);
  begin({direct});
  CHECK_OK(finish(*verifier));
  CHECK(jobs == 4);

  const auto stall_at_the_list = [&] {
    begin({direct});
    for (int job = 0; job < 2; ++job) {
      GatedDevice::may_finish = true;
      poll_in_vain();
    }
  };
  stall_at_the_list();
  stall_at_the_list();
  CHECK(GatedDevice::cancellations == 1);
  GatedDevice::ending = job::Outcome::timeout;
  CHECK(finish(*verifier) == Status::engine_timeout);
}

TEST_CASE_FIXTURE(OnDevice, "A verifier that is dropped frees the device") {
  begin({server, middle});
  poll_in_vain();
  begin({server, middle});
  CHECK(GatedDevice::cancellations == 1);
  CHECK_OK(finish(*verifier));
  CHECK(jobs == 4);
}

TEST_CASE_FIXTURE(OnDevice, "A device's trouble is not blamed on a certificate") {
  GatedDevice::ending = job::Outcome::timeout;
  begin({server, middle});
  CHECK(finish(*verifier) == Status::engine_timeout);
  CHECK(verifier->failure().position == pki::Failure::no_position);
}

TEST_CASE_FIXTURE(OnDevice, "A key in the device signs through a signer") {
  const Buffer blob = server.key.scalar();
  const EcPrivateKey<P256> key{DeviceKey{.owner = GatedDevice::id, .blob = blob}};
  const pki::Signer signer = key;
  Seeded seeded{1};
  Random random{seeded.entropy()};
  Task task{workspace};
  Buffer signature(signer.max_signature_size());
  std::size_t size = 0;
  REQUIRE_OK(signer.start_sign(task, signer.schemes().front(), root.der, random, signature, size));
  CHECK_OK(finish(task));
  CHECK(jobs == 1);
  CHECK(server.key.verifies(root.der, Bytes{signature}.first(size)));

  Buffer digest(sha384.digest_size);
  REQUIRE_OK(hash(sha384, root.der, digest));
  REQUIRE_OK(signer.start_sign_digest(task, signer.schemes().front(), sha384, Buffer{digest},
                                      random, signature, size));
  CHECK_OK(finish(task));
  CHECK(jobs == 1);
  CHECK(server.key.verifies(root.der, Bytes{signature}.first(size), {"SHA384"}));
}

TEST_CASE_FIXTURE(OnDevice, "A key that cannot be exported and answers late signs a request") {
  const Buffer blob = server.key.scalar();
  const EcPrivateKey<P256> key{DeviceKey{.owner = GatedDevice::id, .blob = blob}};
  Buffer point(P256::public_key_size);
  REQUIRE(key.export_to(point) != Status::ok);
  EcPublicKeyDerivation<P256> derivation{key, point};
  REQUIRE_OK(finish(derivation));
  const EcPublicKey<P256> half{point, Route::software_only()};
  Buffer info(pki::max_key_file_size(pki::KeyType::p256));
  info.resize(pki::write_public_key(half, info, {.der = true}).value());

  Seeded seeded{1};
  Random random{seeded.entropy()};
  std::optional<pki::CertificateRequest> request;
  const auto start = [&] {
    request.emplace(key, pki::RequestFields{"CN=device-1", info}, random, workspace);
    for (int i = 0; i < 10; ++i) REQUIRE(request->poll() == Status::pending);
  };
  start();
  start();
  CHECK(GatedDevice::cancellations == 1);
  REQUIRE_OK(finish(*request));
  CHECK(jobs == 1);
  Buffer der(512);
  der.resize(request->write_der(der).value());
  const ReadRequest read = openssl_reads_request(der);
  CHECK(read.verifies);
  CHECK(read.public_key == server.key.public_key_info());

  GatedDevice::ending = job::Outcome::timeout;
  start();
  CHECK(finish(*request) == Status::engine_timeout);
  CHECK(request->write_der(der).status() == Status::engine_timeout);
}
