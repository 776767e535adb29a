// Stopping and resuming shows no secret, and leaves none behind.
#include "crypto/budget/device.hpp"
#include "ferrule/crypto/ml_kem.hpp"
#include "ferrule/pki/signature_scheme.hpp"
#include "firmware/apps/bench/modular_inputs.hpp"

namespace ferrule::test {
namespace {

// Imports a key, and gives the arguments. Only secrets may depend on `secret`.
using Prepare = std::function<std::vector<Range>(Device&, std::uint8_t secret)>;

struct Observed {
  std::vector<std::uint64_t> traces;
  std::vector<Buffer> stacks;
  Buffer workspace_midway, workspace_at_end;
};

// Cancels the operation after `most_calls`.
Observed observe(Device& device, Action action, std::uint16_t algorithm,
                 const std::vector<Range>& arguments, std::size_t most_calls) {
  Observed seen;
  for (Call call = device.call(action, algorithm, arguments);
       static_cast<Status>(call.result) != Status::ok; call = device.call(Action::poll, 0)) {
    REQUIRE_EQ(static_cast<Status>(call.result), Status::pending);
    seen.traces.push_back(call.trace);
    seen.stacks.push_back(device.rig.stack_residue());
    seen.workspace_midway = device.rig.get(device.workspace);
    if (seen.traces.size() != most_calls) continue;
    REQUIRE_OK(device.at_once(Action::cancel, 0));
    break;
  }
  seen.workspace_at_end = device.rig.get(device.workspace);
  return seen;
}

// The entropy differs too. The last call is left out, since it makes the result public.
void check_steps_hide_secrets(Action action, std::uint16_t algorithm,
                              std::initializer_list<std::size_t> call_limits,
                              const Prepare& prepare) {
  Device device{Watch::everything};
  for (const std::size_t most_calls : call_limits) {
    INFO("at most ", most_calls, " calls");
    std::vector<Observed> seen;
    for (const std::uint8_t secret : Buffer{0x11, 0x6e}) {
      device.restart(secret);
      seen.push_back(observe(device, action, algorithm, prepare(device, secret), most_calls));
    }
    REQUIRE_EQ(seen[0].traces.size(), seen[1].traces.size());
    for (std::size_t call = 0; call < seen[0].traces.size(); ++call) {
      INFO("call ", call);
      CHECK_EQ(seen[0].traces[call], seen[1].traces[call]);
      CHECK_EQ(seen[0].stacks[call], seen[1].stacks[call]);
    }
    CHECK_FALSE(seen[0].workspace_midway == seen[1].workspace_midway);
    CHECK_EQ(seen[0].workspace_at_end, seen[1].workspace_at_end);
  }
}

constexpr std::size_t to_the_end = SIZE_MAX;

Prepare agreement(guest::Algorithm algorithm, const Buffer& peer, std::size_t size) {
  return [=](Device& device, std::uint8_t secret) {
    device.import_key(algorithm, {Buffer(size, secret)});
    return std::vector{device.rig.put(peer), device.rig.reserve(size)};
  };
}

Prepare signing(guest::Algorithm algorithm, std::size_t size) {
  return [=](Device& device, std::uint8_t secret) {
    device.import_key(algorithm, {Buffer(size, secret)});
    return std::vector{device.rig.put(handshake_message), device.rig.reserve(512)};
  };
}

Buffer point_on(const char* curve) { return joined({4}, ReferenceCurve{curve}.times_generator(5)); }

TEST_CASE("The steps of X25519 show no key, and their state is wiped") {
  check_steps_hide_secrets(Action::agree, guest::x25519, {2, to_the_end},
                           agreement(guest::x25519, Buffer(32, 9), 32));
}

TEST_CASE("The steps of ECDH show no key, and their state is wiped") {
  check_steps_hide_secrets(Action::agree, guest::p256, {3, to_the_end},
                           agreement(guest::p256, point_on("prime256v1"), 32));
  check_steps_hide_secrets(Action::agree, guest::p384, {6},
                           agreement(guest::p384, point_on("secp384r1"), 48));
}

TEST_CASE("The steps of ECDSA show no key or nonce, and their state is wiped") {
  check_steps_hide_secrets(Action::sign, pki::ecdsa_p256_sha256.tls_code, {2, 4},
                           signing(guest::p256, 32));
  check_steps_hide_secrets(Action::sign, pki::ecdsa_p384_sha384.tls_code, {6},
                           signing(guest::p384, 48));
}

TEST_CASE("The steps of Ed25519 show no key or nonce, and their state is wiped") {
  check_steps_hide_secrets(Action::sign, pki::ed25519.tls_code, {1, to_the_end},
                           signing(guest::ed25519, 32));
}

TEST_CASE("The steps of ML-KEM show no message, and their state is wiped") {
  Seeded seeded{1};
  MlKemPrivateKey<MlKem768> key;
  REQUIRE_OK(key.set_seed(seeded.bytes(64)));
  check_steps_hide_secrets(
      Action::encapsulate, 0, {4, to_the_end}, [&](Device& device, std::uint8_t) {
        return std::vector{device.rig.put(key.public_key().bytes()),
                           device.rig.reserve(MlKem768::ciphertext_size), device.rig.reserve(32)};
      });
}

TEST_CASE("The steps of RSA show no blinding, and their state is wiped") {
  const RsaNumbers numbers = RsaNumbers::stored(app::bench::rsa1024_key);
  check_steps_hide_secrets(
      Action::sign, pki::rsa_pkcs1_sha256.tls_code, {10}, [&](Device& device, std::uint8_t) {
        device.import_key(guest::rsa, numbers.bytes);
        return std::vector{device.rig.put(handshake_message), device.rig.reserve(512)};
      });
}

}  // namespace
}  // namespace ferrule::test
