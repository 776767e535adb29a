// SM2 signatures (GB/T 32918.2), with SM3. A signature is r then s, in Sm2Curve::signature_size
// bytes; the DER conversions of ecdsa.hpp serve it too. It binds the signer's public key and an
// identity of at most sm2_max_id_size bytes, which both sides must know.
#pragma once

#include "ferrule/crypto/ec_key.hpp"
#include "ferrule/crypto/hash.hpp"
#include "ferrule/job/sm2_jobs.hpp"

namespace ferrule {

using Sm2PrivateKey = EcPrivateKey<Sm2Curve>;
using Sm2PublicKey = EcPublicKey<Sm2Curve>;

inline constexpr std::size_t sm2_digest_size = 32;
inline constexpr std::size_t sm2_max_id_size = 8191;

// "1234567812345678": the identity for when no other is agreed (GB/T 35276-2017).
inline constexpr std::array<std::uint8_t, 16> sm2_default_id{
    '1', '2', '3', '4', '5', '6', '7', '8', '1', '2', '3', '4', '5', '6', '7', '8'};

// Writes ZA, of sm2_digest_size bytes, at the start of `digest`.
Status sm2_identity_hash(const Sm2PublicKey& key, Bytes id, MutableBytes digest);

// The digest that is signed, SM3(ZA, message), for a message that comes in pieces.
class Sm2MessageHash {
 public:
  // An error, here or in update(), is kept for finish().
  Sm2MessageHash(const Sm2PublicKey& signer, Bytes id);
  void update(Bytes data) { hash_.update(data); }

  // Writes sm2_digest_size bytes at the start of `digest`, and starts a new message of the same
  // signer. If `digest` is too small the hash is left as it was.
  Status finish(MutableBytes digest);

 private:
  Hash hash_;
  std::array<std::uint8_t, sm2_digest_size> identity_{};
  Status status_;
};

// sm2_sign_digest() as an operation (see task.hpp). Only the constructor uses `digest` and
// `random`.
class Sm2Signing : public detail::Operation<Sm2Signing> {
 public:
  Sm2Signing(const Sm2PrivateKey& key, Bytes digest, Random& random, MutableBytes signature);

 private:
  friend detail::Operation<Sm2Signing>;
  auto& work() { return job_; }
  Status finish();

  MutableBytes output_;
  std::array<std::uint8_t, sm2_digest_size> digest_{};
  Secret<Sm2Curve::private_key_size> nonce_;
  Secret<Sm2Curve::signature_size> signature_;
  job::Sm2Sign job_;
};

// sm2_verify_digest() as an operation. Only the constructor uses `digest`.
class Sm2Verification : public detail::Operation<Sm2Verification> {
 public:
  Sm2Verification(const Sm2PublicKey& key, Bytes digest, Bytes signature);

 private:
  friend detail::Operation<Sm2Verification>;
  auto& work() { return job_; }
  Status finish() const { return job_.valid ? Status::ok : Status::signature_mismatch; }

  std::array<std::uint8_t, sm2_digest_size> digest_{};
  job::Sm2Verify job_;
};

// Writes the signature at the start of `signature`, or on failure nothing. `public_key` is the
// other half of `key`. The nonce is hedged, as ECDSA's is.
Status sm2_sign(const Sm2PrivateKey& key, const Sm2PublicKey& public_key, Bytes id, Bytes message,
                Random& random, MutableBytes signature);

// Status::ok only if the signature is right.
Status sm2_verify(const Sm2PublicKey& key, Bytes id, Bytes message, Bytes signature);

// The same, on the result of an Sm2MessageHash.
Status sm2_sign_digest(const Sm2PrivateKey& key, Bytes digest, Random& random,
                       MutableBytes signature);
Status sm2_verify_digest(const Sm2PublicKey& key, Bytes digest, Bytes signature);

}  // namespace ferrule
