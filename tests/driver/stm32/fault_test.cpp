// CRYP and HASH stall, are reset, or die, at each register access of each operation.
#include <functional>

#include "driver/stm32/rig.hpp"
#include "ferrule/crypto/block_modes.hpp"
#include "ferrule/crypto/gcm.hpp"
#include "ferrule/crypto/hash.hpp"

namespace ferrule::test {
namespace {

using models::Fault;

struct Operation {
  const char* block;
  JobKind kind;
  Buffer expected;
  std::function<Status(MutableBytes output)> run;
};

// Returns whether the fault struck before the operation ended.
bool check_fault_at(const Rig& rig, const Operation& operation, Fault fault, std::uint64_t step,
                    std::uint32_t& failures) {
  INFO("fault ", static_cast<int>(fault), " at access ", step);
  models::Peripheral& block = rig.block(operation.block);
  Buffer output(operation.expected.size(), 0xee);
  block.inject(fault, step);
  const Status status = operation.run(output);
  const bool struck = block.has_struck();

  // A fault that comes before the set-up or after the result does no harm.
  if (status == Status::ok) {
    CHECK_EQ(output, operation.expected);
  } else {
    CHECK_EQ(status, fault == Fault::stall ? Status::engine_timeout : Status::engine_fault);
    CHECK_EQ(output, Buffer(output.size()));
    ++failures;
  }
  rig.check_clean();

  // The driver's own reset has to cure a stall.
  if (!struck || fault == Fault::dead) block.heal();
  CHECK_OK(operation.run(output));
  CHECK_EQ(output, operation.expected);
  return struck;
}

void check_every_step(const Operation& operation) {
  for (const Fault fault : {Fault::stall, Fault::reset, Fault::dead}) {
    const Rig rig;
    std::uint32_t failures = 0;
    std::uint64_t step = 0;
    while (check_fault_at(rig, operation, fault, step, failures)) ++step;
    const EngineId engine =
        operation.kind == JobKind::sha256 ? EngineId::stm32_hash : EngineId::stm32_cryp;
    CHECK_GT(failures, step / 2);
    CHECK_EQ(job_counts(engine, operation.kind).failed, failures);
    CHECK_EQ(done(EngineId::software, operation.kind), 0);
  }
}

// A zero IV leaves a block that was reset looking most like one that was not.
struct Message {
  Buffer secret = Seeded{1}.bytes(16), plain = Seeded{2}.bytes(32);
  AesKey key{secret, on_hardware};
  std::array<std::uint8_t, 16> iv{};
};

TEST_CASE_FIXTURE(Message, "a fault at any step of ECB, CBC or CTR is reported") {
  check_every_step({"cryp", JobKind::aes_ecb, reference::aes("ECB", secret, {}, plain),
                    [&](MutableBytes output) { return ecb_encrypt(key, plain, output); }});
  const Buffer cipher = reference::aes("CBC", secret, iv, plain);
  check_every_step({"cryp", JobKind::aes_cbc, plain, [&](MutableBytes output) {
                      auto chain = iv;
                      return cbc_decrypt(key, chain, cipher, output);
                    }});
  check_every_step({"cryp", JobKind::aes_ctr, reference::aes("CTR", secret, iv, plain),
                    [&](MutableBytes output) { return ctr_crypt(key, iv, plain, output); }});
}

TEST_CASE_FIXTURE(Message, "a fault at any step of GCM is reported") {
  const Bytes nonce = Bytes{iv}.first(12), header = Bytes{plain}.last(19);
  const Buffer text = buffer_of(Bytes{plain}.first(21));
  const Buffer sealed = reference_gcm(secret, nonce, header, text);
  check_every_step({"cryp", JobKind::aes_gcm, sealed, [&](MutableBytes output) {
                      return gcm_seal(key, nonce, header, text, output.first(21), output.last(16));
                    }});
  check_every_step({"cryp", JobKind::aes_gcm, text, [&](MutableBytes output) {
                      const Bytes both = sealed;
                      return gcm_open(key, nonce, header, both.first(21), both.last(16), output);
                    }});
}

TEST_CASE("a fault at any step of a hash is reported") {
  const Buffer message = Seeded{3}.bytes(135), expected = reference::hash("sha256", message);
  check_every_step({"hash", JobKind::sha256, expected, [&](MutableBytes digest) {
                      return hash(sha256, message, digest, on_hardware);
                    }});
  check_every_step({"hash", JobKind::sha256, expected, [&](MutableBytes digest) {
                      Hash stream{sha256, on_hardware};
                      stream.update(Bytes{message}.first(100));
                      stream.update(Bytes{message}.subspan(100));
                      return stream.finish(digest);
                    }});
}

}  // namespace
}  // namespace ferrule::test
