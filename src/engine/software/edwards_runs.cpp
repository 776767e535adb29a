#include "engine/software/edwards_runs.hpp"

#include "engine/job_steps.hpp"
#include "engine/software/hash_runs.hpp"
#include "ferrule/base/secret.hpp"
#include "job/eddsa_domain.hpp"
#include "kernel/curve448/group.hpp"
#include "kernel/curve448/x448.hpp"
#include "kernel/ed25519/group.hpp"
#include "kernel/edwards/eddsa.hpp"
#include "kernel/edwards/multiplication.hpp"
#include "kernel/keccak/keccak.hpp"
#include "kernel/uint256/wiped.hpp"

namespace ferrule::engine {
namespace {

template <class Curve>
struct EddsaScheme;

// RFC 8032, 5.1.
template <>
struct EddsaScheme<Ed25519> : kernel::edwards::Eddsa25519 {
  using Group = kernel::edwards::Group25519;
  static constexpr HashAlgorithm algorithm{HashId::sha512, 64, 128, "sha512", {}};

  struct Running {
    void absorb(Bytes input, MutableBytes digest = {}) {
      job::HashStream<JobKind::sha512> piece{
          {Route::software_only(), algorithm, stream, SIZE_MAX, input, digest}};
      (void)HashRuns::run(piece);
      stream.engine = EngineId::software;
    }
    job::HashState stream;
  };

