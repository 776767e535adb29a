// The pieces of RSA's schemes. Known answers need them, to supply their own salts and seeds.
#pragma once

#include "crypto/random_bytes.hpp"
#include "ferrule/crypto/rsa_encryption.hpp"

namespace ferrule::detail {

Status hash_parts(const HashAlgorithm& hash, Route route, std::span<const Bytes> parts,
                  MutableBytes digest);

// data ^= MGF1(seed) (RFC 8017, B.2.1).
Status mask_with_mgf1(const HashAlgorithm& hash, Route route, Bytes seed, MutableBytes data);

// `encoded` is as long as the modulus, and the key is set.
Status encode_pss(const RsaPublicKey& key, const HashAlgorithm& hash, Bytes digest,
                  job::RandomBytes random, PssOptions options, MutableBytes encoded);

Status encrypt_oaep(const RsaPublicKey& key, const HashAlgorithm& hash, Bytes message,
                    job::RandomBytes random, MutableBytes ciphertext, OaepOptions options);
Status encrypt_pkcs1(const RsaPublicKey& key, Bytes message, job::RandomBytes random,
                     MutableBytes ciphertext);

// PKCS #1 v1.5 with bad padding reported as decryption_failed, for interfaces that demand it. That
// answer is itself the oracle of Bleichenbacher's attack.
Result<std::size_t> decrypt_pkcs1_or_fail(const RsaPrivateKey& key, Bytes ciphertext,
                                          Random& random, MutableBytes message);

// The private operation on a number as long as the modulus, with no padding.
class RawRsaOperation : public RsaPrivateOperation {
 public:
  RawRsaOperation(const RsaPrivateKey& key, Bytes number, Random& random);
  using RsaPrivateOperation::result;
};

}  // namespace ferrule::detail
