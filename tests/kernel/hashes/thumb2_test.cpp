// The Cortex-M4 builds of the hash kernels other than SHA-2's.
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

}  // namespace
}  // namespace ferrule::test
