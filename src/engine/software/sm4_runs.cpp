#include "engine/software/block_runs.hpp"
#include "ferrule/job/block_ciphers.hpp"
#include "kernel/sm4/sm4.hpp"

namespace ferrule::engine {

template <>
struct BlockKernel<Sm4> {
  static_assert(Sm4::schedule_words >= kernel::sm4::rounds);
  static constexpr std::size_t batch_blocks = kernel::sm4::parallel_blocks;

  static void expand(Bytes secret, std::uint32_t* schedule) {
    kernel::sm4::ferrule_sm4_expand_key(schedule, secret.data());
  }

  template <job::Direction Way>
  static void crypt(const job::CipherKey& key, Bytes input, MutableBytes output) {
    kernel::sm4::ferrule_sm4_crypt(key.schedule, Way == job::Direction::decrypt, input.data(),
                                   output.data(), input.size() / Sm4::block_size);
  }
};

FERRULE_BLOCK_RUNS(Sm4)

}  // namespace ferrule::engine
