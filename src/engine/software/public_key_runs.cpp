#include "engine/software/public_key_runs.hpp"

#include "ferrule/base/secret.hpp"
#include "kernel/bignum/modexp.hpp"
#include "kernel/p256/p256.hpp"
#include "kernel/weierstrass/combs.hpp"
#include "kernel/x25519/x25519.hpp"

namespace ferrule::engine {
namespace {

namespace bignum = kernel::bignum;
namespace generic = kernel::weierstrass;
namespace p256 = kernel::p256;
using job::Outcome;

template <std::size_t Limbs>
using Workspace = Secret<Limbs, bignum::Limb>;

generic::Curve with_comb(P384 /*curve*/) { return {P384::parameters, generic::p384_comb.data()}; }

// Not inlined, so that a short modulus takes no stack for a long one.
template <std::size_t MaxSize>
[[gnu::noinline]] Outcome exponentiate(const job::ModExp& job) {
  Workspace<bignum::modexp_workspace_limbs(MaxSize)> workspace;
  bignum::modexp_public(job.base, job.exponent, job.modulus, job.result, workspace.data());
  return Outcome::done;
}

}  // namespace

template <class Curve>
Outcome PublicKeyRuns::run(job::CheckPoint<Curve>& job) {
  Workspace<generic::is_on_curve_limbs(Curve::private_key_size)> workspace;
  job.valid = generic::is_on_curve(job.curve, job.point, workspace.data());
  return Outcome::done;
}

template <class Curve>
Outcome PublicKeyRuns::run(job::DerivePoint<Curve>& job) {
  Workspace<generic::public_key_limbs(Curve::private_key_size)> workspace;
  generic::public_key(with_comb(Curve{}), job.key.secret, job.point, workspace.data());
  return Outcome::done;
}

template <class Curve>
Outcome PublicKeyRuns::run(job::Ecdh<Curve>& job) {
  Workspace<generic::agree_limbs(Curve::private_key_size)> workspace;
  generic::agree(job.curve, job.key.secret, job.peer, job.secret, workspace.data());
  return Outcome::done;
}

template <class Curve>
Outcome PublicKeyRuns::run(job::EcdsaSign<Curve>& job) {
  Workspace<generic::sign_limbs(Curve::private_key_size)> workspace;
  const bool usable = generic::sign(with_comb(Curve{}), job.key.secret, job.nonce, job.digest,
                                    job.signature, workspace.data());
  return usable ? Outcome::done : Outcome::fault;
}

template <class Curve>
Outcome PublicKeyRuns::run(job::EcdsaVerify<Curve>& job) {
  Workspace<generic::verify_limbs(Curve::private_key_size)> workspace;
  job.valid =
      generic::verify(with_comb(Curve{}), job.point, job.digest, job.signature, workspace.data());
  return Outcome::done;
}

template Outcome PublicKeyRuns::run(job::CheckPoint<P384>&);
template Outcome PublicKeyRuns::run(job::DerivePoint<P384>&);
template Outcome PublicKeyRuns::run(job::Ecdh<P384>&);
template Outcome PublicKeyRuns::run(job::EcdsaSign<P384>&);
template Outcome PublicKeyRuns::run(job::EcdsaVerify<P384>&);

Outcome PublicKeyRuns::run(job::CheckPoint<P256>& job) {
  job.valid = p256::is_on_curve(job.point.first<64>());
  return Outcome::done;
}

Outcome PublicKeyRuns::run(job::DerivePoint<P256>& job) {
  p256::public_key(job.key.secret.first<32>(), job.point.first<64>());
  return Outcome::done;
}

Outcome PublicKeyRuns::run(job::Ecdh<P256>& job) {
  p256::agree(job.key.secret.first<32>(), job.peer.first<64>(), job.secret.first<32>());
  return Outcome::done;
}

Outcome PublicKeyRuns::run(job::EcdsaSign<P256>& job) {
  const bool usable = p256::sign(job.key.secret.first<32>(), job.nonce.first<32>(),
                                 job.digest.first<32>(), job.signature.first<64>());
  return usable ? Outcome::done : Outcome::fault;
}

Outcome PublicKeyRuns::run(job::EcdsaVerify<P256>& job) {
  job.valid =
      p256::verify(job.point.first<64>(), job.digest.first<32>(), job.signature.first<64>());
  return Outcome::done;
}

Outcome PublicKeyRuns::run(job::DeriveX25519& job) {
  kernel::x25519::public_key(job.key.secret.first<32>(), job.public_key);
  return Outcome::done;
}

Outcome PublicKeyRuns::run(job::X25519& job) {
  kernel::x25519::multiply(job.key.secret.first<32>(), job.peer.first<32>(), job.secret);
  return Outcome::done;
}

Outcome PublicKeyRuns::run(job::ModExp& job) {
  constexpr std::size_t usual_size = 256;
  if (job.modulus.size() <= usual_size) return exponentiate<usual_size>(job);
  if (job.modulus.size() > job::ModExp::max_modulus_size) return Outcome::declined;
  return exponentiate<job::ModExp::max_modulus_size>(job);
}

}  // namespace ferrule::engine
