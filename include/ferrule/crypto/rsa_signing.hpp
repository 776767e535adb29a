// Making RSA signatures (RFC 8017), of a digest made with `hash`. rsa.hpp verifies them.
#pragma once

#include "ferrule/crypto/rsa_private_key.hpp"

namespace ferrule {

// These write key.signature_size() bytes at the start of `signature`, or on failure nothing.
// `random` blinds the operation, and gives PSS its salt. PssOptions::any_salt means the longest.
Status rsa_pkcs1_sign(const RsaPrivateKey& key, const HashAlgorithm& hash, Bytes digest,
                      Random& random, MutableBytes signature);
Status rsa_pss_sign(const RsaPrivateKey& key, const HashAlgorithm& hash, Bytes digest,
                    Random& random, MutableBytes signature, PssOptions options = {});

namespace detail {

// EMSA-PSS (RFC 8017, 9.1.1), in parts that each make a step.
class PssEncoding {
 public:
  // `encoded` is as long as the modulus, and the key is set.
  Status lay_out(const RsaPublicKey& key, const HashAlgorithm& hash, Bytes digest,
                 PssOptions options, MutableBytes encoded);
  // The caller fills it, and then calls these two in order.
  MutableBytes salt() const { return salt_; }
  Status hash_salt(Pace pace) const;
  Status mask(Pace pace) const;

 private:
  MutableBytes salted() const { return {salt_.data() + salt_.size(), hash_->digest_size}; }

  const HashAlgorithm* hash_ = nullptr;
  const HashAlgorithm* mask_hash_ = nullptr;
  MutableBytes block_, salt_;
  Route route_;
  std::uint8_t leading_bits_ = 0;
};

}  // namespace detail

// The same as operations (see task.hpp). Only the constructor uses `digest`.
class RsaPkcs1Signing : public detail::RsaPrivateOperation {
 public:
  RsaPkcs1Signing(const RsaPrivateKey& key, const HashAlgorithm& hash, Bytes digest, Random& random,
                  MutableBytes signature);
};

class RsaPssSigning : public detail::RsaPrivateOperation {
 public:
  RsaPssSigning(const RsaPrivateKey& key, const HashAlgorithm& hash, Bytes digest, Random& random,
                MutableBytes signature, PssOptions options = {});

 private:
  static Status encode(RsaPrivateOperation& operation, detail::Pace pace);

  detail::PssEncoding encoding_;
  MutableBytes undrawn_salt_;
  bool is_salted_ = false;
};

}  // namespace ferrule
