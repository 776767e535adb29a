#include "engine/software/public_key_runs.hpp"

#include "engine/job_steps.hpp"
#include "kernel/bignum/modexp.hpp"
#include "kernel/bignum/workspace.hpp"
#include "kernel/p256/p256.hpp"
#include "kernel/x25519/x25519.hpp"

namespace ferrule::engine {
namespace {

namespace bignum = kernel::bignum;
namespace p256 = kernel::p256;
namespace x25519 = kernel::x25519;
using job::Outcome;

static_assert(fits_room_of<p256::Product, job::DerivePoint<P256>> &&
              fits_room_of<p256::WindowedProduct, job::Ecdh<P256>> &&
              fits_room_of<p256::Product, job::EcdsaSign<P256>> &&
              fits_room_of<p256::Combination, job::EcdsaVerify<P256>> &&
              fits_room_of<x25519::Ladder, job::DeriveX25519> &&
              fits_room_of<x25519::Ladder, job::X25519>);

static_assert(job::ModExp::room_size >=
              sizeof(bignum::Limb) * bignum::modexp_kept_limbs(job::ModExp::max_modulus_size));

template <std::size_t MaxSize>
Outcome exponentiate(job::ModExp& job, job::Room& room, WorkBudget& budget) {
  JobSteps steps{room, budget};
  bignum::with_workspace<bignum::modexp_passing_limbs(MaxSize)>(
      [&](std::span<bignum::Limb> passing) {
        bignum::modexp_public(job.base, job.exponent, job.modulus, job.result, passing.data(),
                              steps.array<bignum::Limb>(), steps);
      });
  return steps.outcome();
}

// Not inlined, so that a short modulus takes no stack for a long one.
template <std::size_t MaxSize>
[[gnu::noinline]] Outcome exponentiate_at_once(job::ModExp& job) {
  job::RoomOf<sizeof(bignum::Limb) * bignum::modexp_kept_limbs(MaxSize)> room;
  WorkBudget unlimited;
  return exponentiate<MaxSize>(job, room, unlimited);
}

template <std::size_t MaxSize>
Outcome exponentiate(job::ModExp& job) {
  return job.room == nullptr ? exponentiate_at_once<MaxSize>(job)
                             : exponentiate<MaxSize>(job, *job.room, job.progress.budget);
}

}  // namespace

Outcome PublicKeyRuns::run(job::CheckPoint<P256>& job) {
  job.valid = p256::is_on_curve(job.point.first<64>());
  job.progress.budget.spend(3000);
  return Outcome::done;
}

Outcome PublicKeyRuns::run(job::DerivePoint<P256>& job) {
  JobSteps steps{job};
  p256::public_key(job.key.secret.first<32>(), job.point.first<64>(), steps.state<p256::Product>(),
                   steps);
  return steps.outcome();
}

Outcome PublicKeyRuns::run(job::Ecdh<P256>& job) {
  JobSteps steps{job};
  p256::agree(job.key.secret.first<32>(), job.peer.first<64>(), job.secret.first<32>(),
              steps.state<p256::WindowedProduct>(), steps);
  return steps.outcome();
}

Outcome PublicKeyRuns::run(job::EcdsaSign<P256>& job) {
  JobSteps steps{job};
  const bool usable =
      p256::sign(job.key.secret.first<32>(), job.nonce.first<32>(), job.digest.first<32>(),
                 job.signature.first<64>(), steps.state<p256::Product>(), steps);
  return steps.outcome(usable ? Outcome::done : Outcome::fault);
}

Outcome PublicKeyRuns::run(job::EcdsaVerify<P256>& job) {
  JobSteps steps{job};
  job.valid = p256::verify(job.point.first<64>(), job.digest.first<32>(), job.signature.first<64>(),
                           steps.state<p256::Combination>(), steps);
  return steps.outcome();
}

Outcome PublicKeyRuns::run(job::DeriveX25519& job) {
  JobSteps steps{job};
  x25519::multiply(job.key.secret.first<32>(), x25519::base_point, job.public_key,
                   steps.state<x25519::Ladder>(), steps);
  return steps.outcome();
}

Outcome PublicKeyRuns::run(job::X25519& job) {
  JobSteps steps{job};
  x25519::multiply(job.key.secret.first<32>(), job.peer.first<32>(), job.secret,
                   steps.state<x25519::Ladder>(), steps);
  return steps.outcome();
}

Outcome PublicKeyRuns::run(job::ModExp& job) {
  constexpr std::size_t usual_size = 256;
  if (job.modulus.size() <= usual_size) return exponentiate<usual_size>(job);
  if (job.modulus.size() > job::ModExp::max_modulus_size) return Outcome::declined;
  return exponentiate<job::ModExp::max_modulus_size>(job);
}

}  // namespace ferrule::engine
