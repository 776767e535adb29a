// A board whose device computes nothing. Its hashes and MACs are constant, RSA leaves a number as
// it is, and any other signature is right unless one byte of it is zero. So a changed message still
// passes its signature, cookie, binder and Finished, and the code behind them runs.
// Route::software_only() gets the real algorithms.
#pragma once

#include "base/memory.hpp"
#include "engine/composed/composed.hpp"
#include "engine/software/software.hpp"
#include "job/dispatcher.hpp"
#include "transparent.hpp"

namespace ferrule {
namespace fuzz {

struct Transparent {
  using Outcome = job::Outcome;
  static constexpr EngineId id = EngineId::user_1;
  static constexpr const char* name = "transparent";

  template <JobKind Family>
  static Outcome run(job::HashMessage<Family>& job) {
    return give(job.parts, job.digest);
  }
  template <JobKind Family>
  static Outcome run(job::HashStream<Family>& job) {
    return give(job.input, job.digest);
  }
  static Outcome run(job::Hmac& job) { return give(job.parts, job.tag); }
  static Outcome run(job::HkdfExpand& job) { return give(job.info, job.output); }
  static Outcome run(job::Tls12Prf& job) { return give(job.seed, job.output); }

  static Outcome run(job::DeriveX25519& job) { return give(job.key.secret, job.public_key); }
  static Outcome run(job::X25519& job) {
    touch(job.peer);
    fill(job.secret, job.peer.back());
    return Outcome::done;
  }
  template <class Curve>
  static Outcome run(job::DerivePoint<Curve>& job) {
    return give(job.key.secret, job.point);
  }
  template <class Curve>
  static Outcome run(job::CheckPoint<Curve>& job) {
    job.valid = is_accepted(job.point);
    return Outcome::done;
  }
  template <class Curve>
  static Outcome run(job::Ecdh<Curve>& job) {
    return give(job.peer, job.secret);
  }

  template <class Curve>
  static Outcome run(job::EcdsaSign<Curve>& job) {
    fill(job.signature, 1);  // Below every curve's order.
    return Outcome::done;
  }
  template <class Curve>
  static Outcome run(job::EcdsaVerify<Curve>& job) {
    job.valid = is_accepted(job.signature);
    return count_signature();
  }
  static Outcome run(job::EddsaSign<Ed25519>& job) {
    touch(job.message);
    fill(job.signature, 1);
    return Outcome::done;
  }
  static Outcome run(job::CheckEddsaKey<Ed25519>& job) {
    job.verdict = is_accepted(job.public_key) ? Status::ok : Status::point_not_on_curve;
    return Outcome::done;
  }
  static Outcome run(job::EddsaVerifyHashed<Ed25519>& job) {
    job.valid = is_accepted(job.signature.first(Ed25519::public_key_size));
    return count_signature();
  }
  static Outcome run(job::RsaPrivate& job) {
    copy_bytes(job.input, job.output);
    return Outcome::done;
  }
  static Outcome run(job::ModExp& job) {
    copy_bytes(job.base, job.result);
    return count_signature();
  }

 private:
  static Outcome give(Bytes input, MutableBytes output) {
    touch(input);
    fill(output);
    return Outcome::done;
  }
  static Outcome give(std::span<const Bytes> parts, MutableBytes output) {
    for (const Bytes part : parts) touch(part);
    return give(Bytes{}, output);
  }
  static bool is_accepted(Bytes bytes) {
    touch(bytes);
    return bytes.back() != 0;
  }
  static Outcome count_signature() {
    ++signatures_checked;
    return Outcome::done;
  }
};

}  // namespace fuzz

using Board = job::Engines<fuzz::Transparent, engine::Composed, engine::Software>;

}  // namespace ferrule
