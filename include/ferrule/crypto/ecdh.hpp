// Diffie-Hellman on the Weierstrass curves (SP 800-56A, 5.7.1.2).
#pragma once

#include "ferrule/crypto/ec_key.hpp"

namespace ferrule {

// ecdh() as an operation (see task.hpp).
template <class Curve>
class EcdhAgreement : public detail::Operation<EcdhAgreement<Curve>> {
 public:
  EcdhAgreement(const EcPrivateKey<Curve>& key, const EcPublicKey<Curve>& peer, MutableBytes secret)
      : EcdhAgreement{key, peer.status(), peer.job_point(), secret} {
    is_peer_valid_ = true;
  }

  // For a peer's key as it was sent. The polls validate it, as EcPublicKey::set() does.
  EcdhAgreement(const EcPrivateKey<Curve>& key, Bytes peer, MutableBytes secret)
      : EcdhAgreement{key, detail::check_point_form(peer, Curve::public_key_size),
                      peer.subspan(peer.empty() ? 0 : 1), secret} {}

 private:
  friend detail::Operation<EcdhAgreement>;

  EcdhAgreement(const EcPrivateKey<Curve>& key, Status peer, Bytes point, MutableBytes secret)
      : output_{secret},
        check_{{key.route(), Curve::parameters, point}},
        job_{{key.route(), Curve::parameters, key.job_key(), point, secret_}} {
    const Status keys = key.status() == Status::ok ? peer : key.status();
    this->begin(detail::check_key_and_output(keys, output_, secret_.size()));
  }

  Status prepare(detail::Pace pace) {
    if (is_peer_valid_) return Status::ok;
    FERRULE_TRY(pace.run(check_));
    return check_.valid ? Status::ok : Status::point_not_on_curve;
  }
  auto& work() { return job_; }
  Status finish() { return detail::deliver(secret_, output_); }

  bool is_peer_valid_ = false;
  MutableBytes output_;
  Secret<Curve::shared_secret_size> secret_;
  job::CheckPoint<Curve> check_;
  job::Ecdh<Curve> job_;
};

// Writes Curve::shared_secret_size bytes at the start of `secret`, or on failure nothing. They are
// not a key yet: pass them through HKDF. The work follows the private key's route.
template <class Curve>
Status ecdh(const EcPrivateKey<Curve>& key, const EcPublicKey<Curve>& peer, MutableBytes secret) {
  return EcdhAgreement<Curve>{key, peer, secret}.wait();
}

}  // namespace ferrule
