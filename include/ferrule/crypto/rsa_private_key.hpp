// RSA private keys with two primes. A constructor's error is kept in status().
#pragma once

#include "ferrule/crypto/random.hpp"
#include "ferrule/crypto/rsa.hpp"
#include "ferrule/job/modular_jobs.hpp"

namespace ferrule {

// It holds its own copy of the numbers, and cannot be copied. Any number of threads may use one, so
// long as none changes it. A failure to set or generate it leaves the object without a key.
class RsaPrivateKey {
 public:
  static constexpr std::size_t min_bits = RsaPublicKey::min_bits, max_bits = RsaPublicKey::max_bits;

  RsaPrivateKey() = default;
  explicit RsaPrivateKey(const RsaComponents& components, Route route = {}) {
    (void)set(components, route);
  }
  RsaPrivateKey(const DeviceKey& device, const RsaPublicKey& public_key) {
    (void)set(device, public_key);
  }
  RsaPrivateKey(const RsaPrivateKey&) = delete;
  RsaPrivateKey& operator=(const RsaPrivateKey&) = delete;
  ~RsaPrivateKey() { clear(); }

  // The numbers are big-endian, may have leading zeros, and must agree with each other. The modulus
  // and both of its exponents are needed; what else is left empty is worked out. Give both primes
  // or neither: finding them is slow, and not constant-time. Neither may exceed 2048 bits. The
  // numbers must not lie in this object.
  Status set(const RsaComponents& components, Route route = {}) {
    return set_at_least(min_bits, components, route);
  }

  // A key that a device holds. Its public half is copied, and checks each of the device's results,
  // on its own route.
  Status set(const DeviceKey& device, const RsaPublicKey& public_key);

  // FIPS 186-5, A.1.3, with the public exponent 65537. `bits` is a multiple of 16. This takes
  // seconds to minutes on a microcontroller, and never the same time twice.
  Status generate(std::size_t bits, Random& random, Route route = {}) {
    return generate_at_least(min_bits, bits, random, route);
  }

  void clear() { (void)drop(Status::key_not_set); }

  // Ok once a key is set. Every operation on the key returns this otherwise.
  Status status() const { return status_; }
  Route route() const { return public_key_.route(); }
  bool is_in_device() const { return key_.device.owner != EngineId::none; }
  std::size_t bits() const { return public_key_.bits(); }
  std::size_t signature_size() const { return public_key_.signature_size(); }

  // These view this object's memory. The private exponents and the coefficient may have leading
  // zeros. A device's key has no components to give: key_not_exportable.
  const RsaPublicKey& public_key() const { return public_key_; }
  Result<RsaComponents> components() const;

  // The key as jobs carry it.
  const job::RsaKey& job_key() const { return key_; }

 protected:
  Status set_at_least(std::size_t least_bits, const RsaComponents& components, Route route);
  Status generate_at_least(std::size_t least_bits, std::size_t bits, Random& random, Route route);

 private:
  Status settle(Status outcome, Route route);
  Status drop(Status reason);

  job::RsaKeyStorage storage_{};
  job::RsaKey key_{};
  legacy::RsaPublicKey public_key_;
  Status status_ = Status::key_not_set;
};

namespace legacy {

// Also takes and makes keys that are too short to trust.
class RsaPrivateKey : public ferrule::RsaPrivateKey {
 public:
  static constexpr std::size_t min_bits = RsaPublicKey::min_bits;

  RsaPrivateKey() = default;
  explicit RsaPrivateKey(const RsaComponents& components, Route route = {}) {
    (void)set(components, route);
  }
  Status set(const RsaComponents& components, Route route = {}) {
    return set_at_least(min_bits, components, route);
  }
  Status set(const DeviceKey& device, const ferrule::RsaPublicKey& public_key) {
    return ferrule::RsaPrivateKey::set(device, public_key);
  }
  Status generate(std::size_t bits, Random& random, Route route = {}) {
    return generate_at_least(min_bits, bits, random, route);
  }
};

}  // namespace legacy

namespace detail {

// The private operation, blinded, and then the public one to check it: a result spoilt by a fault
// would give the key away.
class RsaPrivateOperation {
 public:
  RsaPrivateOperation(const RsaPrivateOperation&) = delete;
  RsaPrivateOperation& operator=(const RsaPrivateOperation&) = delete;

  Status poll() {
    WorkBudget unlimited;
    return poll(unlimited);
  }
  Status poll(WorkBudget& budget) { return advance({budget, false}); }
  Status wait() {
    WorkBudget unlimited;
    return advance({unlimited, true});
  }

 protected:
  // The steps of an encoding that is too long for a constructor. It is called until it is not
  // pending.
  using Encoding = Status (*)(RsaPrivateOperation&, Pace);

  // The result is copied to `output`, unless that is empty.
  RsaPrivateOperation(const RsaPrivateKey& key, Random& random, MutableBytes output);
  ~RsaPrivateOperation() = default;

  // The work runs only if `checks` is Status::ok, and then input() has been filled in, or
  // `encoding` will do that.
  void begin(Status checks, Encoding encoding = nullptr);

  // Fills `undrawn` in steps, and leaves it empty.
  Status draw(MutableBytes& undrawn, WorkBudget& budget);

  MutableBytes input() { return input_.first(job_.input.size()); }
  MutableBytes result() const { return job_.output; }

 private:
  Status advance(Pace pace);
  Status run_jobs(Pace pace);

  Random& random_;
  MutableBytes output_, undrawn_blinding_;
  Encoding encoding_ = nullptr;
  Status status_ = Status::wrong_state;
  bool computed_ = false;
  Secret<RsaPublicKey::max_bits / 8> input_, result_;
  Secret<job::RsaPrivate::workspace_size> workspace_;
  job::RsaPrivate job_;
  job::ModExp check_;
};

}  // namespace detail
}  // namespace ferrule
