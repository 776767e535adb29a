// Not API: the operations that schemes and signers put in a Task. They are visible so that the
// size of their workspace is a constant.
#pragma once

#include "ferrule/crypto/ecdsa.hpp"
#include "ferrule/crypto/rsa.hpp"
#include "ferrule/pki/certificate.hpp"

namespace ferrule::pki::detail {

// Only the signature and the key's bytes need outlive the start of the check.
struct SignatureCheck {
  const PublicKeyInfo& key;
  SignatureAlgorithm algorithm;
  const HashAlgorithm& hash;
  Bytes digest;
  Bytes signature;
  Route route;
};

template <class Curve>
inline constexpr KeyType key_type_of = KeyType::unknown;
template <>
inline constexpr KeyType key_type_of<P256> = KeyType::p256;
template <>
inline constexpr KeyType key_type_of<P384> = KeyType::p384;

// Runs the jobs itself because EcPublicKey would wait for the engine while it checks the point.
template <class Curve>
class EcdsaCheck {
 public:
  explicit EcdsaCheck(const SignatureCheck& check);
  Status poll();
  Status wait();

 private:
  template <class Run>
  Status advance(Run run);

  Status status_;
  bool point_checked_ = false;
  std::array<std::uint8_t, Curve::private_key_size> digest_{};
  std::array<std::uint8_t, Curve::signature_size> signature_{};
  job::CheckPoint<Curve> point_;
  job::EcdsaVerify<Curve> verify_;
};

template <class Verification>
class RsaCheck {
 public:
  template <class... Option>
  explicit RsaCheck(const SignatureCheck& check, Option... options);
  Status poll() { return verification_.poll(); }
  Status wait() { return verification_.wait(); }

 private:
  RsaPublicKey key_;
  std::array<std::uint8_t, max_digest_size> digest_{};
  Verification verification_;
};

template <class Curve>
class DerEcdsaSigning {
 public:
  DerEcdsaSigning(const EcPrivateKey<Curve>& key, Bytes digest, Random& random, MutableBytes output,
                  std::size_t& size)
      : output_{output}, size_{size}, signing_{key, digest, random, raw_} {}
  Status poll() { return encode(signing_.poll()); }
  Status wait() { return encode(signing_.wait()); }

 private:
  Status encode(Status signing) {
    FERRULE_TRY(signing);
    const Result<std::size_t> encoded = ecdsa_signature_to_der(raw_, output_);
    size_ = encoded.value();
    return encoded.status();
  }

  MutableBytes output_;
  std::size_t& size_;
  std::array<std::uint8_t, Curve::signature_size> raw_{};
  EcdsaSigning<Curve> signing_;
};

}  // namespace ferrule::pki::detail
