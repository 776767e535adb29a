#include "ferrule/crypto/hmac_drbg.hpp"

#include <algorithm>

#include "base/memory.hpp"
#include "crypto/drbg_mechanism.hpp"

namespace ferrule {
namespace {

// SP 800-57 part 1, table 3.
std::size_t strength_in_bytes(const HashAlgorithm& algorithm) {
  return std::min<std::size_t>(32, algorithm.digest_size / 8 * 8);
}

Status run_hmac(const HashAlgorithm& algorithm, Route route, Bytes key,
                std::span<const Bytes> parts, MutableBytes tag) {
  const job::Key job_key{.secret = key};
  job::Hmac whole{route, algorithm, job_key, parts, tag};
  return job::complete(whole);
}

void create_with_sha256(void* storage, Route route) { new (storage) HmacDrbg{sha256, route}; }

}  // namespace

constinit const DrbgMechanism hmac_drbg_sha256 = mechanism_of<HmacDrbg>(create_with_sha256);

// 10.1.2.3.
Status HmacDrbg::instantiate(Bytes entropy, Bytes nonce, Bytes personalization) {
  if (entropy.size() < strength_in_bytes(*algorithm_)) return Status::seed_too_short;
  key_.clear();
  value_.fill(1);
  requests_left_ = max_drbg_requests;
  return forget_on_failure(update(entropy, nonce, personalization));
}

// 10.1.2.4.
Status HmacDrbg::reseed(Bytes entropy, Bytes additional_input) {
  if (!is_instantiated()) return Status::wrong_state;
  if (entropy.size() < strength_in_bytes(*algorithm_)) return Status::seed_too_short;
  requests_left_ = max_drbg_requests;
  return forget_on_failure(update(entropy, additional_input));
}

// 10.1.2.5.
Status HmacDrbg::generate(MutableBytes output, Bytes additional_input) {
  if (!is_instantiated()) return Status::wrong_state;
  if (output.size() > max_request_size) return Status::output_too_long;
  if (requests_left_ == 0) return Status::reseed_required;
  if (overlap(output, additional_input)) return Status::buffers_overlap;
  --requests_left_;
  const Status status = forget_on_failure(fill(output, additional_input));
  if (status != Status::ok) wipe(output);
  return status;
}

Status HmacDrbg::fill(MutableBytes output, Bytes additional_input) {
  if (!additional_input.empty()) FERRULE_TRY(update(additional_input));
  while (!output.empty()) {
    FERRULE_TRY(next_value());
    const std::size_t size = std::min<std::size_t>(output.size(), algorithm_->digest_size);
    copy_bytes(value_.first(size), output);
    output = output.subspan(size);
  }
  return update(additional_input);
}

// 10.1.2.2. The provided data is the three parts joined.
Status HmacDrbg::update(Bytes first, Bytes second, Bytes third) {
  const MutableBytes key = key_.first(algorithm_->digest_size);
  const std::uint8_t rounds = first.empty() && second.empty() && third.empty() ? 1 : 2;
  for (std::uint8_t round = 0; round < rounds; ++round) {
    const std::array<Bytes, 5> parts{value_.first(key.size()), Bytes{&round, 1}, first, second,
                                     third};
    FERRULE_TRY(run_hmac(*algorithm_, route_, key, parts, key));
    FERRULE_TRY(next_value());
  }
  return Status::ok;
}

Status HmacDrbg::next_value() {
  const MutableBytes value = value_.first(algorithm_->digest_size);
  const Bytes message = value;
  return run_hmac(*algorithm_, route_, key_.first(value.size()), {&message, 1}, value);
}

Status HmacDrbg::forget_on_failure(Status status) {
  if (status != Status::ok) {
    key_.clear();
    value_.clear();
    requests_left_ = -1;
  }
  return status;
}

}  // namespace ferrule
