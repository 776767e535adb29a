// MD5, SHA-1 and SM3.
#include "engine/software/hash_runs.hpp"
#include "engine/software/merkle_damgard.hpp"
#include "kernel/md5/md5.hpp"
#include "kernel/sha1/sha1.hpp"
#include "kernel/sm3/sm3.hpp"

namespace ferrule::engine {
namespace {

constexpr MerkleDamgard md5_hash{.compress = ferrule_md5_compress,
                                 .initial_chain = kernel::md5_initial_chain,
                                 .chain_words = 4,
                                 .block_size = 64,
                                 .big_endian = false};
constexpr MerkleDamgard sha1_hash{.compress = ferrule_sha1_compress,
                                  .initial_chain = kernel::sha1_initial_chain,
                                  .chain_words = 5,
                                  .block_size = 64,
                                  .big_endian = true};
constexpr MerkleDamgard sm3_hash{.compress = ferrule_sm3_compress,
                                 .initial_chain = kernel::sm3_initial_chain,
                                 .chain_words = 8,
                                 .block_size = 64,
                                 .big_endian = true};

}  // namespace

job::Outcome HashRuns::run(job::HashMessage<JobKind::md5>& job) { return md5_hash.run(job); }
job::Outcome HashRuns::run(job::HashStream<JobKind::md5>& job) { return md5_hash.run(job); }

job::Outcome HashRuns::run(job::HashMessage<JobKind::sha1>& job) { return sha1_hash.run(job); }
job::Outcome HashRuns::run(job::HashStream<JobKind::sha1>& job) { return sha1_hash.run(job); }

job::Outcome HashRuns::run(job::HashMessage<JobKind::sm3>& job) { return sm3_hash.run(job); }
job::Outcome HashRuns::run(job::HashStream<JobKind::sm3>& job) { return sm3_hash.run(job); }

}  // namespace ferrule::engine
