// The Cortex-M4 builds of Keccak, Ascon and their lanes.
#include "kernel/ascon/ascon.hpp"
#include "kernel/keccak/keccak.hpp"
#include "kernel/kernel_checks.hpp"

namespace ferrule::test {
namespace {

struct Permutation {
  const char* symbol;
  void (*portable)(kernel::Lane*, std::size_t rounds);
  std::size_t state_size, rounds;
};

constexpr Permutation permutations[] = {
    {"ferrule_keccak_permute",
     [](kernel::Lane* lanes, std::size_t) { ferrule_keccak_permute(lanes); }, 200, 24},
    {"ferrule_ascon_permute", ferrule_ascon_permute, 40, 12},
    {"ferrule_ascon_permute", ferrule_ascon_permute, 40, 8}};

TEST_CASE("each Thumb-2 permutation matches its portable twin") {
  Seeded seeded{1};
  for (const Build build : builds) {
    Rig rig{build};
    for (const Permutation& permutation : permutations) {
      for (unsigned trial = 0; trial < 4; ++trial) {
        INFO(std::string{permutation.symbol}, ", trial ", trial);
        Buffer expected = seeded.bytes(permutation.state_size);
        rig.reset();
        const Range lanes = rig.put(expected, trial % 2 * 4);
        rig.call(permutation.symbol, {lanes, permutation.rounds});
        permutation.portable(reinterpret_cast<kernel::Lane*>(expected.data()), permutation.rounds);
        CHECK_EQ(rig.get(lanes), expected);
      }
    }
  }
}

TEST_CASE("no Thumb-2 permutation shows a secret in its trace or on the stack") {
  for (const Permutation& permutation : permutations) {
    INFO(std::string{permutation.symbol});
    check_secrets_stay_hidden([&](Rig& rig, const SecretSource& secret) {
      return rig.trace(permutation.symbol,
                       {rig.put(secret(permutation.state_size)), permutation.rounds});
    });
  }
}

struct Converter {
  const char* symbol;
  void (*portable)(kernel::Lane*, std::uint8_t* bytes, std::size_t count);
  bool has_output;
};

// Each works in place on `count` lanes or blocks.
constexpr Converter converters[] = {
    {"ferrule_lanes_xor",
     [](auto lanes, auto bytes, auto count) { ferrule_lanes_xor(lanes, bytes, count); }, false},
    {"ferrule_lanes_read",
     [](auto lanes, auto bytes, auto count) { ferrule_lanes_read(lanes, bytes, count); }, false},
    {"ferrule_ascon_encrypt_blocks",
     [](auto lanes, auto bytes, auto count) {
       ferrule_ascon_encrypt_blocks(lanes, bytes, bytes, count);
     },
     true},
    {"ferrule_ascon_decrypt_blocks",
     [](auto lanes, auto bytes, auto count) {
       ferrule_ascon_decrypt_blocks(lanes, bytes, bytes, count);
     },
     true}};

TEST_CASE("Thumb-2 code between bytes and lanes matches its portable twin and hides its secrets") {
  Seeded seeded{2};
  for (const Converter& converter : converters) {
    INFO(std::string{converter.symbol});
    const std::size_t unit = converter.has_output ? 16 : 8;
    const auto run = [&](Rig& rig, Range lanes, Range input, Range output, std::size_t count) {
      if (!converter.has_output) return rig.trace(converter.symbol, {lanes, output, count});
      return rig.trace(converter.symbol, {lanes, input, output, count});
    };
    Rig rig;
    for (unsigned count = 1; count <= 4; ++count) {
      Buffer state = seeded.bytes(40), text = seeded.bytes(unit * count);
      const Range lanes = rig.put(state), output = rig.put(text, count % 4);
      run(rig, lanes, count % 2 == 0 ? output : rig.put(text, 2), output, count);
      converter.portable(reinterpret_cast<kernel::Lane*>(state.data()), text.data(), count);
      CHECK_EQ(rig.get(lanes), state);
      CHECK_EQ(rig.get(output), text);
    }
    check_secrets_stay_hidden([&](Rig& traced, const SecretSource& secret) {
      const Range lanes = traced.put(secret(40)), text = traced.put(secret(2 * unit), 1);
      return run(traced, lanes, text, text, 2);
    });
  }
}

}  // namespace
}  // namespace ferrule::test
