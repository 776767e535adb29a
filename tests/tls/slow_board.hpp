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
