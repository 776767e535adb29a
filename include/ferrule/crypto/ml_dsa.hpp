// ML-DSA (FIPS 204): signatures that stand up to quantum computers. It signs the message itself,
// not a digest. A context, of up to 255 bytes, ties a signature to one purpose.
#pragma once

#include "ferrule/crypto/lattice_key.hpp"
#include "ferrule/crypto/shake.hpp"

namespace ferrule {

namespace detail {
template <MlDsaParameters Values>
struct MlDsaSizes {
  static constexpr MlDsaParameters parameters = Values;
  static constexpr std::size_t seed_size = MlDsaParameters::seed_size;
  static constexpr std::size_t private_key_size = Values.private_key_size();  // Expanded.
  static constexpr std::size_t public_key_size = Values.public_key_size();
  static constexpr std::size_t signature_size = Values.signature_size();
};
}  // namespace detail

// The parameter sets, with the sizes above. They share all their code.
struct MlDsa44 : detail::MlDsaSizes<MlDsaParameters{4, 4, 2, 39, 80, 32, 17, 44}> {};
struct MlDsa65 : detail::MlDsaSizes<MlDsaParameters{6, 5, 4, 49, 55, 48, 19, 16}> {};
struct MlDsa87 : detail::MlDsaSizes<MlDsaParameters{8, 7, 2, 60, 75, 64, 19, 16}> {};

template <class Set>
concept MlDsaSet = std::is_same_v<decltype(Set::parameters), const MlDsaParameters>;

// Their members are in lattice_key.hpp.
template <MlDsaSet Set>
using MlDsaPublicKey = detail::LatticePublicKey<Set>;
template <MlDsaSet Set>
using MlDsaPrivateKey = detail::LatticePrivateKey<Set>;

inline constexpr std::size_t ml_dsa_mu_size = 64, ml_dsa_max_context_size = 255;

// Takes a message in pieces and gives mu, its hash with the public key and the context (FIPS 204,
// algorithm 7, line 6). Signing mu gives an ordinary signature of the message.
class FERRULE_CONFIGURED MlDsaMessage {
 public:
  template <MlDsaSet Set>
  explicit MlDsaMessage(const MlDsaPublicKey<Set>& key, Bytes context = {})
      : MlDsaMessage{key.status(), key.route(), key.job_hash(), context} {}

  // An error, the constructor's too, is kept for finish().
  void update(Bytes piece) { shake_.update(piece); }

  // Writes 64 bytes at the start of `mu`, or on failure nothing. After it: Status::wrong_state.
  Status finish(MutableBytes mu);

 private:
  MlDsaMessage(Status key, Route route, Bytes key_hash, Bytes context);

  Shake256 shake_;
  Status status_;
};

// ml_dsa_sign_mu() as an operation (see task.hpp); without `random` it is deterministic. Only the
// constructor uses `random`.
template <MlDsaSet Set>
class MlDsaSigning : public detail::Operation<MlDsaSigning<Set>> {
 public:
  MlDsaSigning(const MlDsaPrivateKey<Set>& key, Bytes mu, MutableBytes signature)
      : output_{signature}, job_{key.route(), Set::parameters, key.job_key(), mu,
                                 randomness_, signature_,      true} {
    this->begin(check_arguments(key.status()));
  }

  MlDsaSigning(const MlDsaPrivateKey<Set>& key, Bytes mu, detail::RandomOrKnown auto& random,
               MutableBytes signature)
      : MlDsaSigning{key, mu, signature} {
    job_.deterministic = false;
    if (check_arguments(key.status()) == Status::ok) this->begin(random.fill(randomness_));
  }

 private:
  friend detail::Operation<MlDsaSigning>;

  Status check_arguments(Status key) const {
    FERRULE_TRY(detail::check_key_and_output(key, output_, signature_.size()));
    return job_.mu.size() == ml_dsa_mu_size ? Status::ok : Status::wrong_digest_size;
  }

