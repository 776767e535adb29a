// ML-KEM (FIPS 203): a shared secret, sent under a public key, that stands up to quantum computers.
#pragma once

#include "ferrule/crypto/lattice_key.hpp"

namespace ferrule {

namespace detail {
template <MlKemParameters Values>
struct MlKemSizes {
  static constexpr MlKemParameters parameters = Values;
  static constexpr std::size_t seed_size = MlKemParameters::seed_size;
  static constexpr std::size_t private_key_size = Values.private_key_size();  // Expanded.
  static constexpr std::size_t public_key_size = Values.public_key_size();
  static constexpr std::size_t ciphertext_size = Values.ciphertext_size();
  static constexpr std::size_t shared_secret_size = MlKemParameters::shared_secret_size;
};

// Status::buffers_overlap if they do.
Status check_apart(Bytes ciphertext, Bytes secret);
}  // namespace detail

// The parameter sets, with the sizes above. They share all their code. If in doubt, take MlKem768.
struct MlKem512 : detail::MlKemSizes<MlKemParameters{.k = 2, .eta1 = 3, .du = 10, .dv = 4}> {};
struct MlKem768 : detail::MlKemSizes<MlKemParameters{.k = 3, .eta1 = 2, .du = 10, .dv = 4}> {};
struct MlKem1024 : detail::MlKemSizes<MlKemParameters{.k = 4, .eta1 = 2, .du = 11, .dv = 5}> {};

template <class Set>
concept MlKemSet = std::is_same_v<decltype(Set::parameters), const MlKemParameters>;

// The standard's encapsulation key and decapsulation key. Their members are in lattice_key.hpp.
template <MlKemSet Set>
using MlKemPublicKey = detail::LatticePublicKey<Set>;
template <MlKemSet Set>
using MlKemPrivateKey = detail::LatticePrivateKey<Set>;

namespace detail {

template <class Set>
class MlKemGeneration : public Operation<MlKemGeneration<Set>> {
 public:
  MlKemGeneration(LatticePrivateKey<Set>& key, Random& random, Route route = {})
      : key_{key}, random_{random}, job_{route, Set::parameters, key.seed_, key.pair_, room_} {
    key.clear();
    this->begin(Status::ok);
  }
  ~MlKemGeneration() {
    job_.progress.cancel();
    if (!is_finished_) key_.clear();
  }

 private:
  friend Operation<MlKemGeneration>;

  Status prepare(Pace pace) { return random_.fill(key_.seed_, pace.budget); }
  auto& work() { return job_; }
  Status finish() {
    is_finished_ = key_.has_seed_ = true;
    return key_.hold(Status::ok, job_.route, {key_.expanded_part()});
  }

  bool is_finished_ = false;
  LatticePrivateKey<Set>& key_;
  Random& random_;
  job::MlKemRoom<Set::parameters.k> room_;
  job::MlKemGenerate job_;
};

}  // namespace detail

// MlKemPrivateKey::generate() as an operation (see task.hpp): {key, random, route}. It works in the
// key's own memory, and the key is not set unless it succeeds.
template <MlKemSet Set>
using MlKemKeyGeneration = detail::MlKemGeneration<Set>;

// ml_kem_encapsulate() as an operation.
template <MlKemSet Set>
class MlKemEncapsulation : public detail::Operation<MlKemEncapsulation<Set>> {
 public:
  MlKemEncapsulation(const MlKemPublicKey<Set>& key, detail::RandomOrKnown auto& random,
                     MutableBytes ciphertext, MutableBytes secret)
      : MlKemEncapsulation{key.status(), key.bytes(), key.route(), ciphertext, secret} {
    detail::copy_key_bytes(key.job_hash(), key_hash_);
    is_key_checked_ = true;
    take(random);
  }

  // For a peer's key as it was sent. The polls check it, as MlKemPublicKey::set() does.
  MlKemEncapsulation(Bytes key, detail::RandomOrKnown auto& random, MutableBytes ciphertext,
                     MutableBytes secret, Route route = {})
      : MlKemEncapsulation{key.size() == Set::public_key_size ? Status::ok : Status::wrong_key_size,
                           key, route, ciphertext, secret} {
    take(random);
  }

