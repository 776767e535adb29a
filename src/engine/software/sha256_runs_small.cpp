// SHA-256 and SHA-224 with buffering of their own, which needs half of MerkleDamgard's memory.
#include <algorithm>
#include <new>

#include "base/memory.hpp"
#include "engine/software/hash_runs.hpp"
#include "ferrule/base/secret.hpp"
#include "kernel/sha2/sha2.hpp"

namespace ferrule::engine {
namespace {

class RunningSha256 {
 public:
  [[gnu::noinline]] void start(const HashAlgorithm& algorithm) {
    const std::uint32_t* const initial =
        kernel::sha224_and_256_initial_chains[algorithm.id != HashId::sha224];
    detail::move_bytewise(reinterpret_cast<const std::uint8_t*>(initial), sizeof chain_,
                          reinterpret_cast<std::uint8_t*>(chain_));
    length_ = 0;
  }

  void absorb(const Bytes& input) {
    for (std::size_t done = 0; done != input.size();) {
      const std::size_t held = buffered();
      const std::size_t size = std::min(input.size() - done, sizeof block_ - held);
      const std::uint8_t* block = &input[done];
      if (size != sizeof block_) {
        detail::move_bytewise(block, size, block_ + held);
        block = block_;
      }
      done += size;
      length_ += size;
      if (buffered() == 0) ferrule_sha256_compress(chain_, block, 1);
    }
  }

  // FIPS 180-4, 5.1.1.
  void finish(const MutableBytes& digest) {
    constexpr std::size_t length_at = sizeof block_ - sizeof length_;
    const std::size_t held = buffered();
    wipe(block_ + held, sizeof block_ - held);
    block_[held] = 0x80;
    if (held >= length_at) {
      ferrule_sha256_compress(chain_, block_, 1);
      wipe(block_, length_at);
    }
    store_be64(block_ + length_at, 8 * length_);
    ferrule_sha256_compress(chain_, block_, 1);
    for (std::size_t i = 0; i < digest.size(); i += 4) store_be32(&digest[i], chain_[i / 4]);
    wipe(this, sizeof *this);
  }

 private:
  std::size_t buffered() const { return static_cast<std::size_t>(length_) % sizeof block_; }

  std::uint32_t chain_[8];
  std::uint64_t length_;
  std::uint8_t block_[64];
};
static_assert(sizeof(RunningSha256) <= HashRuns::hash_state_bytes);

}  // namespace

job::Outcome HashRuns::run(job::HashMessage<JobKind::sha256>& job) {
  RunningSha256 running;
  running.start(job.algorithm);
  for (const Bytes& part : job.parts) running.absorb(part);
  running.finish(job.digest);
  return job::Outcome::done;
}

job::Outcome HashRuns::run(job::HashStream<JobKind::sha256>& job) {
  if (job.is_first()) (new (job.stream.storage) RunningSha256)->start(job.algorithm);
  RunningSha256& running = *std::launder(reinterpret_cast<RunningSha256*>(job.stream.storage));
  running.absorb(job.input);
  if (!job.digest.empty()) running.finish(job.digest);
  return job::Outcome::done;
}

}  // namespace ferrule::engine
