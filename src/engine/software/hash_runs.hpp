// The software engine's hash jobs.
#pragma once

#include "ferrule/job/hash_jobs.hpp"

namespace ferrule::engine {

struct HashRuns {
  static constexpr std::size_t hash_state_bytes = 200;  // SHA-512's chaining value, block, length.

  static job::Outcome run(job::HashMessage<JobKind::sha256>& job);
  static job::Outcome run(job::HashStream<JobKind::sha256>& job);
  static job::Outcome run(job::HashMessage<JobKind::sha512>& job);
  static job::Outcome run(job::HashStream<JobKind::sha512>& job);
};

}  // namespace ferrule::engine
