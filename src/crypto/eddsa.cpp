#include "ferrule/crypto/eddsa.hpp"

#include "base/edwards_numbers.hpp"
#include "base/memory.hpp"
#include "job/eddsa_domain.hpp"

namespace ferrule {
namespace {
namespace eddsa {

struct Bounds {
  Bytes prime, order;
};
constexpr Bounds bounds(Ed25519 /*curve*/) { return {curve25519_prime, curve25519_order}; }
constexpr Bounds bounds(Ed448 /*curve*/) { return {curve448_prime, curve448_order}; }

Hash start_hash(Ed25519 /*curve*/, Route route) { return Hash{sha512, route}; }
Shake256 start_hash(Ed448 /*curve*/, Route route) { return Shake256{route}; }
Status finish_hash(Hash& hash, MutableBytes digest) { return hash.finish(digest); }
Status finish_hash(Shake256& hash, MutableBytes digest) { return hash.squeeze(digest); }

// The number is public and little-endian, and its last byte counts only under `top_mask`. The bound
// is big-endian, and no longer.
bool is_below(Bytes number, std::uint8_t top_mask, Bytes bound) {
  for (std::size_t place = number.size(); place-- != 0; top_mask = 0xff) {
    const int byte = number[place] & top_mask;
    const int limit = place < bound.size() ? bound[bound.size() - 1 - place] : 0;
    if (byte != limit) return byte < limit;
  }
  return false;
}

template <class Curve>
Status check_key_and_context(Status key, Bytes context) {
  FERRULE_TRY(key);
  return context.size() > Curve::max_context_size ? Status::context_too_long : Status::ok;
}

template <class Curve>
Status check_verification(Status key, Bytes signature, Bytes context) {
  FERRULE_TRY(check_key_and_context<Curve>(key, context));
  return detail::check_eddsa_signature<Curve>(signature);
}

}  // namespace eddsa
}  // namespace

// RFC 8032, 5.1.7 and 5.2.7, step 1.
template <class Curve>
Status detail::check_eddsa_signature(Bytes signature) {
  if (signature.size() != Curve::signature_size) return Status::wrong_signature_size;
  const auto [prime, order] = eddsa::bounds(Curve{});
  const bool canonical = eddsa::is_below(signature.first(Curve::public_key_size), 0x7f, prime) &&
                         eddsa::is_below(signature.last(Curve::public_key_size), 0xff, order);
  return canonical ? Status::ok : Status::signature_malformed;
}
template Status detail::check_eddsa_signature<Ed25519>(Bytes);

template <class Curve>
Status EddsaPrivateKey<Curve>::set(Bytes seed, Route route) {
  const bool fits = seed.size() == Curve::private_key_size;
  FERRULE_TRY(this->hold_if(fits ? Status::ok : Status::wrong_key_size, seed, route));
  return derive_public_key();
}

template <class Curve>
Status EddsaPrivateKey<Curve>::set(const DeviceKey& device) {
  FERRULE_TRY(this->hold(device));
  return derive_public_key();
}

template <class Curve>
Status EddsaPrivateKey<Curve>::generate(Random& random, Route route) {
  Secret<Curve::private_key_size> seed;
  FERRULE_TRY(this->hold_if(random.fill(seed), seed, route));
  return derive_public_key();
}

template <class Curve>
Status EddsaPrivateKey<Curve>::derive_public_key() {
  job::DeriveEddsaKey<Curve> derive{this->route(), this->job_key(), public_key_};
  const Status status = job::complete(derive);
  if (status != Status::ok) this->drop(status);
  return status;
}

template <class Curve>
Status EddsaPublicKey<Curve>::set(Bytes encoded, Route route) {
  route_ = route;
  if (encoded.size() != encoded_.size()) return status_ = Status::wrong_key_size;
  copy_bytes(encoded, encoded_);
  job::CheckEddsaKey<Curve> check{route, encoded_};
  const Status ran = job::complete(check);
  return status_ = ran == Status::ok ? check.verdict : ran;
}

template <class Curve>
Status EddsaPublicKey<Curve>::derive(const EddsaPrivateKey<Curve>& key) {
  route_ = key.route();
  copy_bytes(key.public_key(), encoded_);
  return status_ = key.status();
}

template <class Curve>
EddsaSigning<Curve>::EddsaSigning(const EddsaPrivateKey<Curve>& key, Bytes message,
                                  MutableBytes signature, Bytes context)
    : output_{signature}, job_{key.route(), key.job_key(), key.public_key(),
                               context,     message,       signature_} {
  const Status checks = eddsa::check_key_and_context<Curve>(key.status(), context);
  this->begin(detail::check_key_and_output(checks, output_, Curve::signature_size));
}

template <class Curve>
EddsaVerification<Curve>::EddsaVerification(const EddsaPublicKey<Curve>& key, Bytes message,
                                            Bytes signature, Bytes context)
    : job_{key.route(), key.bytes(), context, message, signature} {
  this->begin(eddsa::check_verification<Curve>(key.status(), signature, context));
}

template <class Curve>
EddsaVerifier<Curve>::EddsaVerifier(const EddsaPublicKey<Curve>& key, Bytes signature,
                                    Bytes context)
    : key_{key},
      status_{eddsa::check_verification<Curve>(key.status(), signature, context)},
      hash_{eddsa::start_hash(Curve{}, detail::hashing_route(key.route()))} {
  if (status_ != Status::ok) return;
  copy_bytes(signature, signature_);
  hash_.update(job::eddsa_domain(Curve{}, context));
  hash_.update(context);
  hash_.update(signature.first(Curve::public_key_size));
  hash_.update(key.bytes());
}

template <class Curve>
void EddsaVerifier<Curve>::update(Bytes piece) {
  if (status_ == Status::ok) hash_.update(piece);
}

template <class Curve>
Status EddsaVerifier<Curve>::finish() {
  const Status checks = status_;
  status_ = Status::wrong_state;
  FERRULE_TRY(checks);
  std::array<std::uint8_t, Curve::signature_size> challenge;
  FERRULE_TRY(eddsa::finish_hash(hash_, challenge));
  job::EddsaVerifyHashed<Curve> verify{key_.route(), key_.bytes(), challenge, signature_};
  FERRULE_TRY(job::complete(verify));
  return verify.valid ? Status::ok : Status::signature_mismatch;
}

template class EddsaPrivateKey<Ed25519>;
template class EddsaPublicKey<Ed25519>;
template class EddsaSigning<Ed25519>;
template class EddsaVerification<Ed25519>;
template class EddsaVerifier<Ed25519>;

template class EddsaPrivateKey<Ed448>;
template class EddsaPublicKey<Ed448>;
template class EddsaSigning<Ed448>;
template class EddsaVerification<Ed448>;
template class EddsaVerifier<Ed448>;

}  // namespace ferrule
