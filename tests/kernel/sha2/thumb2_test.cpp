#include "kernel/kernel_checks.hpp"
#include "kernel/md5/md5.hpp"
#include "kernel/sha1/sha1.hpp"
#include "kernel/sha2/sha2.hpp"
#include "kernel/sm3/sm3.hpp"

namespace ferrule::test {
namespace {

struct Kernel {
  const char* symbol;
  void (*portable)(std::uint32_t*, const std::uint8_t*, std::size_t);
  std::size_t chain_size, block_size;
};

constexpr Kernel kernels[] = {{"ferrule_sha256_compress", ferrule_sha256_compress, 32, 64},
                              {"ferrule_sha512_compress", ferrule_sha512_compress, 64, 128},
                              {"ferrule_md5_compress", ferrule_md5_compress, 16, 64},
                              {"ferrule_sha1_compress", ferrule_sha1_compress, 20, 64},
                              {"ferrule_sm3_compress", ferrule_sm3_compress, 32, 64}};

TEST_CASE("Thumb-2 compression matches its portable twin") {
  Seeded seeded{5};
  for (const Build build : builds) {
    Rig rig{build};
    for (const Kernel& kernel : kernels) {
      for (unsigned trial = 0; trial < 24; ++trial) {
        INFO(kernel.symbol, ", trial ", trial);
        const std::size_t count = 1 + trial % 3;
        const auto draw = [&](std::size_t size) {
          return trial < 12 ? seeded.bytes(size) : edge_limbs(seeded, size / 4);
        };
        Buffer expected = draw(kernel.chain_size);
        const Buffer blocks = draw(count * kernel.block_size);
        rig.reset();
        const Range chain = rig.put(expected);
        rig.call(kernel.symbol, {chain, rig.put(blocks, trial % 4), count});
        kernel.portable(as_words(expected), blocks.data(), count);
        CHECK_EQ(rig.get(chain), expected);
      }
    }
  }
}

TEST_CASE("Thumb-2 compression shows no secret in its trace or on the stack") {
  for (const Kernel& kernel : kernels) {
    INFO(kernel.symbol);
    check_secrets_stay_hidden([&](Rig& rig, const SecretSource& secret) {
      return rig.trace(kernel.symbol, {rig.put(secret(kernel.chain_size)),
                                       rig.put(secret(2 * kernel.block_size), 1), 2});
    });
  }
}

}  // namespace
}  // namespace ferrule::test
