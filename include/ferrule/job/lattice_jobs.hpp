// Jobs of ML-KEM (FIPS 203) and ML-DSA (FIPS 204). Any of them may answer `pending`. No output
// overlaps an input. Private keys are in the expanded form, and all keys have been checked.
#pragma once

#include "ferrule/base/lattice_parameters.hpp"
#include "ferrule/job/job.hpp"
#include "ferrule/job/room.hpp"

namespace ferrule::job {

// For ML-KEM's jobs, with the parameter `k`: seeds, a vector and one polynomial more.
template <std::size_t K>
using MlKemRoom = RoomOf<100 + 512 * (K + 1)>;

// FIPS 203, algorithm 16.
struct MlKemGenerate {
  static constexpr JobKind kind = JobKind::ml_kem;
  Route route;
  const MlKemParameters& parameters;
  Bytes seed;  // d, then z.
  MutableBytes key_pair;
  Room& room;
  Progress progress{};
};

// Algorithm 17.
struct MlKemEncapsulate {
  static constexpr JobKind kind = JobKind::ml_kem;
  Route route;
  const MlKemParameters& parameters;
  Bytes public_key;
  Bytes public_key_hash;
  Bytes randomness;  // m
  MutableBytes ciphertext;
  MutableBytes secret;
  Room& room;
  Progress progress{};
};

// Algorithm 18.
struct MlKemDecapsulate {
  static constexpr JobKind kind = JobKind::ml_kem;
  Route route;
  const MlKemParameters& parameters;
  const Key& key;
  Bytes ciphertext;
  MutableBytes secret;
  Room& room;
  Progress progress{};
};

// FIPS 204, algorithm 6.
struct MlDsaGenerate {
  static constexpr JobKind kind = JobKind::ml_dsa;
  Route route;
  const MlDsaParameters& parameters;
  Bytes seed;
  MutableBytes key_pair;
  Progress progress{};
};

// Computes the public key of a private key that has not been checked. That is valid if s1 and s2
// are in range, and t0 and tr are what follows from them.
struct MlDsaCheckKey {
  static constexpr JobKind kind = JobKind::ml_dsa;
  Route route;
  const MlDsaParameters& parameters;
  Bytes private_key;
  MutableBytes public_key;
  bool valid = false;
  Progress progress{};
};

// Algorithm 7, from mu on.
struct MlDsaSign {
  static constexpr JobKind kind = JobKind::ml_dsa;
  Route route;
  const MlDsaParameters& parameters;
  const Key& key;
  Bytes mu;
  Bytes randomness;  // rnd, which is all zeros for a deterministic signature.
  MutableBytes signature;
  bool deterministic = false;  // If set, an engine that would pick its own rnd must decline.
  Progress progress{};
};

// Algorithm 8, from mu on. A wrong signature leaves `valid` false, and the job is `done`.
struct MlDsaVerify {
  static constexpr JobKind kind = JobKind::ml_dsa;
  Route route;
  const MlDsaParameters& parameters;
  Bytes public_key;
  Bytes mu;
  Bytes signature;
  bool valid = false;
  Progress progress{};
};

}  // namespace ferrule::job
