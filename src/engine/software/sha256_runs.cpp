#include "engine/software/hash_runs.hpp"
#include "engine/software/merkle_damgard.hpp"
#include "kernel/sha2/sha2.hpp"

namespace ferrule::engine {
namespace {

MerkleDamgard sha256_family(const HashAlgorithm& algorithm) {
  return {.compress = ferrule_sha256_compress,
          .initial_chain = kernel::sha224_and_256_initial_chains[algorithm.id != HashId::sha224],
          .chain_words = 8,
          .block_size = 64,
          .big_endian = true};
}

}  // namespace

job::Outcome HashRuns::run(job::HashMessage<JobKind::sha256>& job) {
  return sha256_family(job.algorithm).run(job);
}

job::Outcome HashRuns::run(job::HashStream<JobKind::sha256>& job) {
  return sha256_family(job.algorithm).run(job);
}

}  // namespace ferrule::engine
