// Public-key operations on a device that answers late, through the public API.
#include "ferrule/crypto/ecdh.hpp"
#include "ferrule/crypto/ecdsa.hpp"
#include "ferrule/crypto/rsa.hpp"
#include "ferrule/crypto/task.hpp"
#include "ferrule/crypto/x25519.hpp"
#include "job/public_key/late_board.hpp"
#include "kernel/weierstrass/reference.hpp"

namespace ferrule {
namespace {

using engine::Software;
using job::Outcome;
using namespace test;

constexpr int held_scalar = 1234567;
constexpr int device_nonce = 99;

// The work is done at once and admitted later, so a failing job leaves a whole result behind.
Outcome answer_late(job::Progress& progress, Outcome work) {
  REQUIRE(work == Outcome::done);
  return progress.step++ < LateDevice::delay ? Outcome::pending : LateDevice::ending;
}

job::Key resolved(const job::Key& key) {
  static const Buffer held = big_endian(held_scalar, 32);
  return key.device.owner == EngineId::none ? key : job::Key{.secret = held};
}

}  // namespace

Outcome LateDevice::run(job::CheckPoint<P256>& job) {
  return answer_late(job.progress, Software::run(job));
}
Outcome LateDevice::run(job::EcdsaVerify<P256>& job) {
  return answer_late(job.progress, Software::run(job));
}
Outcome LateDevice::run(job::X25519& job) { return answer_late(job.progress, Software::run(job)); }
Outcome LateDevice::run(job::ModExp& job) { return answer_late(job.progress, Software::run(job)); }

Outcome LateDevice::run(job::DerivePoint<P256>& job) {
  const job::Key key = resolved(job.key);
  job::DerivePoint<P256> inner{{job.route, job.curve, key, job.point}};
  return answer_late(job.progress, Software::run(inner));
}

Outcome LateDevice::run(job::Ecdh<P256>& job) {
  const job::Key key = resolved(job.key);
  job::Ecdh<P256> inner{{job.route, job.curve, key, job.peer, job.secret}};
  return answer_late(job.progress, Software::run(inner));
}

Outcome LateDevice::run(job::EcdsaSign<P256>& job) {
  const job::Key key = resolved(job.key);
  const Buffer nonce = job.nonce.empty() ? big_endian(device_nonce, 32) : buffer_of(job.nonce);
  job::EcdsaSign<P256> inner{{job.route, job.curve, key, job.digest, nonce, job.signature}};
  return answer_late(job.progress, Software::run(inner));
}

namespace {

std::uint32_t on_device(JobKind kind) { return job_counts(LateDevice::id, kind).done; }
std::uint32_t in_software(JobKind kind) { return job_counts(EngineId::software, kind).done; }

struct Bench {
  Bench() {
    REQUIRE_OK(peer.set(joined({4}, curve.times_generator(5))));
    LateDevice::ending = Outcome::done;
    LateDevice::cancellations = 0;
    reset_job_counts();
  }
  Buffer secret_for(int scalar) const {
    return curve.number(curve.first_of(curve.times_generator(5 * scalar)));
  }

