// The software engine's Ascon-AEAD128 jobs.
#pragma once

#include "ferrule/job/ascon_jobs.hpp"
#include "ferrule/job/stream_jobs.hpp"

namespace ferrule::engine {

struct AsconRuns {
  static job::Outcome run(job::AsconAead128<job::Sealing>& job);
  static job::Outcome run(job::AsconAead128<job::Opening>& job);
  static job::Outcome run(job::SealingStep<job::AsconAead128<job::Sealing>>& job);
};

}  // namespace ferrule::engine
