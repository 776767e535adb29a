// A board whose device answers every public-key job late. It takes only those routed to it.
#pragma once

#include "engine/composed/composed.hpp"
#include "engine/software/software.hpp"
#include "job/dispatcher.hpp"

namespace ferrule {

struct SlowDevice {
  static constexpr EngineId id = EngineId::user_1;
  static constexpr const char* name = "slow";
  static constexpr bool needs_lock = true;

  static bool wants(const auto& /*job*/) { return false; }
  static void cancel(auto& /*job*/) {}

  // It holds keys too. Their blob is the private number, which only the device reads.
  static job::Outcome run(job::EcdsaSign<P256>& job) {
    if (job.key.device.owner != id || job.progress.step < 2) return run<>(job);
    const job::Key key{job.key.device.blob};
    const std::array<std::uint8_t, P256::private_key_size> nonce{1};
    job::EcdsaSign<P256> inner{{job.route, job.curve, key, job.digest, nonce, job.signature}};
    return engine::Software::run(inner);
  }

  template <class Job>
  requires requires(Job job) {
    job.progress;
    engine::Software::run(job);
  }
  static job::Outcome run(Job& job) {
    return ++job.progress.step < 3 ? job::Outcome::pending : engine::Software::run(job);
  }
};

using Board = job::Engines<SlowDevice, engine::Composed, engine::Software>;

}  // namespace ferrule
