// GB/T 32918.3-2016, 6.1. A is the initiator and B the responder.
#include "ferrule/crypto/sm2_key_agreement.hpp"

#include "crypto/sm2_hashing.hpp"

namespace ferrule {

Status Sm2KeyAgreement::start(Random& random) {
  (void)end(Status::ok);
  return start(ephemeral_.generate(random, key_.route()));
}

Status Sm2KeyAgreement::start_with_ephemeral(Bytes scalar) {
  (void)end(Status::ok);
  return start(ephemeral_.set(scalar, key_.route()));
}

Status Sm2KeyAgreement::start(Status ephemeral) {
  ephemeral_point_ = {};
  const Status identity = id_.size() > sm2_max_id_size ? Status::context_too_long : Status::ok;
  for (const Status status : {key_.status(), public_key_.status(), identity, ephemeral}) {
    if (status != Status::ok) return end(status);
  }
  if (const Status status = ephemeral_point_.derive(ephemeral_); status != Status::ok) {
    return end(status);
  }
  stage_ = Stage::started;
  return Status::ok;
}

Status Sm2KeyAgreement::receive(const Sm2PublicKey& peer, Bytes peer_id,
                                const Sm2PublicKey& peer_ephemeral) {
  if (stage_ != Stage::started) return Status::wrong_state;
  if (const Status status = agree(peer, peer_id, peer_ephemeral); status != Status::ok) {
    return end(status);
  }
  ephemeral_.clear();
  stage_ = Stage::agreed;
  return Status::ok;
}

Status Sm2KeyAgreement::agree(const Sm2PublicKey& peer, Bytes peer_id,
                              const Sm2PublicKey& peer_ephemeral) {
  const bool is_a = role_ == Sm2Role::initiator;
  const MutableBytes point = seed_.first(2 * Sm2Curve::private_key_size);
  const MutableBytes identities = MutableBytes{seed_}.subspan(point.size());
  const MutableBytes za = identities.first(sm2_digest_size);
  const MutableBytes zb = identities.last(sm2_digest_size);
  FERRULE_TRY(key_.status());
  FERRULE_TRY(peer_ephemeral.status());
  FERRULE_TRY(sm2_identity_hash(public_key_, id_, is_a ? za : zb));
  FERRULE_TRY(sm2_identity_hash(peer, peer_id, is_a ? zb : za));

  const Bytes ours = ephemeral_point_.job_point();
  const Bytes theirs = peer_ephemeral.job_point();
  job::Sm2Agree job{key_.route(), key_.job_key(),   ephemeral_.job_key().secret,
                    ours,         peer.job_point(), theirs,
                    point};
  FERRULE_TRY(job::complete(job));
  if (!job.valid) return Status::point_of_small_order;

  const Bytes x = point.first(Sm2Curve::private_key_size);
  return detail::Sm2Hashing{key_.route()}.digest_of(
      {x, identities, is_a ? ours : theirs, is_a ? theirs : ours}, transcript_);
}

Status Sm2KeyAgreement::confirmation(MutableBytes output) const {
  if (stage_ != Stage::agreed) return Status::wrong_state;
  return confirmation_of(role_, output);
}

// Steps B8 and A10.
Status Sm2KeyAgreement::confirmation_of(Sm2Role sender, MutableBytes output) const {
  const std::array label{sender == Sm2Role::responder ? std::uint8_t{2} : std::uint8_t{3}};
  const Bytes y = Bytes{seed_}.subspan(Sm2Curve::private_key_size, Sm2Curve::private_key_size);
  return detail::Sm2Hashing{key_.route()}.digest_of({label, y, transcript_}, output);
}

Status Sm2KeyAgreement::finish(Bytes peer_confirmation, MutableBytes key) {
  if (stage_ != Stage::agreed) return Status::wrong_state;
  if (key.empty()) return Status::output_too_small;
  const Sm2Role peer = role_ == Sm2Role::initiator ? Sm2Role::responder : Sm2Role::initiator;
  Secret<confirmation_size> expected;
  if (const Status status = confirmation_of(peer, expected); status != Status::ok) {
    return end(status);
  }
  if (!equal_in_constant_time(expected, peer_confirmation)) {
    return end(Status::key_confirmation_failed);
  }
  return finish_unconfirmed(key);
}

Status Sm2KeyAgreement::finish_unconfirmed(MutableBytes key) {
  if (stage_ != Stage::agreed) return Status::wrong_state;
  if (key.empty()) return Status::output_too_small;
  // The KDF's counter has 32 bits.
  if (std::uint64_t{key.size()} >> 5 >= UINT32_MAX) return end(Status::output_too_long);
  wipe(key);
  return end(detail::Sm2Hashing{key_.route()}.mask(seed_, key));
}

Status Sm2KeyAgreement::end(Status status) {
  stage_ = Stage::idle;
  ephemeral_.clear();
  seed_.clear();
  transcript_.clear();
  return status;
}

}  // namespace ferrule
