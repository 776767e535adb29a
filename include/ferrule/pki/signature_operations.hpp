// Not API: the operations that schemes and signers put in a Task. They are visible so that the
// size of their workspace is a constant.
#pragma once

#include "ferrule/crypto/ecdsa.hpp"
#include "ferrule/crypto/eddsa.hpp"
#include "ferrule/crypto/rsa_signing.hpp"
#include "ferrule/pki/certificate.hpp"

namespace ferrule::pki::detail {

// Only the signature and the key's bytes need outlive the start of the check.
struct SignatureCheck {
  const PublicKeyInfo& key;
  SignatureAlgorithm algorithm;
  const HashAlgorithm& hash;
  Bytes digest;  // For Ed25519, the whole message.
  Bytes signature;
  Route route;
  bool message_lasts = false;  // Until the task ends, so that Ed25519 can hash it in slices.
};

// Runs the jobs itself because EcPublicKey would wait for the engine while it checks the point.
template <class Curve>
class EcdsaCheck : public ferrule::detail::Operation<EcdsaCheck<Curve>> {
 public:
  explicit EcdsaCheck(const SignatureCheck& check);

 private:
  friend ferrule::detail::Operation<EcdsaCheck>;
  Status check_arguments(const SignatureCheck& check);
  Status prepare(ferrule::detail::Pace pace);
  auto& work() { return verify_; }
  Status finish() const { return verify_.valid ? Status::ok : Status::signature_mismatch; }

  std::array<std::uint8_t, Curve::private_key_size> digest_{};
  std::array<std::uint8_t, Curve::signature_size> signature_{};
  job::CheckPoint<Curve> point_;
  job::EcdsaVerify<Curve> verify_;
};

// Hashes the message at once, unless it lasts. It too checks the key without waiting.
class Ed25519Check : public ferrule::detail::Operation<Ed25519Check> {
 public:
  explicit Ed25519Check(const SignatureCheck& check);

 private:
  friend Operation;
  Status begin_challenge(const SignatureCheck& check);
  Status prepare(ferrule::detail::Pace pace);
  auto& work() { return verify_; }
  Status finish() const { return verify_.valid ? Status::ok : Status::signature_mismatch; }

  std::array<std::uint8_t, Ed25519::signature_size> challenge_{};
  Hash hash_;
  Bytes unhashed_;
  job::CheckEddsaKey<Ed25519> key_;
  job::EddsaVerifyHashed<Ed25519> verify_;
};

template <class Verification>
class RsaCheck {
 public:
  template <class... Option>
  explicit RsaCheck(const SignatureCheck& check, Option... options);
  Status poll(WorkBudget& budget) { return verification_.poll(budget); }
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
  Status poll(WorkBudget& budget) { return encode(signing_.poll(budget)); }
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

// The scheme reads its message twice while it runs, so a short one, such as TLS signs, is copied. A
// longer one, unless it lasts, is signed before the constructor returns.
class Ed25519MessageSigning {
 public:
  Ed25519MessageSigning(const Ed25519PrivateKey& key, Bytes message, bool lasts,
                        MutableBytes output, std::size_t& size);
  Status poll(WorkBudget& budget) { return note_size(signing_.poll(budget)); }
  Status wait() { return note_size(signing_.wait()); }

 private:
  Bytes keep(Bytes message);
  Status note_size(Status signing);

  std::size_t& size_;
  std::array<std::uint8_t, 208> message_{};  // TLS 1.2 signs 201 bytes for a share on P-521.
  EddsaSigning<Ed25519> signing_;
};

template <class Signing>
class SizedRsaSigning {
 public:
  SizedRsaSigning(const RsaPrivateKey& key, const HashAlgorithm& hash, Bytes digest, Random& random,
                  MutableBytes output, std::size_t& size)
      : key_{key}, size_{size}, signing_{key, hash, digest, random, output} {}
  Status poll(WorkBudget& budget) { return note_size(signing_.poll(budget)); }
  Status wait() { return note_size(signing_.wait()); }

 private:
  Status note_size(Status signing) {
    if (signing == Status::ok) size_ = key_.signature_size();
    return signing;
  }

  const RsaPrivateKey& key_;
  std::size_t& size_;
  Signing signing_;
};

}  // namespace ferrule::pki::detail
