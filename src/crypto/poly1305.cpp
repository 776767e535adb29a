#include "ferrule/crypto/poly1305.hpp"

#include "crypto/output.hpp"

namespace ferrule {

Poly1305::Poly1305(Bytes key, Route route) : route_{route} {
  if (key.size() != poly1305_key_size) status_ = Status::wrong_key_size;
  (void)run(key, {}, {});
}

Status Poly1305::finish(MutableBytes tag) {
  if (tag.size() != poly1305_tag_size) return Status::wrong_tag_size;
  FERRULE_TRY(run({}, {}, tag));
  state_.clear();
  status_ = Status::wrong_state;
  return Status::ok;
}

Status Poly1305::verify(Bytes tag) {
  if (tag.size() != poly1305_tag_size) return Status::wrong_tag_size;
  Secret<poly1305_tag_size> expected;
  FERRULE_TRY(finish(expected));
  return equal_in_constant_time(expected, tag) ? Status::ok : Status::tag_mismatch;
}

Status Poly1305::run(Bytes key, Bytes input, MutableBytes tag) {
  FERRULE_TRY(status_);
  const job::Key job_key{.secret = key};
  job::Poly1305Step step{route_, job_key, state_, input, tag};
  return status_ = complete_into(step, tag);
}

Status poly1305(Bytes key, Bytes message, MutableBytes tag, Route route) {
  Poly1305 mac{key, route};
  mac.update(message);
  return mac.finish(tag);
}

Status poly1305_verify(Bytes key, Bytes message, Bytes tag, Route route) {
  Poly1305 mac{key, route};
  mac.update(message);
  return mac.verify(tag);
}

}  // namespace ferrule
