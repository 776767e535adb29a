#include "engine/software/edwards_runs.hpp"

#include "engine/software/hash_runs.hpp"
#include "ferrule/base/secret.hpp"
#include "job/eddsa_domain.hpp"
#include "kernel/curve448/x448.hpp"
#include "kernel/edwards/eddsa.hpp"
#include "kernel/keccak/keccak.hpp"

namespace ferrule::engine {
namespace {

template <class Curve>
struct EddsaScheme;

// RFC 8032, 5.1.
template <>
struct EddsaScheme<Ed25519> : kernel::edwards::Eddsa25519 {
  static void hash(std::span<const Bytes> parts, MutableBytes digest) {
    static constexpr HashAlgorithm algorithm{HashId::sha512, 64, 128, "sha512", {}};
    job::HashMessage<JobKind::sha512> whole{{Route::software_only(), algorithm, parts, digest}};
    (void)HashRuns::run(whole);  // Software cannot fail.
  }
  static void clamp(MutableBytes scalar) {
    scalar[0] &= 0xf8;
    scalar[31] = (scalar[31] & 0x7f) | 0x40;
  }
};

// RFC 8032, 5.2.
template <>
struct EddsaScheme<Ed448> : kernel::edwards::Eddsa448 {
  static void hash(std::span<const Bytes> parts, MutableBytes digest) {
    kernel::KeccakSponge shake256{136, kernel::shake_suffix};
    for (const Bytes part : parts) shake256.absorb(part);
    shake256.squeeze(digest);
    shake256.clear();
  }
  static void clamp(MutableBytes scalar) {
    scalar[0] &= 0xfc;
    scalar[55] |= 0x80;
    scalar[56] = 0;
  }
};

template <class Curve>
class ExpandedEddsaKey {
 public:
  explicit ExpandedEddsaKey(Bytes seed) {
    EddsaScheme<Curve>::hash({&seed, 1}, digest_);
    EddsaScheme<Curve>::clamp(digest_);
  }

  Bytes scalar() const { return digest_.first(Curve::private_key_size); }
  Bytes prefix() const { return Bytes{digest_}.last(Curve::private_key_size); }

 private:
  Secret<Curve::signature_size> digest_;
};

// The nonce, or the challenge, of the job's context and message.
template <class Curve, class Job>
void hash_for_eddsa(const Job& job, Bytes first, Bytes second, MutableBytes digest) {
  const auto domain = job::eddsa_domain(Curve{}, job.context);
  const Bytes parts[] = {domain, job.context, first, second, job.message};
  EddsaScheme<Curve>::hash(parts, digest);
}

}  // namespace

template <class Curve>
job::Outcome EdwardsRuns::run(job::CheckEddsaKey<Curve>& job) {
  job.verdict = EddsaScheme<Curve>::check(job.public_key);
  return job::Outcome::done;
}

template <class Curve>
job::Outcome EdwardsRuns::run(job::DeriveEddsaKey<Curve>& job) {
  const ExpandedEddsaKey<Curve> key{job.key.secret};
  EddsaScheme<Curve>::multiply_base(key.scalar(), job.public_key);
  return job::Outcome::done;
}

// RFC 8032, 5.1.6 and 5.2.6.
template <class Curve>
job::Outcome EdwardsRuns::run(job::EddsaSign<Curve>& job) {
  const ExpandedEddsaKey<Curve> key{job.key.secret};
  Secret<Curve::signature_size> nonce;
  hash_for_eddsa<Curve>(job, key.prefix(), {}, nonce);
  const MutableBytes commitment = job.signature.first(Curve::public_key_size);
  EddsaScheme<Curve>::multiply_base(nonce, commitment);

  std::array<std::uint8_t, Curve::signature_size> challenge;
  hash_for_eddsa<Curve>(job, commitment, job.public_key, challenge);
  EddsaScheme<Curve>::respond(nonce, challenge, key.scalar(),
                              job.signature.subspan(commitment.size()));
  return job::Outcome::done;
}

template <class Curve>
job::Outcome EdwardsRuns::run(job::EddsaVerify<Curve>& job) {
  std::array<std::uint8_t, Curve::signature_size> challenge;
  hash_for_eddsa<Curve>(job, job.signature.first(Curve::public_key_size), job.public_key,
                        challenge);
  job.valid = EddsaScheme<Curve>::verify(job.public_key, challenge, job.signature);
  return job::Outcome::done;
}

template <class Curve>
job::Outcome EdwardsRuns::run(job::EddsaVerifyHashed<Curve>& job) {
  job.valid = EddsaScheme<Curve>::verify(job.public_key, job.challenge, job.signature);
  return job::Outcome::done;
}

template job::Outcome EdwardsRuns::run(job::CheckEddsaKey<Ed25519>&);
template job::Outcome EdwardsRuns::run(job::DeriveEddsaKey<Ed25519>&);
template job::Outcome EdwardsRuns::run(job::EddsaSign<Ed25519>&);
template job::Outcome EdwardsRuns::run(job::EddsaVerify<Ed25519>&);
template job::Outcome EdwardsRuns::run(job::EddsaVerifyHashed<Ed25519>&);

template job::Outcome EdwardsRuns::run(job::CheckEddsaKey<Ed448>&);
template job::Outcome EdwardsRuns::run(job::DeriveEddsaKey<Ed448>&);
template job::Outcome EdwardsRuns::run(job::EddsaSign<Ed448>&);
template job::Outcome EdwardsRuns::run(job::EddsaVerify<Ed448>&);
template job::Outcome EdwardsRuns::run(job::EddsaVerifyHashed<Ed448>&);

job::Outcome EdwardsRuns::run(job::DeriveX448& job) {
  kernel::x448::public_key(job.key.secret.first<56>(), job.public_key);
  return job::Outcome::done;
}

job::Outcome EdwardsRuns::run(job::X448& job) {
  kernel::x448::multiply(job.key.secret.first<56>(), job.peer.first<56>(), job.secret);
  return job::Outcome::done;
}

}  // namespace ferrule::engine
