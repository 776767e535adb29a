// The software engine's EdDSA and X448 jobs. Signing and verifying stop when their budget is spent.
#pragma once

#include "ferrule/job/edwards_jobs.hpp"

namespace ferrule::engine {

struct EdwardsRuns {
  template <class Curve>
  static job::Outcome run(job::CheckEddsaKey<Curve>& job);
  template <class Curve>
  static job::Outcome run(job::DeriveEddsaKey<Curve>& job);
  template <class Curve>
  static job::Outcome run(job::EddsaSign<Curve>& job);
  template <class Curve>
  static job::Outcome run(job::EddsaVerify<Curve>& job);
  template <class Curve>
  static job::Outcome run(job::EddsaVerifyHashed<Curve>& job);

  static job::Outcome run(job::DeriveX448& job);
  static job::Outcome run(job::X448& job);
};

}  // namespace ferrule::engine
