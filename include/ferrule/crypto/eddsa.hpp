// Pure EdDSA (RFC 8032). `Curve` is Ed25519 or Ed448. It works on the message, not on a digest.
// Ed448 takes a context of up to 255 bytes; Ed25519 takes none.
#pragma once

#include <type_traits>

#include "ferrule/crypto/hash.hpp"
#include "ferrule/crypto/private_key.hpp"
#include "ferrule/crypto/random.hpp"
#include "ferrule/crypto/shake.hpp"
#include "ferrule/job/edwards_jobs.hpp"

namespace ferrule {

namespace detail {
// That it has the right size, and that R and S are in range.
template <class Curve>
Status check_eddsa_signature(Bytes signature);

// For Ed25519ph and Ed448ph, which only the PSA API offers.
struct Prehashed {
  Bytes digest;
};
}  // namespace detail

// It derives its public half whenever it is set, and waits for that: signing one message with two
// different halves would give the key away. It also has export_to(), clear() and status(), which
// keeps a constructor's error. A failure to set or generate it leaves the object without a key.
template <class Curve>
class EddsaPrivateKey : public detail::PrivateKey<Curve::private_key_size> {
 public:
  constexpr EddsaPrivateKey() = default;
  explicit EddsaPrivateKey(Bytes seed, Route route = {}) { (void)set(seed, route); }
  explicit EddsaPrivateKey(const DeviceKey& device) { (void)set(device); }

  // Any Curve::private_key_size bytes.
  Status set(Bytes seed, Route route = {});
  Status set(const DeviceKey& device);
  Status generate(Random& random, Route route = {});

  // The encoded public key; empty without a key.
  Bytes public_key() const { return this->status() == Status::ok ? Bytes{public_key_} : Bytes{}; }

 private:
  Status derive_public_key();

  std::array<std::uint8_t, Curve::public_key_size> public_key_{};
};

// A point that is known to be valid. It can be copied. A failure to set or derive it leaves the
// object without a key.
template <class Curve>
class EddsaPublicKey {
 public:
  constexpr EddsaPublicKey() = default;
  explicit EddsaPublicKey(Bytes encoded, Route route = {}) { (void)set(encoded, route); }

  // Copies the key and validates it: wrong_key_size, public_key_invalid (not in its canonical
  // encoding), point_not_on_curve or point_of_small_order.
  Status set(Bytes encoded, Route route = {});

  // Takes the private key's route too.
  Status derive(const EddsaPrivateKey<Curve>& key);

  // Ok once a key is set. Every operation on the key returns this otherwise.
  Status status() const { return status_; }
  Route route() const { return route_; }

  // Empty without a key.
  Bytes bytes() const { return status_ == Status::ok ? Bytes{encoded_} : Bytes{}; }

 private:
  Route route_;
  Status status_ = Status::key_not_set;
  std::array<std::uint8_t, Curve::public_key_size> encoded_{};
};

using Ed25519PrivateKey = EddsaPrivateKey<Ed25519>;
using Ed25519PublicKey = EddsaPublicKey<Ed25519>;
using Ed448PrivateKey = EddsaPrivateKey<Ed448>;
using Ed448PublicKey = EddsaPublicKey<Ed448>;

// eddsa_sign() as an operation (see task.hpp).
template <class Curve>
class FERRULE_CONFIGURED EddsaSigning : public detail::Operation<EddsaSigning<Curve>> {
 public:
  EddsaSigning(const EddsaPrivateKey<Curve>& key, Bytes message, MutableBytes signature,
               Bytes context = {});
  EddsaSigning(const EddsaPrivateKey<Curve>& key, detail::Prehashed hash, MutableBytes signature)
      : EddsaSigning{key, hash.digest, signature} {
    job_.prehashed = true;
  }

 private:
  friend detail::Operation<EddsaSigning>;
  auto& work() { return job_; }
  Status finish() { return detail::deliver(signature_, output_); }

  MutableBytes output_;
  Secret<Curve::signature_size> signature_;  // One spoilt by a fault could give the key away.
  job::EddsaSign<Curve> job_;
};

// eddsa_verify() as an operation.
template <class Curve>
class EddsaVerification : public detail::Operation<EddsaVerification<Curve>> {
 public:
  EddsaVerification(const EddsaPublicKey<Curve>& key, Bytes message, Bytes signature,
                    Bytes context = {});
  EddsaVerification(const EddsaPublicKey<Curve>& key, detail::Prehashed hash, Bytes signature)
      : EddsaVerification{key, hash.digest, signature} {
    job_.prehashed = true;
  }

 private:
  friend detail::Operation<EddsaVerification>;
  auto& work() { return job_; }
  Status finish() const { return job_.valid ? Status::ok : Status::signature_mismatch; }

  job::EddsaVerify<Curve> job_;
};

// Writes Curve::signature_size bytes at the start of `signature`, or on failure nothing. The
// message is read twice and MUST NOT change meanwhile, or the signature can give the key away.
template <class Curve>
Status eddsa_sign(const EddsaPrivateKey<Curve>& key, Bytes message, MutableBytes signature,
                  Bytes context = {}) {
  return EddsaSigning<Curve>{key, message, signature, context}.wait();
}

// Status::ok only if the signature is right.
template <class Curve>
Status eddsa_verify(const EddsaPublicKey<Curve>& key, Bytes message, Bytes signature,
                    Bytes context = {}) {
  return EddsaVerification<Curve>{key, message, signature, context}.wait();
}

// Verifies a message that arrives in pieces, in constant memory. The constructor copies what it
// needs of its arguments. Trust no piece until finish() has given Status::ok.
template <class Curve>
class FERRULE_CONFIGURED EddsaVerifier {
 public:
  EddsaVerifier(const EddsaPublicKey<Curve>& key, Bytes signature, Bytes context = {});

  // An error is kept for finish().
  void update(Bytes piece);

  // Status::ok only if the signature is right. Afterwards the object gives Status::wrong_state.
  Status finish();

 private:
  EddsaPublicKey<Curve> key_;
  Status status_;
  std::array<std::uint8_t, Curve::signature_size> signature_{};
  std::conditional_t<std::is_same_v<Curve, Ed25519>, Hash, Shake256> hash_;
};

}  // namespace ferrule
