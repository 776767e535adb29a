// GCM (SP 800-38D), with AES or SM4.
//
// Never use a nonce twice with one key. Twelve bytes is the usual length, and the one that hardware
// takes whole; any but zero works. A tag has 12 to 16 bytes, or 4 or 8 under the limits of the
// standard's appendix C: take its length from your protocol, not from the message.
//
// Buffers have any alignment. The output is at least as long as the input, and is either the same
// buffer or clear of it. A wrong tag or a failed engine zeroes it; other errors leave it alone.
#pragma once

#include "ferrule/crypto/block_key.hpp"
#include "ferrule/crypto/sealing.hpp"

namespace ferrule {

inline constexpr std::size_t gcm_nonce_size = 12;
inline constexpr std::size_t gcm_tag_size = 16;

template <class Cipher>
Status gcm_seal(const BlockKey<Cipher>& key, Bytes nonce, Bytes associated_data, Bytes plaintext,
                MutableBytes ciphertext, MutableBytes tag);

// Status::tag_mismatch if anything was altered.
template <class Cipher>
Status gcm_open(const BlockKey<Cipher>& key, Bytes nonce, Bytes associated_data, Bytes ciphertext,
                Bytes tag, MutableBytes plaintext);

// Seals one message in pieces; sealing.hpp has the calls.
template <class Cipher>
class GcmSealing : public detail::SealingStream<BlockKey<Cipher>, job::Gcm<Cipher, job::Sealing>> {
 public:
  GcmSealing(const BlockKey<Cipher>& key, Bytes nonce) : GcmSealing::SealingStream{key, nonce} {}
  GcmSealing(const BlockKey<Cipher>&&, Bytes) = delete;
};

}  // namespace ferrule
