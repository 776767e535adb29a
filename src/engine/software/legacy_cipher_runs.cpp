// DES, 3DES and ARC4 jobs on their kernels.
#include "engine/software/block_runs.hpp"
#include "ferrule/job/block_ciphers.hpp"
#include "job/stream_state.hpp"
#include "kernel/arc4/arc4.hpp"
#include "kernel/des/des.hpp"

namespace ferrule::engine {

template <std::size_t Passes>
struct DesKernel {
  static_assert(legacy::Des::schedule_words == kernel::des::words_per_pass);
  static constexpr std::size_t batch_blocks = 8;

  static void expand(Bytes secret, std::uint32_t* schedule) {
    kernel::des::ferrule_des_expand_key(schedule, Passes, secret.data(), secret.size());
  }

  template <job::Direction Way>
  static void crypt(const job::CipherKey& key, Bytes input, MutableBytes output) {
    kernel::des::ferrule_des_crypt(key.schedule, Passes, Way == job::Direction::decrypt,
                                   input.data(), output.data(),
                                   input.size() / kernel::des::block_size);
  }
};

template <>
struct BlockKernel<legacy::Des> : DesKernel<1> {};
template <>
struct BlockKernel<legacy::TripleDes> : DesKernel<3> {};

FERRULE_BLOCK_RUNS(legacy::Des)
FERRULE_BLOCK_RUNS(legacy::TripleDes)

job::Outcome CipherRuns::run(job::Arc4Step& job) {
  if (job.stream.is_fresh()) job::create_in<kernel::Arc4>(job.stream, job.key.secret);
  job::object_in<kernel::Arc4>(job.stream).apply(job.input, job.output);
  return job::Outcome::done;
}

}  // namespace ferrule::engine
