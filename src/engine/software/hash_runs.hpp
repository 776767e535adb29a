// The software engine's hash jobs.
#pragma once

#include "ferrule/job/hash_jobs.hpp"

namespace ferrule::engine {

struct HashRuns {
  static constexpr std::size_t hash_state_bytes = 204;  // Keccak's lanes, and a place in them.

  static job::Outcome run(job::HashMessage<JobKind::sha256>& job);
  static job::Outcome run(job::HashStream<JobKind::sha256>& job);
  static job::Outcome run(job::HashMessage<JobKind::sha512>& job);
  static job::Outcome run(job::HashStream<JobKind::sha512>& job);
  static job::Outcome run(job::HashMessage<JobKind::md5>& job);
  static job::Outcome run(job::HashStream<JobKind::md5>& job);
  static job::Outcome run(job::HashMessage<JobKind::sha1>& job);
  static job::Outcome run(job::HashStream<JobKind::sha1>& job);
  static job::Outcome run(job::HashMessage<JobKind::sm3>& job);
  static job::Outcome run(job::HashStream<JobKind::sm3>& job);
  static job::Outcome run(job::HashMessage<JobKind::sha3>& job);
  static job::Outcome run(job::HashStream<JobKind::sha3>& job);
  static job::Outcome run(job::HashMessage<JobKind::ascon_hash256>& job);
  static job::Outcome run(job::HashStream<JobKind::ascon_hash256>& job);
  static job::Outcome run(job::Shake& job);
};

}  // namespace ferrule::engine
