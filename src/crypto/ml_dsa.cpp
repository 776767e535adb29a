#include "ferrule/crypto/ml_dsa.hpp"

#include "base/memory.hpp"

namespace ferrule {

// FIPS 204, algorithm 2, line 10.
MlDsaMessage::MlDsaMessage(Status key, Route route, Bytes key_hash, Bytes context)
    : shake_{detail::hashing_route(route)}, status_{key} {
  if (status_ == Status::ok && context.size() > ml_dsa_max_context_size) {
    status_ = Status::context_too_long;
  }
  if (status_ != Status::ok) return;
  const std::uint8_t header[] = {0, static_cast<std::uint8_t>(context.size())};
  shake_.update(key_hash);
  shake_.update(header);
  shake_.update(context);
}

Status MlDsaMessage::finish(MutableBytes mu) {
  FERRULE_TRY(detail::check_key_and_output(status_, mu, ml_dsa_mu_size));
  status_ = Status::wrong_state;
  detail::Mu result{};
  FERRULE_TRY(shake_.squeeze(result));
  copy_bytes(result, mu);
  return Status::ok;
}

namespace detail {

// Any bytes of the right length are a public key.
Status check_and_hash(const MlDsaParameters& /*set*/, Route route, Bytes public_key,
                      MutableBytes digest) {
  return shake256(public_key, digest, hashing_route(route));
}

Status expand_seed(const MlDsaParameters& set, Route route, Bytes seed, MutableBytes key_pair) {
  job::MlDsaGenerate generate{route, set, seed, key_pair};
  return job::complete(generate);
}

Status complete_key_pair(const MlDsaParameters& set, Route route, MutableBytes key_pair) {
  job::MlDsaCheckKey check{route, set, key_pair.first(set.private_key_size()),
                           key_pair.subspan(set.public_key_at())};
  FERRULE_TRY(job::complete(check));
  return check.valid ? Status::ok : Status::private_key_invalid;
}

}  // namespace detail
}  // namespace ferrule
