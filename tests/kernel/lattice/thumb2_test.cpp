// The whole kernels as compiled for Cortex-M4. The host's build, which is compared with OpenSSL,
// gives the expected values.
#include "ferrule/crypto/ml_dsa.hpp"
#include "ferrule/crypto/ml_kem.hpp"
#include "kernel/keccak/keccak.hpp"
#include "kernel/kernel_checks.hpp"
#include "kernel/lattice/scratch.hpp"
#include "kernel/ml_dsa/ml_dsa.hpp"
#include "kernel/ml_kem/field.hpp"
#include "kernel/ml_kem/ml_kem.hpp"
#include "kernel/ml_kem/ntt.hpp"

namespace ferrule::test {
namespace {

constexpr const char* decapsulate_symbol =
    "_ZN7ferrule6kernel6ml_kem11decapsulateERKNS_15MlKemParametersESt4spanIKhLj4294967295EES7_S5_"
    "IhLj4294967295EEPNS1_5StateERNS0_5StepsE";
constexpr const char* ml_dsa_sign_symbol =
    "_ZN7ferrule6kernel6ml_dsa4signERKNS_15MlDsaParametersESt4spanIKhLj4294967295EES7_S7_S5_"
    "IhLj4294967295EEPSt5arrayImLj256EE";
constexpr const char* check_key_symbol =
    "_ZN7ferrule6kernel6ml_dsa9check_keyERKNS_15MlDsaParametersESt4spanIKhLj4294967295EES5_"
    "IhLj4294967295EEPSt5arrayImLj256EE";

using kernel::ml_kem::Polynomial;
constexpr int kem_q = kernel::ml_kem::q;

// Trials 0 and 1 are all at one limit, trial 2 is at either, and the rest lie between.
Polynomial bounded(Seeded& seeded, int trial, int lowest, int highest) {
  Polynomial polynomial;
  for (std::int16_t& value : polynomial) {
    const auto drawn = static_cast<int>(seeded.below(1 << 20));
    const int limit = (trial == 2 ? drawn : trial) % 2 == 0 ? lowest : highest;
    value = static_cast<std::int16_t>(trial <= 2 ? limit : lowest + drawn % (highest - lowest + 1));
  }
  return polynomial;
}

TEST_CASE("The Thumb-2 transforms and product of ML-KEM match their portable twins") {
  Seeded seeded{1};
  for (const Build build : builds) {
    Rig rig{build};
    for (int trial = 0; trial < 8; ++trial) {
      INFO(trial);
      rig.reset();
      Polynomial right = bounded(seeded, trial, -kem_q, kem_q);
      const Polynomial left = bounded(seeded, trial, 0, 4095);
      const Range transformed = rig.put_object(right);
      rig.call("ferrule_ml_kem_ntt", {transformed});
      ferrule_ml_kem_ntt(right.data());
      CHECK(rig.get_object<Polynomial>(transformed) == right);

      Polynomial sum = bounded(seeded, trial, -2 * (kem_q + 1), 2 * (kem_q + 1)), more = sum;
      const Range added = rig.put_object(sum), restored = rig.put_object(sum);
      rig.call("ferrule_ml_kem_multiply_add", {added, rig.put_object(left), transformed});
      ferrule_ml_kem_multiply_add(more.data(), left.data(), right.data());
      CHECK(rig.get_object<Polynomial>(added) == more);

      rig.call("ferrule_ml_kem_inverse_ntt", {restored});
      ferrule_ml_kem_inverse_ntt(sum.data());
      // The assembly scales within its last layer, so it may end on the other side of q / 2.
      const auto result = rig.get_object<Polynomial>(restored);
      for (std::size_t i = 0; i < sum.size(); ++i) {
        REQUIRE(((result[i] - sum[i]) % kem_q == 0 && std::abs(result[i]) <= (kem_q + 1) / 2));
      }
    }
  }
}

// The engine wipes so much of the stack afterwards.
Call traced_within_wipe(Rig& rig, const char* symbol, const std::vector<Argument>& arguments,
                        std::size_t stack_words = kernel::lattice::stack_words) {
  const Call call = rig.trace(symbol, arguments);
  CHECK_LE(call.stack, 4 * stack_words - 64);
  return call;
}

template <class Set>
std::uint64_t decapsulation_trace(Rig& rig, Bytes private_key, Bytes ciphertext) {
  kernel::ml_kem::State state{};
  kernel::Steps steps;
  Buffer expected(32);
  kernel::ml_kem::decapsulate(Set::parameters, private_key, ciphertext, expected, &state, steps);

  rig.reset();
  const Range key = rig.put(private_key, 1), input = rig.put(ciphertext, 2);
  const Range secret = rig.reserve(32, 3);
  const Call call = traced_within_wipe(
      rig, decapsulate_symbol,
      {rig.put_object(Set::parameters), key, key.size, input, input.size, secret, secret.size,
       rig.reserve(state.size_for(Set::parameters.k)), put_steps(rig)},
      kernel::ml_kem::stack_words);
  CHECK_EQ(rig.get(secret), expected);
  return call.trace;
}

// Decapsulation encapsulates again, so this covers both.
TEST_CASE_TEMPLATE("On Cortex-M4, ML-KEM's trace shows no key, message or rejection", Set, MlKem512,
                   MlKem1024) {
  Seeded seeded{1};
  Random random{seeded.entropy()};
  MlKemPrivateKey<Set> key;
  REQUIRE_OK(key.generate(random));
  Buffer ciphertext(Set::ciphertext_size), secret(32), other_key = buffer_of(key.expanded());
  REQUIRE_OK(ml_kem_encapsulate(key.public_key(), random, ciphertext, secret));
  seeded.fill(MutableBytes{other_key}.first(Set::parameters.vector_size()));
  seeded.fill(MutableBytes{other_key}.last(32));

  Rig rig;
  const std::uint64_t genuine = decapsulation_trace<Set>(rig, key.expanded(), ciphertext);
  CHECK_EQ(decapsulation_trace<Set>(rig, other_key, ciphertext), genuine);
  ciphertext.back() ^= 0x10;
  CHECK_EQ(decapsulation_trace<Set>(rig, key.expanded(), ciphertext), genuine);
}

class DsaKeys {
 protected:
  static constexpr const MlDsaParameters& set = MlDsa44::parameters;
  static constexpr std::size_t polynomials = kernel::ml_dsa::workspace_polynomials(set.k);