 private:
  friend detail::Operation<MlKemEncapsulation>;

  MlKemEncapsulation(Status status, Bytes key, Route route, MutableBytes ciphertext,
                     MutableBytes secret)
      : ciphertext_output_{ciphertext}, secret_output_{secret}, job_{route,       Set::parameters,
                                                                     key,         key_hash_,
                                                                     randomness_, ciphertext_,
                                                                     secret_,     room_} {
    this->begin(check_outputs(status));
  }

  void take(Random& random) { random_ = &random; }
  void take(const detail::KnownRandomness& known) { (void)known.fill(randomness_); }

  Status check_outputs(Status key) const {
    FERRULE_TRY(detail::check_key_and_output(key, ciphertext_output_, ciphertext_.size()));
    FERRULE_TRY(detail::check_key_and_output(key, secret_output_, secret_.size()));
    return detail::check_apart(ciphertext_output_.first(ciphertext_.size()),
                               secret_output_.first(secret_.size()));
  }

  Status prepare(detail::Pace pace) {
    if (!is_key_checked_) {
      FERRULE_TRY(pace.step(90 * Set::public_key_size));
      FERRULE_TRY(detail::check_and_hash(Set::parameters, job_.route, job_.public_key, key_hash_));
      is_key_checked_ = true;
    }
    return random_ == nullptr ? Status::ok : random_->fill(randomness_, pace.budget);
  }
  auto& work() { return job_; }
  Status finish() {
    randomness_.clear();
    FERRULE_TRY(detail::deliver(ciphertext_, ciphertext_output_));
    return detail::deliver(secret_, secret_output_);
  }

  bool is_key_checked_ = false;
  Random* random_ = nullptr;
  MutableBytes ciphertext_output_, secret_output_;
  std::array<std::uint8_t, MlKemParameters::hash_size> key_hash_{};
  Secret<32> randomness_;
  std::array<std::uint8_t, Set::ciphertext_size> ciphertext_{};
  Secret<Set::shared_secret_size> secret_;
  job::MlKemRoom<Set::parameters.k> room_;
  job::MlKemEncapsulate job_;
};

// ml_kem_decapsulate() as an operation.
template <MlKemSet Set>
class MlKemDecapsulation : public detail::Operation<MlKemDecapsulation<Set>> {
 public:
  MlKemDecapsulation(const MlKemPrivateKey<Set>& key, Bytes ciphertext, MutableBytes secret)
      : output_{secret}, job_{key.route(), Set::parameters, key.job_key(),
                              ciphertext,  secret_,         room_} {
    const Status checks = detail::check_key_and_output(key.status(), output_, secret_.size());
    const bool fits = ciphertext.size() == Set::ciphertext_size;
    this->begin(checks == Status::ok && !fits ? Status::wrong_input_size : checks);
  }

 private:
  friend detail::Operation<MlKemDecapsulation>;
  auto& work() { return job_; }
  Status finish() { return detail::deliver(secret_, output_); }

  MutableBytes output_;
  Secret<Set::shared_secret_size> secret_;
  job::MlKemRoom<Set::parameters.k> room_;
  job::MlKemDecapsulate job_;
};

// Makes a fresh secret, and the ciphertext that carries it to the key's owner. It writes
// Set::ciphertext_size and 32 bytes at the start of the outputs, or on failure nothing.
template <MlKemSet Set>
Status ml_kem_encapsulate(const MlKemPublicKey<Set>& key, Random& random, MutableBytes ciphertext,
                          MutableBytes secret) {
  return MlKemEncapsulation<Set>{key, random, ciphertext, secret}.wait();
}

// Writes 32 bytes at the start of `secret`, or on failure nothing. An altered ciphertext is not an
// error: it gives a secret that nobody else knows (implicit rejection).
template <MlKemSet Set>
Status ml_kem_decapsulate(const MlKemPrivateKey<Set>& key, Bytes ciphertext, MutableBytes secret) {
  return MlKemDecapsulation<Set>{key, ciphertext, secret}.wait();
}

}  // namespace ferrule
