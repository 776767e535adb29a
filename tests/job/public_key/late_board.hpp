// A board whose public-key device answers late and holds one key. It has P-256, X25519 and modexp,
// but no P-384 and no hash. The tests script it.
#pragma once

#include "engine/composed/composed.hpp"
#include "engine/software/software.hpp"
#include "job/dispatcher.hpp"

namespace ferrule {

struct LateDevice {
  static constexpr EngineId id = EngineId::user_1;
  static constexpr const char* name = "late";
  static constexpr bool needs_lock = true;
  static constexpr std::uint32_t delay = 2;  // How many calls answer `pending`.

  static inline job::Outcome ending = job::Outcome::done;
  static inline unsigned cancellations = 0;

  static job::Outcome run(job::CheckPoint<P256>& job);
  static job::Outcome run(job::DerivePoint<P256>& job);
  static job::Outcome run(job::Ecdh<P256>& job);
  static job::Outcome run(job::EcdsaSign<P256>& job);
  static job::Outcome run(job::EcdsaVerify<P256>& job);
  static job::Outcome run(job::X25519& job);
  static job::Outcome run(job::ModExp& job);
  static job::Outcome run(job::SecretModExp& job);
  static job::Outcome run(job::RsaPrivate& job);
  static bool supports(const job::RsaPrivate& job) { return job::owner_of(job) == id; }

  template <class Job>
  static void cancel(Job& /*job*/) {
    ++cancellations;
  }
};

using Board = job::Engines<LateDevice, engine::Composed, engine::Software>;

}  // namespace ferrule
