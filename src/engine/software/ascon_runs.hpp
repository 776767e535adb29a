// The software engine's Ascon-AEAD128 jobs.
#pragma once

#include "ferrule/job/ascon_jobs.hpp"

namespace ferrule::engine {

struct AsconRuns {
  static job::Outcome run(job::AsconAead128<job::Sealing>& job);
  static job::Outcome run(job::AsconAead128<job::Opening>& job);
  static job::Outcome run(job::AsconSealingStep& job);
};

}  // namespace ferrule::engine