  // The keys share rho, which is public, and differ in every secret.
  Buffer key_from(std::uint8_t seed) {
    MlDsaPrivateKey<MlDsa44> key;
    REQUIRE_OK(key.set_seed(Buffer(32, seed)));
    Buffer expanded = buffer_of(key.expanded());
    wipe(MutableBytes{expanded}.first(32));
    return expanded;
  }

  Range workspace() { return rig.reserve(polynomials * sizeof(kernel::ml_dsa::Polynomial)); }

  Rig rig;
};

TEST_CASE_FIXTURE(DsaKeys, "On Cortex-M4, checking an ML-DSA key shows none of it in the trace") {
  const auto trace = [&](Bytes private_key) {
    rig.reset();
    const Range key = rig.put(private_key, 1), output = rig.reserve(set.public_key_size(), 2);
    return traced_within_wipe(
               rig, check_key_symbol,
               {rig.put_object(set), key, key.size, output, output.size, workspace()})
        .trace;
  };
  CHECK_EQ(trace(key_from(1)), trace(key_from(2)));
  CHECK_EQ(trace(key_from(1)), trace(Buffer(set.private_key_size())));
}

// Rejections, the challenge and the hints are public, and do show. So the keys have one mask seed
// and a t0 of zero, which needs no hints, and a mask is sought that both accept at once.
TEST_CASE_FIXTURE(DsaKeys, "On Cortex-M4, an ML-DSA attempt shows neither s1 nor s2 in its trace") {
  const std::size_t t0_at = set.private_key_size() - set.k * MlDsaParameters::t0_size;
  Buffer keys[] = {key_from(1), key_from(2)};
  for (Buffer& key : keys) {
    wipe(MutableBytes{key}.first(128));
    wipe(MutableBytes{key}.subspan(t0_at));
    for (std::size_t bit = 8 * t0_at + 12; bit < 8 * key.size(); bit += 13) {
      key[bit / 8] |= static_cast<std::uint8_t>(1U << bit % 8);
    }
  }

  Buffer mu(64), signature(set.signature_size());
  const Buffer zeros(32);
  // z is close to the first mask (FIPS 204, algorithm 34) only if the first attempt was accepted.
  const auto accepts_at_once = [&](Bytes key) {
    std::vector<kernel::ml_dsa::Polynomial> memory(polynomials);
    REQUIRE(kernel::ml_dsa::sign(set, key, mu, zeros, signature, memory.data()));
    Buffer seed(64), mask(4);
    kernel::Shake256::of({zeros, zeros, mu}, seed);
    kernel::Shake256::of({seed, Bytes{zeros}.first(2)}, mask);
    return ((load_le32(mask.data()) ^ load_le32(&signature[32])) & 0xfc03fc00) == 0;
  };
  while (!accepts_at_once(keys[0]) || !accepts_at_once(keys[1])) REQUIRE_NE(++mu[0], 0);

  const auto trace = [&](Bytes private_key) {
    REQUIRE(accepts_at_once(private_key));
    rig.reset();
    const Range key = rig.put(private_key, 1), message = rig.put(mu, 2), hedge = rig.put(zeros, 3);
    const Range output = rig.reserve(signature.size(), 1);
    const Call call = traced_within_wipe(rig, ml_dsa_sign_symbol,
                                         {rig.put_object(set), key, key.size, message, message.size,
                                          hedge, hedge.size, output, output.size, workspace()});
    CHECK_EQ(rig.get(output), signature);
    return call.trace;
  };
  CHECK_EQ(trace(keys[0]), trace(keys[1]));
}

}  // namespace
}  // namespace ferrule::test
