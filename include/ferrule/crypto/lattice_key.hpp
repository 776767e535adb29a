// The keys of ML-KEM and ML-DSA, which ml_kem.hpp and ml_dsa.hpp name. A constructor's error is
// kept in status(), and a failure to set or generate a key leaves the object without one.
#pragma once

#include <cstring>

#include "ferrule/crypto/operation.hpp"
#include "ferrule/crypto/random.hpp"
#include "ferrule/job/lattice_jobs.hpp"

namespace ferrule::detail {

// What the two algorithms do differently. The sizes have been checked.
Status check_and_hash(const MlKemParameters& set, Route route, Bytes public_key,
                      MutableBytes digest);
Status check_and_hash(const MlDsaParameters& set, Route route, Bytes public_key,
                      MutableBytes digest);
Status expand_seed(const MlKemParameters& set, Route route, Bytes seed, MutableBytes key_pair);
Status expand_seed(const MlDsaParameters& set, Route route, Bytes seed, MutableBytes key_pair);
Status complete_key_pair(const MlKemParameters& set, Route route, MutableBytes key_pair);
Status complete_key_pair(const MlDsaParameters& set, Route route, MutableBytes key_pair);

// To the start of `to`, which is long enough. They may overlap.
inline void copy_key_bytes(Bytes from, MutableBytes to) {
  std::memmove(to.data(), from.data(), from.size());
}

// Takes the place of a Random in known-answer tests, and nowhere else (FIPS 203, 3.3).
struct KnownRandomness {
  FixedBytes<32> bytes;

  Status fill(MutableBytes output) const {
    copy_key_bytes(bytes, output);
    return Status::ok;
  }
};

// For the operations, which must not be given any other source.
template <class Source>
concept RandomOrKnown =
    std::is_same_v<Source, Random> || std::is_same_v<Source, const KnownRandomness>;

template <class Set>
class LatticePrivateKey;
template <class Set>
class MlKemGeneration;

// Views the key where it lies, in flash say, so that must outlive it and stay as it is. It can be
// copied.
template <class Set>
class LatticePublicKey {
 public:
  constexpr LatticePublicKey() = default;
  explicit LatticePublicKey(Bytes encoded, Route route = {}) { (void)set(encoded, route); }

  // Exactly Set::public_key_size bytes. ML-KEM's get the modulus check (FIPS 203, 7.2).
  Status set(Bytes encoded, Route route = {}) {
    encoded_ = encoded;
    route_ = route;
    return status_ = encoded.size() == Set::public_key_size
                         ? check_and_hash(Set::parameters, route, encoded, hash_)
                         : Status::wrong_key_size;
  }

  // Ok once a key is set. Every operation on the key returns this otherwise.
  Status status() const { return status_; }
  Route route() const { return route_; }

  // Empty without a key.
  Bytes bytes() const { return status_ == Status::ok ? encoded_ : Bytes{}; }

  // H(ek) or tr, as jobs carry it.
  Bytes job_hash() const { return hash_; }

 private:
  friend LatticePrivateKey<Set>;

  Bytes encoded_;
  std::array<std::uint8_t, Set::parameters.hash_size> hash_{};
  Route route_;
  Status status_ = Status::key_not_set;
};

// Holds both halves. It is not copied, so that secrets do not multiply. Any number of threads may
// use one key, so long as none changes it.
template <class Set>
class LatticePrivateKey {
 public:
  constexpr LatticePrivateKey() = default;
  LatticePrivateKey(const LatticePrivateKey&) = delete;
  LatticePrivateKey& operator=(const LatticePrivateKey&) = delete;

  Status generate(Random& random, Route route = {}) {
    Secret<Set::seed_size> fresh;
    const Status drawn = random.fill(fresh);
    return drawn == Status::ok ? set_seed(fresh, route) : drop(drawn);
  }

  // Any Set::seed_size bytes; for ML-KEM, d then z. This is the form to store.
  Status set_seed(Bytes seed, Route route = {}) {
    if (seed.size() != Set::seed_size) return drop(Status::wrong_key_size);
    copy_key_bytes(seed, seed_);
    has_seed_ = true;
    return hold(expand_seed(Set::parameters, route, seed_, pair_), route, {expanded_part()});
  }

  // The standard's encoding, of Set::private_key_size bytes. One whose parts are out of range or
  // disagree is Status::private_key_invalid.
  Status set_expanded(Bytes expanded, Route route = {}) {
    if (expanded.size() != Set::private_key_size) return drop(Status::wrong_key_size);
    copy_key_bytes(expanded, pair_);
    drop_seed();
    return hold(complete_key_pair(Set::parameters, route, pair_), route, {expanded_part()});
  }

  // A key that a device holds, with its public half, which is copied.
  Status set(const DeviceKey& device, const LatticePublicKey<Set>& public_half) {
    if (!is_device(device.owner)) return drop(Status::unknown_engine);
    if (public_half.status() != Status::ok) return drop(public_half.status());
    keep_only(public_half);
    return hold(Status::ok, {}, {{}, device});
  }

  void clear() { (void)drop(Status::key_not_set); }

  // Ok once a key is set. Every operation on the key returns this otherwise.
  Status status() const { return status_; }
  Route route() const { return route_; }
  bool is_in_device() const { return key_.device.owner != EngineId::none; }

  // These three view this object. The seed is empty unless the key was generated or set from one,
  // and both secret forms are empty without a key and for a device's.
  Bytes seed() const { return has_seed_ ? Bytes{seed_} : Bytes{}; }
  Bytes expanded() const { return key_.secret; }
  LatticePublicKey<Set> public_key() const& {
    LatticePublicKey<Set> half;
    half.encoded_ = Bytes{pair_}.subspan(public_at, Set::public_key_size);
    copy_key_bytes(Bytes{pair_}.subspan(hash_at, half.hash_.size()), half.hash_);
    half.route_ = route_;
    half.status_ = status_;
    return half;
  }
  void public_key() const&& = delete;

  // The key as jobs carry it.
  const job::Key& job_key() const { return key_; }

 private:
  friend MlKemGeneration<Set>;

  static constexpr std::size_t public_at = Set::parameters.public_key_at();
  static constexpr std::size_t hash_at = Set::parameters.hash_at();

  Bytes expanded_part() const { return pair_.first(Set::private_key_size); }

  // `half` may view this very object.
  void keep_only(const LatticePublicKey<Set>& half) {
    const MutableBytes place = MutableBytes{pair_}.subspan(public_at);
    copy_key_bytes(half.encoded_, place);
    drop_seed();
    wipe(pair_.first(public_at));
    wipe(place.subspan(Set::public_key_size));
    copy_key_bytes(half.hash_, MutableBytes{pair_}.subspan(hash_at));
  }

  Status hold(Status checks, Route route, const job::Key& key) {
    if (checks != Status::ok) return drop(checks);
    key_ = key;
    route_ = route;
    return status_ = Status::ok;
  }

  void drop_seed() {
    seed_.clear();
    has_seed_ = false;
  }

  Status drop(Status reason) {
    drop_seed();
    pair_.clear();
    key_ = {};
    route_ = {};
    return status_ = reason;
  }

  Secret<Set::seed_size> seed_;
  Secret<Set::parameters.key_pair_size()> pair_;
  job::Key key_{};
  Route route_;
  Status status_ = Status::key_not_set;
  bool has_seed_ = false;
};

}  // namespace ferrule::detail
