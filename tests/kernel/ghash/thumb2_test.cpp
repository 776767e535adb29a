#include "kernel/ghash/ghash.hpp"
#include "kernel/kernel_checks.hpp"

namespace ferrule::test {
namespace {

constexpr const char* symbol = "ferrule_ghash";

// Words in which whole sets of every fourth bit are ones, which fills the products' digits.
Buffer dense_block(Seeded& seeded) {
  Buffer block(16);
  for (std::size_t i = 0; i < 4; ++i) {
    std::uint64_t word = seeded.below(4) == 0 ? 0 : 0xffffffff;
    if (seeded.below(2) == 0) word ^= 0x11111111U << seeded.below(4) & seeded.next();
    store_be32(&block[4 * i], static_cast<std::uint32_t>(word));
  }
  return block;
}

void check_against_twin(Rig& rig, Buffer state, const Buffer& subkey, const Buffer& data,
                        unsigned layout) {
  rig.reset();
  const Range guest_state = rig.put(state, layout % 4);
  rig.call(symbol, {guest_state, rig.put(subkey, layout / 2 % 4), rig.put(data, layout / 4 % 4),
                    data.size()});
  ferrule_ghash(state.data(), subkey.data(), data.data(), data.size());
  CHECK_EQ(rig.get(guest_state), state);
}

TEST_CASE("Thumb-2 GHASH matches its portable twin at every length") {
  Seeded seeded{2};
  for (const Build build : builds) {
    Rig rig{build};
    for (unsigned size = 0; size <= 70; ++size) {
      CAPTURE(size);
      check_against_twin(rig, seeded.bytes(16), seeded.bytes(16), seeded.bytes(size), size / 3);
    }
  }
}

TEST_CASE("no digit of Thumb-2 GHASH overflows on dense factors") {
  Seeded seeded{3};
  Rig rig;
  for (unsigned trial = 0; trial < 400; ++trial) {
    CAPTURE(trial);
    check_against_twin(rig, Buffer(16), dense_block(seeded), dense_block(seeded), 0);
  }
}

TEST_CASE("Thumb-2 GHASH shows no secret in its trace or on the stack") {
  check_secrets_stay_hidden([](Rig& rig, const SecretSource& secret) {
    return rig.trace(symbol,
                     {rig.put(secret(16)), rig.put(secret(16), 1), rig.put(secret(45), 3), 45});
  });
}

}  // namespace
}  // namespace ferrule::test
