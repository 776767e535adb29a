#include "kernel/chacha20/chacha20.hpp"
#include "kernel/kernel_checks.hpp"

namespace ferrule::test {
namespace {

constexpr const char* symbol = "ferrule_chacha20_xor_blocks";

TEST_CASE("Thumb-2 ChaCha20 matches its portable twin") {
  Seeded seeded{4};
  for (const Build build : builds) {
    Rig rig{build};
    for (unsigned trial = 0; trial < 60; ++trial) {
      CAPTURE(trial);
      const std::size_t count = 1 + trial % 3;
      const bool in_place = trial % 5 == 0;
      // Edge limbs make the counter wrap.
      Buffer expected_state = trial < 30 ? seeded.bytes(64) : edge_limbs(seeded, 16);
      Buffer text = seeded.bytes(64 * count);
      rig.reset();
      const Range state = rig.put(expected_state), input = rig.put(text, trial % 4);
      const Range output = in_place ? input : rig.reserve(text.size(), trial / 4 % 4);
      rig.call(symbol, {state, input, output, count});
      if (!in_place) CHECK_EQ(rig.get(input), text);
      ferrule_chacha20_xor_blocks(as_words(expected_state), text.data(), text.data(), count);
      CHECK_EQ(rig.get(output), text);
      CHECK_EQ(rig.get(state), expected_state);
    }
  }
}

TEST_CASE("Thumb-2 ChaCha20 shows no secret in its trace or on the stack") {
  check_secrets_stay_hidden([](Rig& rig, const SecretSource& secret) {
    return rig.trace(symbol,
                     {rig.put(secret(64)), rig.put(secret(192), 1), rig.reserve(192, 3), 3});
  });
}

}  // namespace
}  // namespace ferrule::test
