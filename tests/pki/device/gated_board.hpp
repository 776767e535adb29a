// A board whose public-key device finishes a job only when the test lets it.
#pragma once

#include <utility>

#include "engine/composed/composed.hpp"
#include "engine/software/software.hpp"
#include "job/dispatcher.hpp"

namespace ferrule {

struct GatedDevice {
  static constexpr EngineId id = EngineId::user_1;
  static constexpr const char* name = "gated";
  static constexpr bool needs_lock = true;

  static inline bool may_finish = false;  // Cleared by each job that does.
  static inline job::Outcome ending = job::Outcome::done;
  static inline unsigned cancellations = 0;

  static job::Outcome run(job::CheckPoint<P256>& job) { return finish(job); }
  static job::Outcome run(job::EcdsaVerify<P256>& job) { return finish(job); }
  static job::Outcome run(job::ModExp& job) { return finish(job); }

  // A device key's blob is its private number.
  static job::Outcome run(job::EcdsaSign<P256>& job) {
    const job::Key key{job.key.device.blob};
    std::array<std::uint8_t, P256::private_key_size> nonce{1};
    job::EcdsaSign<P256> inner{{job.route, job.curve, key, job.digest, nonce, job.signature}};
    return finish(inner);
  }

  static job::Outcome run(job::DerivePoint<P256>& job) {
    const job::Key key{job.key.device.blob};
    job::DerivePoint<P256> inner{{job.route, job.curve, key, job.point}};
    return finish(inner);
  }

  template <class Job>
  static void cancel(Job& /*job*/) {
    ++cancellations;
  }

 private:
  template <class Job>
  static job::Outcome finish(Job& job) {
    if (!may_finish) return job::Outcome::pending;
    may_finish = false;
    if (ending != job::Outcome::done) return ending;
    // A device's work is not the processor's, so it knows no budget.
    const WorkBudget lent = std::exchange(job.progress.budget, {});
    const job::Outcome outcome = engine::Software::run(job);
    job.progress.budget = lent;
    return outcome;
  }
};

using Board = job::Engines<GatedDevice, engine::Composed, engine::Software>;

}  // namespace ferrule
