#include "ferrule/crypto/ecdsa.hpp"

#include <algorithm>

#include "base/memory.hpp"
#include "crypto/big_endian.hpp"
#include "crypto/nonce.hpp"
#include "crypto/scalar.hpp"

namespace ferrule::detail {
namespace {

constexpr std::size_t min_digest_size = 20;

// FIPS 186-5, 6.4.1, step 2.
Status digest_to_number(const CurveParameters& curve, Bytes digest, MutableBytes number) {
  if (digest.size() < min_digest_size || digest.size() > max_digest_size) {
    return Status::wrong_digest_size;
  }
  const std::size_t kept = std::min(digest.size(), number.size());
  wipe(number);
  copy_bytes(digest.first(kept), number.last(kept));
  if (kept == number.size()) keep_leftmost_bits(curve, number);
  return Status::ok;
}

// The number is below 2n (RFC 6979, 2.3.4).
void reduce(Bytes number, Bytes order, MutableBytes result) {
  const ct::Mask reduced = is_less(number, order);
  std::uint32_t borrow = 0;
  for (std::size_t i = number.size(); i-- > 0;) {
    const std::uint32_t difference = number[i] - borrow - reduced.select(0, order[i]);
    result[i] = static_cast<std::uint8_t>(difference);
    borrow = ct::top_bit(difference);
  }
}

}  // namespace

Status derive_nonce(const job::EcdsaSignFields& job, const HashAlgorithm& hash, Bytes hedge,
                    MutableBytes nonce) {
  HmacDrbg generator{hash, hashing_route(job.route)};
  // The generator joins its inputs anyway, and DSA's keys alone are shorter than it takes.
  Secret<2 * max_scalar_size> storage;
  const MutableBytes seed = storage.first(2 * nonce.size());
  copy_bytes(job.key.secret, seed);
  reduce(job.digest, job.curve.n, seed.last(nonce.size()));
  FERRULE_TRY(generator.instantiate(seed, hedge));
  return draw_scalar(job.curve, nonce,
                     [&](MutableBytes candidate) { return generator.generate(candidate); });
}

Status prepare_hedged(const job::EcdsaSignFields& job, Bytes digest, Random& random,
                      MutableBytes number, MutableBytes nonce) {
  FERRULE_TRY(digest_to_number(job.curve, digest, number));
  if (job::owner_of(job) != EngineId::none) return Status::ok;
  Secret<hedge_size> hedge;
  FERRULE_TRY(random.fill(hedge));
  return derive_nonce(job, sha256, hedge, nonce);
}

Status Hedging::begin(const job::EcdsaSignFields& job, Bytes digest, Random& random,
                      MutableBytes number) {
  FERRULE_TRY(digest_to_number(job.curve, digest, number));
  if (job::owner_of(job) != EngineId::none) return Status::ok;
  random_ = &random;
  advance_ = [](Hedging& self, const job::EcdsaSignFields& signing, MutableBytes nonce, Pace pace) {
    // The hedge waits where the nonce will be.
    const MutableBytes hedge = nonce.first(hedge_size);
    if (self.random_ != nullptr) FERRULE_TRY(self.random_->fill(hedge, pace.budget));
    self.random_ = nullptr;
    FERRULE_TRY(pace.step(55000 + 800 * nonce.size()));
    return derive_nonce(signing, sha256, hedge, nonce);
  };
  return Status::ok;
}

Status prepare_deterministic(const job::EcdsaSignFields& job, const HashAlgorithm& hash,
                             Bytes digest, MutableBytes number, MutableBytes nonce) {
  if (digest.size() != hash.digest_size) return Status::wrong_digest_size;
  FERRULE_TRY(digest_to_number(job.curve, digest, number));
  if (job::owner_of(job) != EngineId::none) return Status::device_key_unusable;
  return derive_nonce(job, hash, {}, nonce);
}

Status prepare_digest(const job::EcdsaVerifyFields& job, Bytes digest, std::uint8_t* number) {
  const std::size_t size = job.curve.size();
  FERRULE_TRY(digest_to_number(job.curve, digest, {number, size}));
  return job.signature.size() == 2 * size ? Status::ok : Status::wrong_signature_size;
}

Status prepare_verification(const job::EcdsaVerifyFields& job, Bytes digest, std::uint8_t* number) {
  FERRULE_TRY(prepare_digest(job, digest, number));
  const std::size_t size = job.curve.size();
  const bool in_range = is_scalar(job.curve, job.signature.first(size)) &&
                        is_scalar(job.curve, job.signature.last(size));
  return in_range ? Status::ok : Status::signature_mismatch;
}

}  // namespace ferrule::detail
