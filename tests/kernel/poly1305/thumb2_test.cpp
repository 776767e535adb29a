#include "kernel/kernel_checks.hpp"
#include "kernel/poly1305/poly1305.hpp"

namespace ferrule::test {
namespace {

constexpr const char* symbol = "ferrule_poly1305_blocks";

// Brings nine limbs within the kernel's contract.
Buffer sum_then_r(Buffer limbs) {
  std::uint32_t* words = as_words(limbs);
  words[4] = words[4] % 6 - 1;
  words[5] &= 0x0fffffff;
  for (std::size_t i = 6; i < 9; ++i) words[i] &= 0x0ffffffc;
  return limbs;
}

void check_against_twin(Rig& rig, Buffer expected, const Buffer& blocks, unsigned misalignment) {
  INFO("state ", to_hex(expected), ", blocks ", to_hex(blocks));
  rig.reset();
  const Range state = rig.put(expected);
  rig.call(symbol, {state, rig.put(blocks, misalignment), blocks.size() / 16});
  ferrule_poly1305_blocks(as_words(expected), blocks.data(), blocks.size() / 16);
  CHECK_EQ(rig.get(state), expected);
  CHECK_LE(as_words(expected)[4], 4);
}

TEST_CASE("Thumb-2 Poly1305 matches its portable twin") {
  Seeded seeded{3};
  for (const Build build : builds) {
    Rig rig{build};
    Buffer largest = sum_then_r(Buffer(36, 0xff));
    as_words(largest)[4] = 4;
    check_against_twin(rig, largest, Buffer(64, 0xff), 0);
    for (unsigned trial = 0; trial < 40; ++trial) {
      check_against_twin(rig, sum_then_r(seeded.bytes(36)), seeded.bytes(16 * (1 + trial % 5)),
                         trial % 4);
    }
    for (unsigned trial = 0; trial < 600; ++trial) {
      Buffer state = sum_then_r(edge_limbs(seeded, 9));
      // A one-limb r keeps the message's pattern in the product.
      if (trial % 2 == 0) std::fill_n(&state[24], 12, 0);
      check_against_twin(rig, state, edge_limbs(seeded, 4 * (1 + trial % 3)), 0);
    }
  }
}

TEST_CASE("Thumb-2 Poly1305 carries the folded bits through every limb") {
  for (const Build build : builds) {
    Rig rig{build};
    for (std::size_t full_limbs = 1; full_limbs <= 4; ++full_limbs) {
      for (std::uint32_t top = 0; top <= 4; ++top) {
        Buffer state(36);
        std::fill_n(state.begin(), 4 * full_limbs, 0xff);
        as_words(state)[4] = top;
        as_words(state)[5] = 1;  // r
        check_against_twin(rig, state, Buffer(16), 0);
      }
    }
  }
}

TEST_CASE("Thumb-2 Poly1305 shows no secret in its trace or on the stack") {
  check_secrets_stay_hidden([](Rig& rig, const SecretSource& secret) {
    return rig.trace(symbol, {rig.put(sum_then_r(secret(36))), rig.put(secret(48), 1), 3});
  });
}

}  // namespace
}  // namespace ferrule::test
