// Verifying RSA signatures (RFC 8017). It works on a digest made with `hash`, not on the message.
// A signature is exactly as long as the modulus.
#pragma once

#include "ferrule/crypto/hash.hpp"
#include "ferrule/crypto/operation.hpp"
#include "ferrule/job/public_key_jobs.hpp"

namespace ferrule {

// Views the numbers where they lie, so they must outlive it. It can be copied. A constructor's
// error is kept in status().
class RsaPublicKey {
 public:
  static constexpr std::size_t min_bits = 2048, max_bits = 4096;

  constexpr RsaPublicKey() = default;
  RsaPublicKey(Bytes modulus, Bytes exponent, Route route = {}) {
    (void)set(modulus, exponent, route);
  }

  // Both are big-endian, and may have leading zeros. A failure leaves the object without a key.
  Status set(Bytes modulus, Bytes exponent, Route route = {}) {
    return set_at_least(min_bits, modulus, exponent, route);
  }

  // Ok once a key is set. Every operation on the key returns this otherwise.
  Status status() const { return status_; }
  Route route() const { return route_; }

  // Without leading zeros; empty without a key.
  Bytes modulus() const { return modulus_; }
  Bytes exponent() const { return exponent_; }
  std::size_t bits() const;
  std::size_t signature_size() const { return modulus_.size(); }

 protected:
  Status set_at_least(std::size_t least_bits, Bytes modulus, Bytes exponent, Route route);

 private:
  Bytes modulus_, exponent_;
  Route route_;
  Status status_ = Status::key_not_set;
};

namespace legacy {

// Also takes moduli that are too short to trust, for old data that leaves no choice.
class RsaPublicKey : public ferrule::RsaPublicKey {
 public:
  static constexpr std::size_t min_bits = 1024;

  constexpr RsaPublicKey() = default;
  RsaPublicKey(Bytes modulus, Bytes exponent, Route route = {}) {
    (void)set(modulus, exponent, route);
  }
  Status set(Bytes modulus, Bytes exponent, Route route = {}) {
    return set_at_least(min_bits, modulus, exponent, route);
  }
};

}  // namespace legacy

// The defaults are those of TLS 1.3.
struct PssOptions {
  static constexpr std::size_t digest_sized_salt = SIZE_MAX, any_salt = SIZE_MAX - 1;

  std::size_t salt_size = digest_sized_salt;  // In bytes, or one of the two above.
  const HashAlgorithm* mask_hash = nullptr;   // MGF1's hash, if it is not the digest's.
};

// Status::ok only if the signature is right.
Status rsa_pkcs1_verify(const RsaPublicKey& key, const HashAlgorithm& hash, Bytes digest,
                        Bytes signature);
Status rsa_pss_verify(const RsaPublicKey& key, const HashAlgorithm& hash, Bytes digest,
                      Bytes signature, PssOptions options = {});

namespace detail {

// Recovers the encoded message from a signature (RFC 8017, 5.2.2).
class RsaRecovery {
 protected:
  RsaRecovery(const RsaPublicKey& key, const HashAlgorithm& hash, Bytes digest, Bytes signature);
  Status check_arguments(Status key) const;

  const HashAlgorithm& hash() const { return hash_; }
  Bytes digest() const { return digest_; }
  job::ModExp& work() { return job_; }

 private:
  const HashAlgorithm& hash_;
  Bytes digest_;
  std::array<std::uint8_t, RsaPublicKey::max_bits / 8> encoded_{};
  job::RoomOf<job::ModExp::room_size> room_;
  job::ModExp job_;
};

}  // namespace detail

// rsa_pkcs1_verify() as an operation (see task.hpp).
class RsaPkcs1Verification : public detail::Operation<RsaPkcs1Verification>, detail::RsaRecovery {
 public:
  RsaPkcs1Verification(const RsaPublicKey& key, const HashAlgorithm& hash, Bytes digest,
                       Bytes signature);

 private:
  friend Operation;
  Status finish();
};

// rsa_pss_verify() as an operation.
class RsaPssVerification : public detail::Operation<RsaPssVerification>, detail::RsaRecovery {
 public:
  RsaPssVerification(const RsaPublicKey& key, const HashAlgorithm& hash, Bytes digest,
                     Bytes signature, PssOptions options = {});

 private:
  friend Operation;
  Status conclude(detail::Pace pace);

  PssOptions options_;
};

}  // namespace ferrule
