// A board with a user's own device, which has CTR and SHA-256 but no GCM. The tests script it.
#pragma once

#include "engine/composed/composed.hpp"
#include "engine/software/software.hpp"
#include "job/dispatcher.hpp"

namespace ferrule {

struct MockDevice {
  static constexpr EngineId id = EngineId::user_1;
  static constexpr const char* name = "mock";
  static constexpr bool needs_lock = true;
  static constexpr std::size_t threshold = 64;
  static constexpr std::uint32_t key_slot = 7;

  static bool supports(const job::Ctr<Aes>& job) { return job.key.secret.size() != 24; }
  static bool wants(const job::Ctr<Aes>& job) { return job.input.size() >= threshold; }
  static bool wants(const job::HashStreamFields& job) { return job.size_hint >= threshold; }
  static bool wants(const job::HashMessageFields& job) { return job.size() >= threshold; }

  static job::Outcome run(job::Ctr<Aes>& job);
  static job::Outcome run(job::HashMessage<JobKind::sha256>& job);
  static job::Outcome run(job::HashStream<JobKind::sha256>& job);
};

using Board = job::Engines<MockDevice, engine::Composed, engine::Software>;

}  // namespace ferrule
