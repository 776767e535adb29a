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

// The same as operations (see task.hpp). Only the constructor uses `digest` and `random`.
class RsaPkcs1Signing : public detail::RsaPrivateOperation {
 public:
  RsaPkcs1Signing(const RsaPrivateKey& key, const HashAlgorithm& hash, Bytes digest, Random& random,
                  MutableBytes signature);
};

class RsaPssSigning : public detail::RsaPrivateOperation {
 public:
  RsaPssSigning(const RsaPrivateKey& key, const HashAlgorithm& hash, Bytes digest, Random& random,
                MutableBytes signature, PssOptions options = {});
};

}  // namespace ferrule
