#include "ferrule/crypto/ascon.hpp"

#include "crypto/aead.hpp"

namespace ferrule {
namespace {

Status check_start(const AsconKey& key, Bytes nonce) {
  FERRULE_TRY(key.status());
  return nonce.size() == ascon_nonce_size ? Status::ok : Status::wrong_nonce_size;
}

Status check_tag_size(Bytes tag) {
  const bool fits = tag.size() >= min_ascon_tag_size && tag.size() <= ascon_tag_size;
  return fits ? Status::ok : Status::wrong_tag_size;
}

}  // namespace

Status AsconKey::set(Bytes secret, Route route) {
  if (secret.size() != ascon_key_size) return drop(Status::wrong_key_size), status();
  hold(secret, route);
  return status();
}

Status ascon_aead128_seal(const AsconKey& key, Bytes nonce, Bytes associated_data, Bytes plaintext,
                          MutableBytes ciphertext, MutableBytes tag) {
  FERRULE_TRY(check_start(key, nonce));
  FERRULE_TRY(check_tag_size(tag));
  job::Sealing message{nonce, associated_data, plaintext, ciphertext, tag};
  job::AsconAead128<job::Sealing> seal{key.route(), key.job_key(), message};
  return complete_sealing(seal);
}

Status ascon_aead128_open(const AsconKey& key, Bytes nonce, Bytes associated_data, Bytes ciphertext,
                          Bytes tag, MutableBytes plaintext) {
  FERRULE_TRY(check_start(key, nonce));
  FERRULE_TRY(check_tag_size(tag));
  job::Opening message{nonce, associated_data, ciphertext, plaintext, tag};
  job::AsconAead128<job::Opening> open{key.route(), key.job_key(), message};
  return complete_opening(open);
}

AsconAead128Sealing::AsconAead128Sealing(const AsconKey& key, Bytes nonce) : key_{key} {
  (void)run(check_start(key, nonce), {nonce, {}, {}, {}, {}});
}

Status AsconAead128Sealing::add_associated_data(Bytes data) {
  return run(has_text_ ? Status::wrong_state : Status::ok, {{}, data, {}, {}, {}});
}

Status AsconAead128Sealing::update(Bytes input, MutableBytes output) {
  has_text_ = true;
  const Status checks = fit_output(input, output);
  return run(checks, {{}, {}, input, output, {}});
}

Status AsconAead128Sealing::finish(MutableBytes tag) {
  FERRULE_TRY(run(check_tag_size(tag), {{}, {}, {}, {}, tag}));
  status_ = Status::wrong_state;
  return Status::ok;
}

Status AsconAead128Sealing::run(Status checks, const job::Sealing& piece) {
  if (status_ == Status::ok) status_ = checks == Status::ok ? key_.status() : checks;
  FERRULE_TRY(status_);
  job::AsconSealingStep step{key_.route(), key_.job_key(), state_, piece};
  return status_ = complete_into(step, piece.tag.empty() ? piece.output : piece.tag);
}

}  // namespace ferrule
