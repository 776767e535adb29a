// X25519 key agreement (RFC 7748). Any 32 bytes are a public key, so it has no type of its own.
#pragma once

#include "ferrule/crypto/key_generation.hpp"
#include "ferrule/crypto/private_key.hpp"
#include "ferrule/crypto/random.hpp"
#include "ferrule/job/public_key_jobs.hpp"

namespace ferrule {

// Of a private key, a public key and a shared secret.
inline constexpr std::size_t x25519_size = 32;

// It also has set(const DeviceKey&), export_to(), clear() and status(), which keeps a constructor's
// error. A failure to set or generate it leaves the object without a key.
class X25519PrivateKey : public detail::PrivateKey<x25519_size> {
 public:
  constexpr X25519PrivateKey() = default;
  explicit X25519PrivateKey(Bytes secret, Route route = {}) { (void)set(secret, route); }
  explicit X25519PrivateKey(const DeviceKey& device) { (void)set(device); }

  // Any 32 bytes. They are kept as they are, and clamped when used.
  Status set(Bytes secret, Route route = {});
  using PrivateKey::set;

  Status generate(Random& random, Route route = {});
  // Or Status::pending, as Random::fill() says.
  Status generate(Random& random, WorkBudget& budget, Route route = {});
};

// Each writes 32 bytes at the start of its output, or on failure nothing.
Status x25519_public_key(const X25519PrivateKey& key, MutableBytes public_key);
// The secret is not a key yet: pass it through HKDF. All zeros is Status::point_of_small_order.
Status x25519(const X25519PrivateKey& key, Bytes peer, MutableBytes secret);

// x25519_public_key() as an operation (see task.hpp).
class X25519PublicKeyDerivation : public detail::Operation<X25519PublicKeyDerivation> {
 public:
  X25519PublicKeyDerivation(const X25519PrivateKey& key, MutableBytes public_key);

 private:
  friend Operation;
  job::DeriveX25519& work() { return job_; }
  Status finish() { return detail::deliver(public_key_, output_); }

  MutableBytes output_;
  std::array<std::uint8_t, x25519_size> public_key_{};
  job::DeriveX25519 job_;
};

// Generates a key and writes its public key: {key, random, public_key, route}.
using X25519KeyGeneration = detail::KeyGeneration<X25519PrivateKey, X25519PublicKeyDerivation>;

// x25519() as an operation.
class X25519Agreement : public detail::Operation<X25519Agreement> {
 public:
  X25519Agreement(const X25519PrivateKey& key, Bytes peer, MutableBytes secret);

 private:
  friend Operation;
  job::X25519& work() { return job_; }
  Status finish();

  MutableBytes output_;
  Secret<x25519_size> secret_;
  job::X25519 job_;
};

}  // namespace ferrule