  const ReferenceCurve curve{"prime256v1"};
  const EcPrivateKey<P256> key{curve.number(7)};
  const DeviceKey handle{LateDevice::id};
  const Buffer digest = curve.number(11);
  const Buffer blank = Buffer(32, 0xa5);
  EcPublicKey<P256> peer;
  Buffer output = blank;
  Seeded seeded{1};
  Random random{seeded.entropy()};
};

template <class Operation>
Status poll_to_end(Operation&& operation) {
  for (std::uint32_t i = 0; i < LateDevice::delay; ++i) CHECK_EQ(operation.poll(), Status::pending);
  return operation.poll();
}

TEST_CASE_FIXTURE(Bench, "A pending operation writes nothing, then gives its result once") {
  EcdhAgreement<P256> agreement{key, peer, output};
  CHECK_EQ(agreement.poll(), Status::pending);
  CHECK_EQ(agreement.poll(), Status::pending);
  CHECK_EQ(output, blank);
  CHECK_OK(agreement.poll());
  CHECK_OK(agreement.poll());
  CHECK_OK(agreement.wait());
  CHECK_EQ(output, secret_for(7));
  CHECK_EQ(on_device(JobKind::ecdh), 1);
  CHECK_EQ(in_software(JobKind::ecdh), 0);
}

TEST_CASE_FIXTURE(Bench, "Every kind of operation can be polled") {
  Buffer point(65);
  CHECK_OK(poll_to_end(EcPublicKeyDerivation<P256>{key, point}));
  CHECK_EQ(point, joined({4}, curve.times_generator(7)));

  Buffer signature(64);
  const EcPublicKey<P256> public_key{point};
  CHECK_OK(poll_to_end(EcdsaSigning<P256>{key, digest, random, signature}));
  CHECK_OK(poll_to_end(EcdsaVerification<P256>{public_key, digest, signature}));
  CHECK_EQ(poll_to_end(EcdsaVerification<P256>{peer, digest, signature}),
           Status::signature_mismatch);

  const Buffer zeros(32);
  CHECK_EQ(poll_to_end(X25519Agreement{X25519PrivateKey{digest}, zeros, output}),
           Status::point_of_small_order);

  const Buffer modulus(256, 0xff);
  const Buffer three{3};
  const Buffer forged(256, 1);
  const RsaPublicKey rsa{modulus, three};
  CHECK_EQ(poll_to_end(RsaPkcs1Verification{rsa, sha256, digest, forged}),
           Status::signature_mismatch);
  CHECK_EQ(poll_to_end(RsaPssVerification{rsa, sha256, digest, forged}),
           Status::signature_mismatch);
  CHECK_EQ(on_device(JobKind::modexp), 2);
}

TEST_CASE_FIXTURE(Bench, "A second job runs in software while the device is taken") {
  EcdhAgreement<P256> first{key, peer, output};
  REQUIRE_EQ(first.poll(), Status::pending);
  Buffer second(32);
  CHECK_OK(EcdhAgreement<P256>(key, peer, second).poll());
  CHECK_EQ(in_software(JobKind::ecdh), 1);
  CHECK_OK(first.wait());
  CHECK_EQ(on_device(JobKind::ecdh), 1);
  CHECK_EQ(output, secret_for(7));
  CHECK_EQ(second, output);
}

TEST_CASE_FIXTURE(Bench, "Destroying a pending operation, or its task, frees the device") {
  CHECK_EQ(EcdhAgreement<P256>(key, peer, output).poll(), Status::pending);
  CHECK_EQ(LateDevice::cancellations, 1);

  Buffer workspace(Task::workspace_for<EcdhAgreement<P256>>);
  Task task{workspace};
  REQUIRE_OK(task.start<EcdhAgreement<P256>>(key, peer, output));
  CHECK_EQ(task.poll(), Status::pending);
  task.cancel();
  CHECK_EQ(LateDevice::cancellations, 2);
  CHECK_EQ(output, blank);

  CHECK_OK(ecdh(key, peer, output));
  CHECK_EQ(on_device(JobKind::ecdh), 1);
  CHECK_EQ(in_software(JobKind::ecdh), 0);
  CHECK_EQ(LateDevice::cancellations, 2);
}

TEST_CASE_FIXTURE(Bench, "A device's key derives, agrees and signs on its device alone") {
  const EcPrivateKey<P256> held{handle};
  EcPublicKey<P256> public_key;
  REQUIRE_OK(public_key.derive(held));
  CHECK_EQ(buffer_of(public_key.bytes()), joined({4}, curve.times_generator(held_scalar)));

  Buffer signature(64);
  REQUIRE_OK(ecdsa_sign(held, digest, random, signature));
  CHECK_EQ(signature, curve.sign(held_scalar, device_nonce, 11));

  Buffer other(32);
  EcdhAgreement<P256> in_the_way{key, peer, other};
  EcdhAgreement<P256> waiting{held, peer, output};
  REQUIRE_EQ(in_the_way.poll(), Status::pending);
  for (int i = 0; i < 5; ++i) CHECK_EQ(waiting.poll(), Status::pending);
  CHECK_OK(in_the_way.wait());
  CHECK_OK(waiting.wait());
  CHECK_EQ(output, secret_for(held_scalar));
  CHECK_EQ(in_software(JobKind::ec_key) + in_software(JobKind::ecdsa) + in_software(JobKind::ecdh),
           0);
}

TEST_CASE_FIXTURE(Bench, "What a device cannot do with its key is a named error") {
  const EcPrivateKey<P256> held{handle};
  Buffer signature(96);
  CHECK_EQ(held.export_to(output), Status::key_not_exportable);
  CHECK_EQ(ecdsa_sign_deterministic(held, sha256, digest, signature), Status::device_key_unusable);
  CHECK_EQ(ecdsa_sign(EcPrivateKey<P384>{handle}, digest, random, signature),
           Status::device_key_unusable);
  CHECK_EQ(x25519_public_key(X25519PrivateKey{handle}, output), Status::device_key_unusable);
  CHECK_EQ(output, blank);
  CHECK_EQ(signature, Buffer(96));
}

TEST_CASE_FIXTURE(Bench, "A plain key follows its route, though its nonce needs a hash") {
  Buffer signature(96);
  const auto sign = [&]<class Curve>(Curve /*curve*/, Route route) {
    const EcPrivateKey<Curve> routed{Buffer(Curve::private_key_size, 1), route};
    return ecdsa_sign(routed, digest, random, signature);
  };
  CHECK_OK(sign(P256{}, Route::only(LateDevice::id)));
  CHECK_EQ(on_device(JobKind::ecdsa), 1);
  CHECK_EQ(sign(P384{}, Route::only(LateDevice::id)), Status::no_engine);
  CHECK_OK(sign(P384{}, Route::any()));
  CHECK_OK(sign(P256{}, Route::software_only()));
  CHECK_EQ(in_software(JobKind::ecdsa), 2);
}

TEST_CASE_FIXTURE(Bench, "A failing device releases no result and no verdict, and recovers") {
  const Buffer point = buffer_of(peer.bytes());
  const Buffer valid = curve.sign(5, 3, 11);
  Buffer signature(64);

  LateDevice::ending = Outcome::timeout;
  CHECK_EQ(ecdh(key, peer, output), Status::engine_timeout);
  CHECK_EQ(ecdsa_verify(peer, digest, valid), Status::engine_timeout);
  LateDevice::ending = Outcome::fault;
  CHECK_EQ(ecdsa_sign(key, digest, random, signature), Status::engine_fault);
  CHECK_EQ(EcPublicKey<P256>{point}.status(), Status::engine_fault);
  CHECK_EQ(output, blank);
  CHECK_EQ(signature, Buffer(64));

  LateDevice::ending = Outcome::done;
  CHECK_OK(ecdsa_verify(peer, digest, valid));
  CHECK_EQ(on_device(JobKind::ecdsa), 1);
  CHECK_EQ(in_software(JobKind::ecdsa), 0);
}

}  // namespace
}  // namespace ferrule
