// ECDSA, ECDH, X25519 and Ed25519. Each job is one command, which start() posts and leaves running.
#pragma once

#include "driver/efr32/keys.hpp"
#include "ferrule/job/edwards_jobs.hpp"
#include "ferrule/job/public_key_jobs.hpp"

namespace ferrule::efr32 {

template <class Chip, class Curve>
concept HasCurve = std::is_same_v<Curve, P256> ||
    (Chip::is_vault_high && (std::is_same_v<Curve, P384> || std::is_same_v<Curve, P521>));

template <class Job>
concept OnCurve25519 = Job::kind == JobKind::x25519 || Job::kind == JobKind::eddsa;

// Deriving a public key, or signing.
template <class Job>
concept MultipliesGenerator = requires(Job job) {
  job.key;
  job.progress;
}
&&!requires(Job job) { job.peer; };

// ECDH and deriving a public key can fail for no lasting reason.
template <class Job>
inline constexpr unsigned most_attempts = requires(Job job) {
  job.signature;
}
? 1 : 3;

template <class Chip>
class Curves {
  using Transport = typename Chip::Transport;
  using Device = Exchange<Transport>;
  using Outcome = job::Outcome;
  using Type = DeviceKeyType;

 public:
  // Software has tables for multiples of the generator, which make it the quicker of the two.
  template <class Job>
  requires MultipliesGenerator<Job>
  static bool gains(const Job& /*job*/) { return false; }
  static bool gains(const job::X25519& /*job*/) { return false; }  // Software wins narrowly.

  template <class Curve>
  requires HasCurve<Chip, Curve>
  static Outcome start(job::DerivePoint<Curve>& job) {
    return derive(job.key, types(signing<Curve>, agreeing<Curve>), clear_spec<agreeing<Curve>>,
                  job.point);
  }

  template <class Curve>
  requires HasCurve<Chip, Curve>
  static Outcome start(job::Ecdh<Curve>& job) {
    Key key;
    FERRULE_EFR32_TRY(describe<agreeing<Curve>>(job.key, key));
    Transport::agree(key, job.peer, Device::staging().result_for(job.secret, job.peer.size()));
    return Outcome::done;
  }

  // The device picks its own nonce.
  template <class Curve>
  static bool can(const job::EcdsaSign<Curve>& job) {
    return !job.deterministic;
  }
  template <class Curve>
  requires HasCurve<Chip, Curve>
  static Outcome start(job::EcdsaSign<Curve>& job) {
    Key key;
    FERRULE_EFR32_TRY(describe<signing<Curve>>(job.key, key));
    Transport::sign(key, as_digest(job.digest), job.signature);
    return Outcome::done;
  }

  template <class Curve>
  requires HasCurve<Chip, Curve>
  static Outcome start(job::EcdsaVerify<Curve>& job) {
    Transport::verify(public_key<signing<Curve>>(job.point), as_digest(job.digest), job.signature);
    return Outcome::done;
  }

  static Outcome start(job::DeriveX25519& job) {
    Key key;
    FERRULE_EFR32_TRY(x25519_key(job.key, key));
    Transport::export_public_key(key, job.public_key);
    return Outcome::done;
  }

  static Outcome start(job::X25519& job) {
    Key key;
    FERRULE_EFR32_TRY(x25519_key(job.key, key));
    Transport::agree(key, without_top_bit(job.peer), job.secret);
    return Outcome::done;
  }

  static Outcome start(job::DeriveEddsaKey<Ed25519>& job) {
    return derive(job.key, types(Type::ed25519), clear_spec<Type::ed25519>, job.public_key);
  }

  static Outcome start(job::EddsaSign<Ed25519>& job) {
    if (job.prehashed) return Outcome::declined;
    Key key;
    FERRULE_EFR32_TRY(describe<Type::ed25519>(job.key, key));
    Transport::sign(key, job.message, job.signature);
    return Outcome::done;
  }

  static Outcome start(job::EddsaVerify<Ed25519>& job) {
    if (job.prehashed) return Outcome::declined;
    Transport::verify(public_key<Type::ed25519>(job.public_key), job.message, job.signature);
    return Outcome::done;
  }

  // A Mid part has it from its firmware 2.1.7.
  static bool has_curve25519() {
    return Chip::is_vault_high || (Transport::firmware_version() & 0xffffff) >= 0x020107;
  }

 private:
  template <class Curve>
  static constexpr Type signing = std::is_same_v<Curve, P256>   ? Type::ecdsa_p256
                                  : std::is_same_v<Curve, P384> ? Type::ecdsa_p384
                                                                : Type::ecdsa_p521;
  template <class Curve>
  static constexpr Type agreeing = std::is_same_v<Curve, P256>   ? Type::ecdh_p256
                                   : std::is_same_v<Curve, P384> ? Type::ecdh_p384
                                                                 : Type::ecdh_p521;
  template <Type Use>
  static constexpr std::uint32_t clear_spec = spec_of(Use);

  template <Type Use>
  static Outcome describe(const job::Key& given, Key& key) {
    return Keys<Chip>::template describe<Use>(given, key);
  }

  static Outcome x25519_key(const job::Key& given, Key& key) {
    if (given.device.owner != EngineId::none) return describe<Type::x25519>(given, key);
    key = {clear_spec<Type::x25519>, Keys<Chip>::clamped(given.secret)};
    return Outcome::done;
  }

  // RFC 7748, section 5.
  static Bytes without_top_bit(Bytes point) {
    if (point[31] < 0x80) return point;
    const MutableBytes copy = Device::staging().copy_of(point);
    copy[31] &= 0x7f;
    return copy;
  }

  template <Type Use>
  static Key public_key(Bytes encoded) {
    return {spec::public_half_of(clear_spec<Use>), encoded};
  }

  // The job has a number as long as the order, which the device would cut again. Only P-521's is
  // longer than a digest, and it then starts with zeros.
  static Bytes as_digest(Bytes number) {
    return number.last(std::min(number.size(), max_digest_size));
  }

  static Outcome derive(const job::Key& given, std::uint32_t allowed, std::uint32_t word,
                        MutableBytes output) {
    Key key;
    FERRULE_EFR32_TRY(Keys<Chip>::describe(given, allowed, word, key));
    Transport::export_public_key(key, output);
    return Outcome::done;
  }
};

}  // namespace ferrule::efr32
