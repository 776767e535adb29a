#include "engine/software/merkle_damgard.hpp"
#include "engine/x86/x86.hpp"
#include "kernel/sha1/sha1.hpp"
#include "kernel/sha2/sha2.hpp"

namespace ferrule::engine {
namespace {

constexpr MerkleDamgard sha1_on_x86{kernel::x86::sha1_compress, kernel::sha1_initial_chain, 5, 64,
                                    true};

MerkleDamgard sha256_on_x86(const HashAlgorithm& algorithm) {
  return {kernel::x86::sha256_compress,
          kernel::sha224_and_256_initial_chains[algorithm.id != HashId::sha224], 8, 64, true};
}

}  // namespace

job::Outcome X86::run(job::HashMessage<JobKind::sha1>& job) { return sha1_on_x86.run(job); }
job::Outcome X86::run(job::HashStream<JobKind::sha1>& job) { return sha1_on_x86.run(job); }

job::Outcome X86::run(job::HashMessage<JobKind::sha256>& job) {
  return sha256_on_x86(job.algorithm).run(job);
}

job::Outcome X86::run(job::HashStream<JobKind::sha256>& job) {
  return sha256_on_x86(job.algorithm).run(job);
}

}  // namespace ferrule::engine
