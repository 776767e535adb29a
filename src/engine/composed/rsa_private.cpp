// The private operation, by the Chinese remainder theorem (RFC 8017, 5.1.2) on a blinded input.
//
// For a random r, let u = input * r^(e - 1) and x = u * r. Then x^(d - 1) * u = input^d, so the
// blinding comes off without an inverse of r.
#include "engine/composed/powers.hpp"

namespace ferrule::engine {
namespace {

using job::Outcome;

enum Step : std::uint32_t { not_begun, blinding, first_half, second_half };

class PrivateSteps {
 public:
  explicit PrivateSteps(job::RsaPrivate& job)
      : job_{job},
        key_{job.key},
        blinded_{job.workspace.first(key_.modulus.size())},
        unblinder_{job.workspace.subspan(third, key_.modulus.size())},
        spare_{job.workspace.last(third)} {}

  void aim_at_blinding() {
    aim(job_.public_part, job_.route, blinded_, less_one(key_.public_exponent), key_.modulus,
        unblinder_);
  }

  void blind() {
    natural::multiply_modulo_public(job_.input, unblinder_, key_.modulus, unblinder_);
    natural::multiply_modulo_public(blinded_, unblinder_, key_.modulus, blinded_);
  }

  void aim_at_first_half() { aim_at_half(key_.prime1, key_.exponent1, first_power()); }
  void aim_at_second_half() { aim_at_half(key_.prime2, key_.exponent2, second_power()); }

  // Garner's formula, then the unblinding.
  void combine() {
    const Bytes p = key_.prime1;
    const MutableBytes h = spare_.first(p.size());
    natural::multiply_modulo_secret(second_power(), natural::one, p, h);
    natural::add_if(natural::subtract(first_power(), h), first_power(), p);
    natural::multiply_modulo_secret(first_power(), key_.coefficient, p, h);
    natural::multiply(h, key_.prime2, job_.output);
    natural::add(job_.output, second_power());
    natural::multiply_modulo_public(job_.output, unblinder_, key_.modulus, job_.output);
  }

 private:
  static constexpr std::size_t third = job::RsaPrivate::workspace_size / 3;

  MutableBytes first_power() const { return job_.output.first(key_.prime1.size()); }
  // It replaces x, once that has been reduced for the last time.
  MutableBytes second_power() const { return blinded_.first(key_.prime2.size()); }

  // Every exponent of a key is odd.
  Bytes less_one(Bytes exponent) {
    const MutableBytes lowered = spare_.last(exponent.size());
    natural::assign(lowered, exponent);
    lowered.back() ^= 1;
    return lowered;
  }

  void aim_at_half(Bytes prime, Bytes exponent, MutableBytes power) {
    const MutableBytes base = spare_.first(prime.size());
    natural::multiply_modulo_secret(blinded_, natural::one, prime, base);
    aim(job_.secret_part, job_.route, base, less_one(exponent), prime, power);
  }

  job::RsaPrivate& job_;
  const job::RsaKey& key_;
  MutableBytes blinded_;    // r, then x.
  MutableBytes unblinder_;  // r^(e - 1), then u.
  MutableBytes spare_;
};

}  // namespace

Outcome Composed::run(job::RsaPrivate& job) {
  PrivateSteps steps{job};
  std::uint32_t& step = job.progress.step;
  if (step <= blinding) {
    if (step == not_begun) steps.aim_at_blinding();
    const Outcome outcome = job::run(job.public_part);
    if (outcome == Outcome::pending) step = blinding;
    if (outcome != Outcome::done) return outcome;
    steps.blind();
    steps.aim_at_first_half();
    step = first_half;
  }
  for (;; step = second_half) {
    // The job has begun, so it waits its turn for an engine that is taken.
    const Outcome outcome = job::run(job.secret_part);
    if (outcome != Outcome::done) return outcome == Outcome::busy ? Outcome::pending : outcome;
    if (step == second_half) break;
    steps.aim_at_second_half();
  }
  steps.combine();
  return Outcome::done;
}

void Composed::cancel(job::RsaPrivate& job) {
  job.public_part.progress.cancel();
  job.secret_part.progress.cancel();
}

}  // namespace ferrule::engine
