// Routing, fallback and composition as an application sees them.
#include <atomic>
#include <thread>

#include "ferrule/crypto/block_modes.hpp"
#include "ferrule/crypto/ccm.hpp"
#include "ferrule/crypto/gcm.hpp"
#include "ferrule/crypto/hkdf.hpp"
#include "ferrule/crypto/hmac.hpp"
#include "job/mock_board.hpp"
#include "support/reference.hpp"
#include "support/testing.hpp"

using namespace ferrule;
using namespace ferrule::test;
using job::Outcome;

namespace {

const Buffer key_in_slot = Seeded{1}.bytes(16);
const Buffer plain_key = Seeded{2}.bytes(16);
constexpr std::array<std::uint8_t, 16> counter{1, 2, 3};
constexpr EngineId device = MockDevice::id;

Outcome scripted_outcome = Outcome::done;
std::atomic<int> inside_device = 0;
std::atomic<bool> device_was_shared = false;

struct Fixture {
  Fixture() {
    scripted_outcome = Outcome::done;
    for (const EngineInfo& engine : engines()) REQUIRE_OK(set_engine_enabled(engine.id, true));
    reset_job_counts();
  }

  static std::uint32_t done(EngineId engine, JobKind kind) { return job_counts(engine, kind).done; }

  // Encrypts, checks the answer, and tells which engine did the work.
  static EngineId engine_for(const AesKey& key, Bytes key_bytes, std::size_t size) {
    reset_job_counts();
    const Buffer input = Seeded{3}.bytes(size);
    Buffer output(size);
    CHECK_OK(ctr_crypt(key, counter, input, output));
    CHECK(output == reference::aes("CTR", key_bytes, counter, input));
    const std::uint32_t on_device = done(device, JobKind::aes_ctr);
    CHECK(on_device + done(EngineId::software, JobKind::aes_ctr) == 1);
    return on_device != 0 ? device : EngineId::software;
  }

  static EngineId engine_for(Route route, std::size_t size) {
    return engine_for(AesKey{plain_key, route}, plain_key, size);
  }
};

}  // namespace

Outcome MockDevice::run(job::Ctr<Aes>& job) {
  if (++inside_device != 1) device_was_shared = true;
  const Bytes key = job.key.device.slot == key_slot ? key_in_slot : job.key.secret;
  const Buffer output = reference::aes("CTR", key, job.counter, job.input);
  if (scripted_outcome != Outcome::declined)
    std::copy(output.begin(), output.end(), job.output.begin());
  --inside_device;
  return scripted_outcome;
}

Outcome MockDevice::run(job::HashMessage<JobKind::sha256>& job) {
  return scripted_outcome == Outcome::done ? engine::Software::run(job) : scripted_outcome;
}

Outcome MockDevice::run(job::HashStream<JobKind::sha256>& job) {
  return scripted_outcome == Outcome::done ? engine::Software::run(job) : scripted_outcome;
}

TEST_CASE_FIXTURE(Fixture, "by default a job goes to hardware from its threshold up") {
  CHECK(engine_for(Route::any(), MockDevice::threshold) == device);
  CHECK(engine_for(Route::any(), MockDevice::threshold - 16) == EngineId::software);
  CHECK(job_counts(device, JobKind::aes_ctr).declined == 1);
}

TEST_CASE_FIXTURE(Fixture, "a key's route overrules the threshold") {
  CHECK(engine_for(Route::software_only(), 256) == EngineId::software);
  CHECK(engine_for(Route::prefer(EngineId::user_2), 256) == EngineId::software);
  for (const Route route : {Route::prefer_hardware(), Route::prefer(device), Route::hardware_only(),
                            Route::only(device)}) {
    CHECK(engine_for(route, 16) == device);
  }
}

TEST_CASE_FIXTURE(Fixture, "past a device's limit a job falls back, unless its route forbids it") {
  const Buffer key = Seeded{4}.bytes(24);
  CHECK(engine_for(AesKey{key}, key, 256) == EngineId::software);
  CHECK(engine_for(AesKey{key, Route::prefer_hardware()}, key, 256) == EngineId::software);

  Buffer data(256, 0x11);
  CHECK(ctr_crypt(AesKey{key, Route::hardware_only()}, counter, data, data) == Status::no_engine);
  CHECK(data == Buffer(256, 0x11));
}

TEST_CASE_FIXTURE(Fixture, "a device that declines at run time leaves the job to software") {
  scripted_outcome = Outcome::declined;
  CHECK(engine_for(Route::any(), 256) == EngineId::software);
}

