// RSA encryption (RFC 8017, section 7). A ciphertext is exactly as long as the modulus. Input and
// output may overlap, and a failure writes nothing. Decryption takes `random` for blinding.
#pragma once

#include "ferrule/crypto/rsa_private_key.hpp"

namespace ferrule {

struct OaepOptions {
  Bytes label{};
  const HashAlgorithm* mask_hash = nullptr;  // MGF1's hash, if it is not the label's.
};

// The message is shorter than the modulus by at least 2 * hash.digest_size + 2 bytes.
Status rsa_oaep_encrypt(const RsaPublicKey& key, const HashAlgorithm& hash, Bytes message,
                        Random& random, MutableBytes ciphertext, OaepOptions options = {});

// Returns the message's length. Every fault in the padding is decryption_failed, and takes the same
// time.
Result<std::size_t> rsa_oaep_decrypt(const RsaPrivateKey& key, const HashAlgorithm& hash,
                                     Bytes ciphertext, Random& random, MutableBytes message,
                                     OaepOptions options = {});

namespace legacy {

// PKCS #1 v1.5. The message is shorter than the modulus by at least 11 bytes.
Status rsa_pkcs1_encrypt(const ferrule::RsaPublicKey& key, Bytes message, Random& random,
                         MutableBytes ciphertext);

// Bad padding is NOT an error, since reporting it would let an attacker decrypt. It gives a message
// that looks random, derived from the key and the ciphertext (implicit rejection, of
// draft-irtf-cfrg-rsa-guidance), so authenticate what you get. `message` needs room for the longest
// one. Not for a device's key.
Result<std::size_t> rsa_pkcs1_decrypt(const ferrule::RsaPrivateKey& key, Bytes ciphertext,
                                      Random& random, MutableBytes message);

}  // namespace legacy
}  // namespace ferrule
