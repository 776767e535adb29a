// The engine that is always there: jobs on the constant-time kernels.
#pragma once

#include "engine/software/ascon_runs.hpp"
#include "engine/software/cipher_runs.hpp"
#include "engine/software/edwards_runs.hpp"
#include "engine/software/hash_runs.hpp"
#include "engine/software/lattice_runs.hpp"
#include "engine/software/modular_runs.hpp"
#include "engine/software/public_key_runs.hpp"

namespace ferrule::engine {

struct Software : AsconRuns,
                  CipherRuns,
                  EdwardsRuns,
                  HashRuns,
                  LatticeRuns,
                  ModularRuns,
                  PublicKeyRuns {
  static constexpr EngineId id = EngineId::software;
  static constexpr const char* name = "software";

  using AsconRuns::run;
  using CipherRuns::run;
  using EdwardsRuns::run;
  using HashRuns::run;
  using LatticeRuns::run;
  using ModularRuns::run;
  using PublicKeyRuns::run;

  // A job with a room answers `pending` when its budget is spent.
  template <class Job>
  requires requires(Job& job) { job.room.clear(); }
  static void cancel(Job& job) { job.room.clear(); }
  template <class Job>
  requires requires(Job& job) { job.room->clear(); }
  static void cancel(Job& job) { job.room->clear(); }
};

}  // namespace ferrule::engine