TEST_CASE_FIXTURE(Fixture, "an engine, or one kind of its jobs, can be switched off") {
  REQUIRE_OK(set_engine_enabled(device, JobKind::aes_ctr, false));
  CHECK(engine_for(Route::any(), 256) == EngineId::software);
  Buffer digest(32);
  CHECK_OK(hash(sha256, Buffer(100), digest));
  CHECK(hardware_job_count(JobKind::sha256) == 1);

  REQUIRE_OK(set_engine_enabled(device, false));
  CHECK_OK(hash(sha256, Buffer(100), digest));
  CHECK(done(EngineId::software, JobKind::sha256) == 1);

  REQUIRE_OK(set_engine_enabled(device, true));
  CHECK(engine_for(Route::any(), 256) == device);
  CHECK(set_engine_enabled(EngineId::stm32_cryp, false) == Status::unknown_engine);
}

TEST_CASE_FIXTURE(Fixture, "with software off, hardware takes even a small job") {
  REQUIRE_OK(set_engine_enabled(EngineId::software, false));
  CHECK(engine_for(Route::any(), 16) == device);
}

TEST_CASE_FIXTURE(Fixture, "a busy device means software, or a wait if the route insists") {
  REQUIRE(port::try_lock(device));
  CHECK(engine_for(Route::any(), 256) == EngineId::software);

  const AesKey key{plain_key, Route::prefer_hardware()};
  Buffer data(16);
  job::Ctr<Aes> waiting{key.route(), key.job_key(), counter, data, data};
  CHECK(job::poll(waiting) == Status::pending);
  port::unlock(device);
  CHECK_OK(job::poll(waiting));
  CHECK(done(device, JobKind::aes_ctr) == 1);
}

TEST_CASE_FIXTURE(Fixture, "CCM uses the CTR engine, and its fault leaves only zeros") {
  const Buffer nonce(12, 1), plaintext = Seeded{5}.bytes(128);
  Buffer data(128), tag(8), back(128);
  CHECK_OK(ccm_seal(AesKey{plain_key}, nonce, {}, plaintext, data, tag));
  CHECK(done(device, JobKind::aes_ctr) == 1);
  CHECK(done(EngineId::composed, JobKind::aes_ccm) == 1);
  CHECK_OK(ccm_open(AesKey{plain_key, Route::software_only()}, nonce, {}, data, tag, back));
  CHECK(back == plaintext);

  scripted_outcome = Outcome::fault;
  const AesKey key{plain_key};
  CHECK(ccm_open(key, nonce, {}, data, tag, back) == Status::engine_fault);
  CHECK(back == Buffer(128));
  CcmSealing stream{key, nonce, {0, 128, 8}};
  CHECK(stream.update(plaintext, data) == Status::engine_fault);
  CHECK(data == Buffer(128));
  CHECK(stream.finish(tag) == Status::engine_fault);
}

TEST_CASE_FIXTURE(Fixture, "GCM uses the CTR engine when the chip has no GCM engine") {
  const Buffer nonce(12, 5), aad(13, 6), plaintext = Seeded{5}.bytes(200);
  Buffer sealed(216);
  const MutableBytes view{sealed};
  CHECK_OK(gcm_seal(AesKey{plain_key}, nonce, aad, plaintext, view.first(200), view.last(16)));
  CHECK(sealed == reference::seal("AES-128-GCM", plain_key, nonce, aad, plaintext));
  CHECK(done(device, JobKind::aes_ctr) == 1);
  CHECK(done(EngineId::software, JobKind::aes_ctr) == 0);
  CHECK(done(EngineId::composed, JobKind::aes_gcm) == 1);
}

TEST_CASE_FIXTURE(Fixture, "the parts of a composed job inherit its route") {
  Buffer output(80);
  CHECK_OK(hkdf(sha256, {}, plain_key, {}, output, Route::software_only()));
  CHECK(hardware_job_count(JobKind::sha256) == 0);

  reset_job_counts();
  CHECK_OK(hkdf(sha256, {}, plain_key, {}, output, Route::hardware_only()));
  CHECK(output == reference::hkdf("sha256", {}, plain_key, {}, 80));
  CHECK(done(device, JobKind::sha256) == 8);
  CHECK(done(EngineId::software, JobKind::sha256) == 0);

  // The device has no GHASH, and the refusal comes before anything is written.
  Buffer data(64, 0x22), tag(16);
  const AesKey key{plain_key, Route::hardware_only()};
  CHECK(gcm_seal(key, Buffer(12), {}, data, data, tag) == Status::no_engine);
  CHECK(data == Buffer(64, 0x22));
}

