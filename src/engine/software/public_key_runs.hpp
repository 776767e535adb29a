// The software engine's public-key jobs. Those with a room stop when their budget is spent.
#pragma once

#include "ferrule/job/sm2_jobs.hpp"

namespace ferrule::engine {

struct PublicKeyRuns {
  // On the generic kernel. weierstrass_runs.cpp lists the curves.
  template <class Curve>
  static job::Outcome run(job::CheckPoint<Curve>& job);
  template <class Curve>
  static job::Outcome run(job::DecompressPoint<Curve>& job);
  template <class Curve>
  static job::Outcome run(job::DerivePoint<Curve>& job);
  template <class Curve>
  static job::Outcome run(job::Ecdh<Curve>& job);
  template <class Curve>
  static job::Outcome run(job::EcdsaSign<Curve>& job);
  template <class Curve>
  static job::Outcome run(job::EcdsaVerify<Curve>& job);
  static job::Outcome run(job::Sm2Sign& job);
  static job::Outcome run(job::Sm2Verify& job);
  static job::Outcome run(job::Sm2Agree& job);
  static job::Outcome run(job::Sm2Encrypt& job);
  static job::Outcome run(job::Sm2Decrypt& job);

  // On tuned kernels.
  static job::Outcome run(job::CheckPoint<P256>& job);
  static job::Outcome run(job::DerivePoint<P256>& job);
  static job::Outcome run(job::Ecdh<P256>& job);
  static job::Outcome run(job::EcdsaSign<P256>& job);
  static job::Outcome run(job::EcdsaVerify<P256>& job);
  static job::Outcome run(job::DeriveX25519& job);
  static job::Outcome run(job::X25519& job);

  static job::Outcome run(job::ModExp& job);
};

}  // namespace ferrule::engine