  auto& work() { return job_; }
  Status finish() {
    randomness_.clear();
    return detail::deliver(signature_, output_);
  }

  MutableBytes output_;
  Secret<32> randomness_;
  Secret<Set::signature_size> signature_;  // A rejected attempt would tell of the key.
  job::MlDsaSign job_;
};

// ml_dsa_verify_mu() as an operation.
template <MlDsaSet Set>
class MlDsaVerification : public detail::Operation<MlDsaVerification<Set>> {
 public:
  MlDsaVerification(const MlDsaPublicKey<Set>& key, Bytes mu, Bytes signature)
      : job_{key.route(), Set::parameters, key.bytes(), mu, signature} {
    this->begin(check_arguments(key.status()));
  }

 private:
  friend detail::Operation<MlDsaVerification>;

  Status check_arguments(Status key) const {
    FERRULE_TRY(key);
    if (job_.mu.size() != ml_dsa_mu_size) return Status::wrong_digest_size;
    return job_.signature.size() == Set::signature_size ? Status::ok : Status::wrong_signature_size;
  }

  auto& work() { return job_; }
  Status finish() const { return job_.valid ? Status::ok : Status::signature_mismatch; }

  job::MlDsaVerify job_;
};

// The three calls further down, for a message that went through MlDsaMessage.
template <MlDsaSet Set>
Status ml_dsa_sign_mu(const MlDsaPrivateKey<Set>& key, Bytes mu, Random& random,
                      MutableBytes signature) {
  return MlDsaSigning<Set>{key, mu, random, signature}.wait();
}
template <MlDsaSet Set>
Status ml_dsa_sign_mu_deterministic(const MlDsaPrivateKey<Set>& key, Bytes mu,
                                    MutableBytes signature) {
  return MlDsaSigning<Set>{key, mu, signature}.wait();
}
template <MlDsaSet Set>
Status ml_dsa_verify_mu(const MlDsaPublicKey<Set>& key, Bytes mu, Bytes signature) {
  return MlDsaVerification<Set>{key, mu, signature}.wait();
}

namespace detail {
using Mu = std::array<std::uint8_t, ml_dsa_mu_size>;

template <MlDsaSet Set>
Status compute_mu(const MlDsaPublicKey<Set>& key, Bytes context, Bytes message, Mu& mu) {
  MlDsaMessage whole{key, context};
  whole.update(message);
  return whole.finish(mu);
}
}  // namespace detail

// Writes Set::signature_size bytes at the start of `signature`, or on failure nothing. It is
// hedged: a weak generator does not give the key away.
template <MlDsaSet Set>
Status ml_dsa_sign(const MlDsaPrivateKey<Set>& key, Bytes message, Random& random,
                   MutableBytes signature, Bytes context = {}) {
  detail::Mu mu{};
  FERRULE_TRY(detail::compute_mu(key.public_key(), context, message, mu));
  return ml_dsa_sign_mu(key, mu, random, signature);
}

// One key, message and context always give one signature. Prefer ml_dsa_sign(), which stands up
// better to injected faults.
template <MlDsaSet Set>
Status ml_dsa_sign_deterministic(const MlDsaPrivateKey<Set>& key, Bytes message,
                                 MutableBytes signature, Bytes context = {}) {
  detail::Mu mu{};
  FERRULE_TRY(detail::compute_mu(key.public_key(), context, message, mu));
  return ml_dsa_sign_mu_deterministic(key, mu, signature);
}

// Status::ok only if the signature is right.
template <MlDsaSet Set>
Status ml_dsa_verify(const MlDsaPublicKey<Set>& key, Bytes message, Bytes signature,
                     Bytes context = {}) {
  detail::Mu mu{};
  FERRULE_TRY(detail::compute_mu(key, context, message, mu));
  return ml_dsa_verify_mu(key, mu, signature);
}

}  // namespace ferrule