TEST_CASE_FIXTURE(Fixture, "a device's key is used by its owner alone and never falls back") {
  const DeviceKey handle{.owner = device, .slot = MockDevice::key_slot};
  const AesKey key{handle};
  CHECK(key.is_in_device());
  CHECK(engine_for(key, key_in_slot, 16) == device);

  reset_job_counts();
  Buffer data(16), tag(32);
  CHECK(ecb_encrypt(key, data, data) == Status::device_key_unusable);
  CHECK(gcm_seal(key, Buffer(12), {}, data, data, MutableBytes{tag}.first(16)) ==
        Status::device_key_unusable);
  CHECK(hmac(sha256, handle, data, tag) == Status::device_key_unusable);
  CHECK(job_counts(EngineId::composed, JobKind::aes_gcm).declined == 0);
  CHECK(job_counts(EngineId::software, JobKind::aes_ecb).declined == 0);

  REQUIRE_OK(set_engine_enabled(device, false));
  CHECK(ctr_crypt(key, counter, data, data) == Status::device_key_unusable);
  CHECK(AesKey{DeviceKey{.owner = EngineId::software}}.status() == Status::unknown_engine);
}

TEST_CASE_FIXTURE(Fixture, "a fault wipes the output, is not retried, and sticks to a stream") {
  const AesKey key{plain_key};
  CtrStream stream{key, counter};
  Buffer data(128, 0x33);
  scripted_outcome = Outcome::timeout;
  CHECK(stream.crypt(data, data) == Status::engine_timeout);
  CHECK(data == Buffer(128, 0));
  CHECK(job_counts(device, JobKind::aes_ctr).failed == 1);
  CHECK(done(EngineId::software, JobKind::aes_ctr) == 0);

  scripted_outcome = Outcome::fault;
  Hash running{sha256};
  running.update(data);

  scripted_outcome = Outcome::done;
  CHECK(stream.crypt(data, data) == Status::engine_timeout);
  running.update(data);
  Buffer digest(32, 0x44);
  CHECK(running.finish(digest) == Status::engine_fault);
  CHECK(digest == Buffer(32, 0));
  CHECK(engine_for(Route::any(), 256) == device);
}

TEST_CASE_FIXTURE(Fixture, "a running hash stays on the engine that began it") {
  Hash on_device{sha256}, in_software{sha256, Route::any(), 10};
  on_device.update(bytes_of("ab"));
  in_software.update(bytes_of("ab"));
  CHECK(done(device, JobKind::sha256) == 1);

  REQUIRE_OK(set_engine_enabled(device, false));
  for (Hash* running : {&on_device, &in_software}) {
    running->update(bytes_of("c"));
    Buffer digest(32);
    CHECK_OK(running->finish(digest));
    CHECK(digest == reference::hash("sha256", bytes_of("abc")));
  }
  CHECK(done(device, JobKind::sha256) == 3);
  CHECK(done(EngineId::software, JobKind::sha256) == 3);
}

TEST_CASE_FIXTURE(Fixture, "threads take turns on a device, and every job is counted") {
  constexpr unsigned thread_count = 4, rounds = 300;
  const Buffer input = Seeded{6}.bytes(128);
  const Buffer expected = reference::aes("CTR", plain_key, counter, input);
  std::atomic<unsigned> right = 0;
  const auto work = [&](Route route) {
    const AesKey key{plain_key, route};
    Buffer output(input.size());
    for (unsigned i = 0; i < rounds; ++i) {
      if (ctr_crypt(key, counter, input, output) == Status::ok && output == expected) ++right;
    }
  };
  {
    std::vector<std::jthread> threads;
    threads.reserve(thread_count);
    for (unsigned i = 0; i < thread_count; ++i) {
      threads.emplace_back(work, i % 2 == 0 ? Route::any() : Route::hardware_only());
    }
  }
  CHECK(right == thread_count * rounds);
  CHECK_FALSE(device_was_shared);
  CHECK(done(device, JobKind::aes_ctr) >= thread_count / 2 * rounds);
  CHECK(done(device, JobKind::aes_ctr) + done(EngineId::software, JobKind::aes_ctr) == right);
}
