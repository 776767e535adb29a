#include "ferrule/crypto/hmac.hpp"

#include "crypto/output.hpp"
#include "job/hmac_key.hpp"

namespace ferrule {
namespace {

Status run_hmac(const HashAlgorithm& algorithm, const job::Key& key, Bytes message,
                MutableBytes tag, Route route) {
  FERRULE_TRY(fit_output(algorithm.digest_size, tag));
  job::Hmac whole{route, algorithm, key, {&message, 1}, tag};
  return complete_into(whole, tag);
}

Status check_tag_size(const HashAlgorithm& algorithm, Bytes tag) {
  const bool fits = tag.size() >= min_hmac_tag_size && tag.size() <= algorithm.digest_size;
  return fits ? Status::ok : Status::wrong_tag_size;
}

Status compare_tag(const Secret<max_digest_size>& expected, Bytes tag) {
  return equal_in_constant_time(expected.first(tag.size()), tag) ? Status::ok
                                                                 : Status::tag_mismatch;
}

std::size_t with_key_block(std::size_t size_hint, const HashAlgorithm& algorithm) {
  const bool saturates = size_hint > Hash::unknown_size - algorithm.block_size;
  return saturates ? Hash::unknown_size : size_hint + algorithm.block_size;
}

}  // namespace

Status hmac(const HashAlgorithm& algorithm, Bytes key, Bytes message, MutableBytes tag,
            Route route) {
  return run_hmac(algorithm, {.secret = key}, message, tag, route);
}

Status hmac(const HashAlgorithm& algorithm, const DeviceKey& key, Bytes message, MutableBytes tag) {
  if (!is_device(key.owner)) return Status::unknown_engine;
  return run_hmac(algorithm, {.device = key}, message, tag, Route::any());
}

Status hmac_verify(const HashAlgorithm& algorithm, Bytes key, Bytes message, Bytes tag,
                   Route route) {
  FERRULE_TRY(check_tag_size(algorithm, tag));
  Secret<max_digest_size> expected;
  FERRULE_TRY(hmac(algorithm, key, message, expected, route));
  return compare_tag(expected, tag);
}

Hmac::Hmac(const HashAlgorithm& algorithm, Bytes key, Route route, std::size_t size_hint)
    : inner_{algorithm, route, with_key_block(size_hint, algorithm)}, route_{route} {
  job::HmacKeyBlock pad{route, algorithm, key, key_block_.first(algorithm.block_size)};
  key_status_ = job::complete(pad);
}

void Hmac::start() {
  if (!started_) inner_.update(key_block_.first(inner_.algorithm().block_size));
  started_ = true;
}

void Hmac::update(Bytes data) {
  start();
  inner_.update(data);
}

Status Hmac::finish(MutableBytes tag) {
  const HashAlgorithm& algorithm = inner_.algorithm();
  FERRULE_TRY(key_status_);
  FERRULE_TRY(fit_output(algorithm.digest_size, tag));
  start();
  started_ = false;
  Secret<max_digest_size> inner_digest;
  FERRULE_TRY(inner_.finish(inner_digest));

  const MutableBytes key_block = key_block_.first(algorithm.block_size);
  const std::array<Bytes, 2> parts{key_block, inner_digest.first(algorithm.digest_size)};
  job::HashMessageFields outer{route_, algorithm, parts, tag};
  job::swap_hmac_pads(key_block);
  const Status status = complete_into(outer, tag);
  job::swap_hmac_pads(key_block);
  return status;
}

Status Hmac::verify(Bytes tag) {
  FERRULE_TRY(check_tag_size(inner_.algorithm(), tag));
  Secret<max_digest_size> expected;
  FERRULE_TRY(finish(expected));
  return compare_tag(expected, tag);
}

}  // namespace ferrule
