// AES and GHASH jobs on their kernels.
#include "engine/software/block_runs.hpp"
#include "kernel/aes/aes.hpp"
#include "kernel/ghash/ghash.hpp"

namespace ferrule::engine {

template <>
struct BlockKernel<Aes> {
  static_assert(Aes::schedule_words >= kernel::aes::schedule_words);
  static constexpr std::size_t batch_blocks = 4;

  static void expand(Bytes secret, std::uint32_t* schedule) {
    ferrule_aes_expand_key(schedule, secret.data(), secret.size());
  }

  template <job::Direction Way>
  static void crypt(const job::CipherKey& key, Bytes input, MutableBytes output) {
    constexpr auto blocks =
        Way == job::Direction::encrypt ? ferrule_aes_encrypt : ferrule_aes_decrypt;
    blocks(key.schedule, rounds_of(key), input.data(), output.data(),
           input.size() / Aes::block_size);
  }

  static void count(const job::Ctr<Aes>& job) {
    ferrule_aes_ctr(job.key.schedule, rounds_of(job.key), job.input.data(), job.output.data(),
                    job.input.size(), job.counter.data());
  }

  static std::size_t rounds_of(const job::CipherKey& key) {
    return kernel::aes::rounds_for(key.secret.size());
  }
};

FERRULE_BLOCK_RUNS(Aes)

job::Outcome CipherRuns::run(job::Ghash& job) {
  for (const Bytes part : job.parts) {
    if (!part.empty()) ferrule_ghash(job.state.data(), job.subkey.data(), part.data(), part.size());
  }
  return job::Outcome::done;
}

}  // namespace ferrule::engine
