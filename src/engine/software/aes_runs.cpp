// AES and GHASH jobs on their kernels.
#include "engine/software/cbc.hpp"
#include "engine/software/cipher_runs.hpp"
#include "kernel/aes/aes.hpp"
#include "kernel/ghash/ghash.hpp"

namespace ferrule::engine {
namespace {

using job::Direction;
using job::Outcome;

std::size_t rounds_of(const job::CipherKey& key) {
  return kernel::aes::rounds_for(key.secret.size());
}

// One direction of the cipher, with its key.
template <auto Kernel>
struct Keyed {
  const job::CipherKey& key;

  void operator()(Bytes input, MutableBytes output) const {
    Kernel(key.schedule, rounds_of(key), input.data(), output.data(),
           input.size() / Aes::block_size);
  }
};

using Encrypt = Keyed<ferrule_aes_encrypt>;
using Decrypt = Keyed<ferrule_aes_decrypt>;

}  // namespace

Outcome CipherRuns::run(job::ExpandKey<Aes>& job) {
  static_assert(Aes::schedule_words >= kernel::aes::schedule_words);
  ferrule_aes_expand_key(job.schedule.data(), job.secret.data(), job.secret.size());
  return Outcome::done;
}

Outcome CipherRuns::run(job::Ecb<Aes, Direction::encrypt>& job) {
  if (job.key.schedule == nullptr) return Outcome::declined;
  Encrypt{job.key}(job.input, job.output);
  return Outcome::done;
}

Outcome CipherRuns::run(job::Ecb<Aes, Direction::decrypt>& job) {
  if (job.key.schedule == nullptr) return Outcome::declined;
  Decrypt{job.key}(job.input, job.output);
  return Outcome::done;
}

Outcome CipherRuns::run(job::Cbc<Aes, Direction::encrypt>& job) {
  if (job.key.schedule == nullptr) return Outcome::declined;
  cbc_encrypt(job.iv, job.input, job.output, Encrypt{job.key});
  return Outcome::done;
}

Outcome CipherRuns::run(job::Cbc<Aes, Direction::decrypt>& job) {
  if (job.key.schedule == nullptr) return Outcome::declined;
  cbc_decrypt(job.iv, job.input, job.output, Decrypt{job.key});
  return Outcome::done;
}

Outcome CipherRuns::run(job::Ctr<Aes>& job) {
  if (job.key.schedule == nullptr) return Outcome::declined;
  ferrule_aes_ctr(job.key.schedule, rounds_of(job.key), job.input.data(), job.output.data(),
                  job.input.size(), job.counter.data());
  return Outcome::done;
}

Outcome CipherRuns::run(job::Ghash& job) {
  for (const Bytes part : job.parts) {
    if (!part.empty()) ferrule_ghash(job.state.data(), job.subkey.data(), part.data(), part.size());
  }
  return Outcome::done;
}

}  // namespace ferrule::engine
