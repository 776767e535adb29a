// Diffie-Hellman on the Weierstrass curves (SP 800-56A, 5.7.1.2).
#pragma once

#include "ferrule/crypto/ec_key.hpp"

namespace ferrule {

// ecdh() as an operation (see task.hpp).
template <class Curve>
class EcdhAgreement : public detail::Operation<EcdhAgreement<Curve>> {
 public:
  EcdhAgreement(const EcPrivateKey<Curve>& key, const EcPublicKey<Curve>& peer, MutableBytes secret)
      : output_{secret},
        job_{{key.route(), Curve::parameters, key.job_key(), peer.job_point(), secret_}} {
    const Status keys = key.status() == Status::ok ? peer.status() : key.status();
    this->begin(detail::check_key_and_output(keys, output_, secret_.size()));
  }

 private:
  friend detail::Operation<EcdhAgreement>;
  auto& work() { return job_; }
  Status finish() { return detail::deliver(secret_, output_); }

  MutableBytes output_;
  Secret<Curve::shared_secret_size> secret_;
  job::Ecdh<Curve> job_;
};

// Writes Curve::shared_secret_size bytes at the start of `secret`, or on failure nothing. They are
// not a key yet: pass them through HKDF. The work follows the private key's route.
template <class Curve>
Status ecdh(const EcPrivateKey<Curve>& key, const EcPublicKey<Curve>& peer, MutableBytes secret) {
  return EcdhAgreement<Curve>{key, peer, secret}.wait();
}

}  // namespace ferrule
