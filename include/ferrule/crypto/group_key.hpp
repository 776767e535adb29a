// What Diffie-Hellman and DSA have in common: parameters and keys in a finite field. Numbers are
// big-endian, and those passed in may have leading zeros. A constructor's error is kept in
// status(), and a failure to set an object leaves it empty.
#pragma once

#include "ferrule/crypto/key.hpp"
#include "ferrule/crypto/operation.hpp"
#include "ferrule/crypto/random.hpp"
#include "ferrule/job/modular_jobs.hpp"

namespace ferrule {
namespace detail {

// Views the numbers where they lie, so they must outlive it and every key made with it. It can be
// copied.
class GroupParameters {
 public:
  // Ok once it is set. Every use of it returns this otherwise.
  Status status() const { return status_; }

  // Without leading zeros.
  const GroupNumbers& numbers() const { return numbers_; }
  // Of p. size() is also the length of a public key.
  std::size_t bits() const;
  std::size_t size() const { return numbers_.p.size(); }
  // The length of a generated private key.
  std::size_t private_key_size() const { return private_key_size_; }

  // Tests that p and q are prime, or without q that p is a safe prime. set() does not, for each
  // takes 64 exponentiations. Do it once for parameters from a source that you do not trust.
  Status check_primes(Random& random, Route route = {}) const;

  bool is_same_group(const GroupParameters& other) const;

 protected:
  constexpr GroupParameters() = default;
  constexpr GroupParameters(const GroupNumbers& trusted, std::size_t private_key_size)
      : numbers_{trusted}, private_key_size_{private_key_size}, status_{Status::ok} {}

  Status set_within(std::size_t least_bits, std::size_t most_bits, const GroupNumbers& numbers,
                    Route route);
  Status drop(Status reason);

 private:
  GroupNumbers numbers_;
  std::size_t private_key_size_ = 0;
  Status status_ = Status::key_not_set;
};

}  // namespace detail

// Known as DhPrivateKey and legacy::DsaPrivateKey. It also has status() and route().
template <class Parameters>
class GroupPrivateKey : public detail::KeyHolder<Parameters::max_private_key_size> {
 public:
  constexpr GroupPrivateKey() = default;
  GroupPrivateKey(const Parameters& parameters, Bytes x, Route route = {}) {
    (void)set(parameters, x, route);
  }

  // x is in [1, q - 1], or without q in [1, p - 2].
  Status set(const Parameters& parameters, Bytes x, Route route = {});
  Status set(const Parameters& parameters, const DeviceKey& device);

  // Picks x alone, which is quick. The public key's derive() computes the other half.
  Status generate(const Parameters& parameters, Random& random, Route route = {});

  // Writes x, in size() bytes, at the start of `output`.
  Status export_to(MutableBytes output) const;
  std::size_t size() const { return this->job_key().secret.size(); }

  const Parameters& parameters() const { return parameters_; }
  void clear() { this->drop(Status::key_not_set); }

 private:
  Parameters parameters_;
};

// Known as DhPublicKey and legacy::DsaPublicKey. It can be copied.
template <class Parameters>
class GroupPublicKey {
 public:
  constexpr GroupPublicKey() = default;
  GroupPublicKey(const Parameters& parameters, Bytes y, Route route = {}) {
    (void)set(parameters, y, route);
  }

  // y is copied. It is in [2, p - 2] and, if the parameters have q, a power of g (SP 800-56A,
  // 5.6.2.3).
  Status set(const Parameters& parameters, Bytes y, Route route = {});

  // Takes the private key's parameters and route too.
  Status derive(const GroupPrivateKey<Parameters>& key);

  // Ok once a key is set. Every operation on the key returns this otherwise.
  Status status() const { return status_; }
  Route route() const { return route_; }
  const Parameters& parameters() const { return parameters_; }

  // y, padded to the length of p; empty without a key.
  Bytes bytes() const { return Bytes{y_}.first(status_ == Status::ok ? parameters_.size() : 0); }

 private:
  Parameters parameters_;
  Route route_;
  Status status_ = Status::key_not_set;
  std::array<std::uint8_t, Parameters::max_bits / 8> y_{};
};

}  // namespace ferrule
