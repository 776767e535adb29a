// X448 key agreement (RFC 7748). Any 56 bytes are a public key, so it has no type of its own.
#pragma once

#include "ferrule/crypto/private_key.hpp"
#include "ferrule/crypto/random.hpp"
#include "ferrule/job/edwards_jobs.hpp"

namespace ferrule {

// Of a private key, a public key and a shared secret.
inline constexpr std::size_t x448_size = 56;

// It also has set(const DeviceKey&), export_to(), clear() and status(), which keeps a constructor's
// error. A failure to set or generate it leaves the object without a key.
class X448PrivateKey : public detail::PrivateKey<x448_size> {
 public:
  constexpr X448PrivateKey() = default;
  explicit X448PrivateKey(Bytes secret, Route route = {}) { (void)set(secret, route); }
  explicit X448PrivateKey(const DeviceKey& device) { (void)set(device); }

  // Any 56 bytes. They are kept as they are, and clamped when used.
  Status set(Bytes secret, Route route = {});
  using PrivateKey::set;

  Status generate(Random& random, Route route = {});
};

// Each writes 56 bytes at the start of its output, or on failure nothing.
Status x448_public_key(const X448PrivateKey& key, MutableBytes public_key);
// The secret is not a key yet: pass it through HKDF. All zeros is Status::point_of_small_order.
Status x448(const X448PrivateKey& key, Bytes peer, MutableBytes secret);

// x448_public_key() as an operation (see task.hpp).
class X448PublicKeyDerivation : public detail::Operation<X448PublicKeyDerivation> {
 public:
  X448PublicKeyDerivation(const X448PrivateKey& key, MutableBytes public_key);

 private:
  friend Operation;
  job::DeriveX448& work() { return job_; }
  Status finish() { return detail::deliver(public_key_, output_); }

  MutableBytes output_;
  std::array<std::uint8_t, x448_size> public_key_{};
  job::DeriveX448 job_;
};

// x448() as an operation.
class X448Agreement : public detail::Operation<X448Agreement> {
 public:
  X448Agreement(const X448PrivateKey& key, Bytes peer, MutableBytes secret);

 private:
  friend Operation;
  job::X448& work() { return job_; }
  Status finish();

  MutableBytes output_;
  Secret<x448_size> secret_;
  job::X448 job_;
};

}  // namespace ferrule