  static void hash(std::span<const Bytes> parts, MutableBytes digest) {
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
  using Group = kernel::edwards::Group448;

  struct Running {
    void absorb(Bytes input, MutableBytes digest = {}) {
      shake256.absorb(input);
      if (!digest.empty()) shake256.squeeze(digest);
    }
    kernel::KeccakSponge shake256{136, kernel::shake_suffix};
  };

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
struct ExpandedEddsaKey {
  void expand(Bytes seed) {
    EddsaScheme<Curve>::hash({&seed, 1}, digest);
    EddsaScheme<Curve>::clamp(digest);
  }
  Bytes scalar() const { return Bytes{digest}.first(Curve::private_key_size); }
  Bytes prefix() const { return Bytes{digest}.last(Curve::private_key_size); }

  std::array<std::uint8_t, Curve::signature_size> digest;
};

template <class Curve>
using RunningEddsaHash = std::aligned_storage_t<sizeof(typename EddsaScheme<Curve>::Running), 8>;
template <class Curve>
using EddsaCombination = kernel::edwards::Combination<typename EddsaScheme<Curve>::Group>;

template <class Curve>
struct EddsaSigningState {
  ExpandedEddsaKey<Curve> key;
  std::array<std::uint8_t, Curve::signature_size> nonce;
  union {
    RunningEddsaHash<Curve> hash;
    kernel::edwards::BaseProduct<typename EddsaScheme<Curve>::Group> product;
  };
};

template <class Curve>
struct EddsaVerifyingState {
  std::array<std::uint8_t, Curve::signature_size> challenge;
  union {
    RunningEddsaHash<Curve> hash;
    EddsaCombination<Curve> combination;
  };
};

constexpr std::size_t eddsa_piece_size = 512;
constexpr std::size_t eddsa_hashing_cycles(std::size_t size) { return 80 * size + 10000; }

// The nonce, or the challenge, of the job's context and message. The last step writes it, and takes
// `more_cycles` for what the caller does then. Returns whether that was now.
template <class Curve, class Job>
bool hash_for_eddsa(const Job& job, Bytes first, Bytes second, MutableBytes digest,
                    RunningEddsaHash<Curve>& kept, kernel::Steps& steps,
                    std::size_t more_cycles = 0) {
  using Running = typename EddsaScheme<Curve>::Running;
  const auto domain = job::eddsa_domain(Curve{}, job.context, job.prehashed);
  const Bytes parts[] = {domain, job.context, first, second, job.message};
  const std::size_t pieces = job.message.size() / eddsa_piece_size;
  const Bytes rest = job.message.subspan(pieces * eddsa_piece_size);
  const auto running = [&] { return std::launder(reinterpret_cast<Running*>(&kept)); };

  steps.repeat(pieces, 80 * eddsa_piece_size, [&](std::size_t piece) {
    if (piece == 0) {
      new (&kept) Running;
      for (const Bytes part : std::span{parts}.first(4)) running()->absorb(part);
    }
    running()->absorb(job.message.subspan(piece * eddsa_piece_size, eddsa_piece_size));
  });
  if (!steps.due(eddsa_hashing_cycles(rest.size()) + more_cycles)) return false;
  pieces == 0 ? EddsaScheme<Curve>::hash(parts, digest) : running()->absorb(rest, digest);
  return true;
}

}  // namespace

template <class Curve>
job::Outcome EdwardsRuns::run(job::CheckEddsaKey<Curve>& job) {
  job.verdict = EddsaScheme<Curve>::check(job.public_key);
  job.progress.budget.spend(EddsaScheme<Curve>::Group::root_cycles);
  return job::Outcome::done;
}

template <class Curve>
job::Outcome EdwardsRuns::run(job::DeriveEddsaKey<Curve>& job) {
  kernel::uint256::Wiped<ExpandedEddsaKey<Curve>> key;
  key.expand(job.key.secret);
  EddsaScheme<Curve>::multiply_base(key.scalar(), job.public_key);
  return job::Outcome::done;
}

// RFC 8032, 5.1.6 and 5.2.6.
template <class Curve>
job::Outcome EdwardsRuns::run(job::EddsaSign<Curve>& job) {
  static_assert(fits_room_of<EddsaSigningState<Curve>, job::EddsaSign<Curve>>);
  JobSteps steps{job};
  auto& state = steps.state<EddsaSigningState<Curve>>();
  if (steps.due(eddsa_hashing_cycles(0))) state.key.expand(job.key.secret);
  hash_for_eddsa<Curve>(job, state.key.prefix(), {}, state.nonce, state.hash, steps);
  const MutableBytes commitment = job.signature.first(Curve::public_key_size);
  EddsaScheme<Curve>::multiply_base(state.nonce, commitment, state.product, steps);

  constexpr std::size_t response_cycles = 32 * EddsaScheme<Curve>::Group::product_cycles;
  std::array<std::uint8_t, Curve::signature_size> challenge;
  if (hash_for_eddsa<Curve>(job, commitment, job.public_key, challenge, state.hash, steps,
                            response_cycles)) {
    EddsaScheme<Curve>::respond(state.nonce, challenge, state.key.scalar(),
                                job.signature.subspan(commitment.size()));
  }
  return steps.outcome();
}

template <class Curve>
job::Outcome EdwardsRuns::run(job::EddsaVerify<Curve>& job) {
  static_assert(fits_room_of<EddsaVerifyingState<Curve>, job::EddsaVerify<Curve>>);
  JobSteps steps{job};
  auto& state = steps.state<EddsaVerifyingState<Curve>>();
  hash_for_eddsa<Curve>(job, job.signature.first(Curve::public_key_size), job.public_key,
                        state.challenge, state.hash, steps);
  job.valid = EddsaScheme<Curve>::verify(job.public_key, state.challenge, job.signature,
                                         state.combination, steps);
  return steps.outcome();
}

template <class Curve>
job::Outcome EdwardsRuns::run(job::EddsaVerifyHashed<Curve>& job) {
  static_assert(fits_room_of<EddsaCombination<Curve>, job::EddsaVerifyHashed<Curve>>);
  JobSteps steps{job};
  job.valid = EddsaScheme<Curve>::verify(job.public_key, job.challenge, job.signature,
                                         steps.state<EddsaCombination<Curve>>(), steps);
  return steps.outcome();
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
