// The software engine's ML-KEM and ML-DSA. Each job is done in one call.
#pragma once

#include "ferrule/job/lattice_jobs.hpp"

namespace ferrule::engine {

struct LatticeRuns {
  static job::Outcome run(job::MlKemGenerate& job);
  static job::Outcome run(job::MlKemEncapsulate& job);
  static job::Outcome run(job::MlKemDecapsulate& job);

  static job::Outcome run(job::MlDsaGenerate& job);
  static job::Outcome run(job::MlDsaCheckKey& job);
  static job::Outcome run(job::MlDsaSign& job);
  static job::Outcome run(job::MlDsaVerify& job);
};

}  // namespace ferrule::engine
