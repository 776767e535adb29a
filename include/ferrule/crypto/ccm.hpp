// CCM (SP 800-38C), with AES or SM4.
//
// Never use a nonce twice with one key. It has 7 to 13 bytes, and the message's length must fit in
// the rest of 15: under 64 KiB with 13, under 16 MiB with 12. A tag has 4, 6, 8 (CCM-8), 10, 12, 14
// or 16 bytes: take its length from your protocol, not from the message.
//
// Buffers have any alignment. The output is at least as long as the input, and is either the same
// buffer or clear of it. A wrong tag or a failed engine zeroes it; other errors leave it alone.
#pragma once

#include "ferrule/crypto/block_key.hpp"
#include "ferrule/crypto/sealing.hpp"
#include "ferrule/job/mode_jobs.hpp"

namespace ferrule {

inline constexpr std::size_t min_ccm_nonce_size = 7, max_ccm_nonce_size = 13;
inline constexpr std::size_t ccm_tag_size = 16, ccm8_tag_size = 8;

template <class Cipher>
Status ccm_seal(const BlockKey<Cipher>& key, Bytes nonce, Bytes associated_data, Bytes plaintext,
                MutableBytes ciphertext, MutableBytes tag);

// Status::tag_mismatch if anything was altered. The tag covers the plaintext, so `plaintext` is
// worked in before the verdict: let nothing read it until this returns.
template <class Cipher>
Status ccm_open(const BlockKey<Cipher>& key, Bytes nonce, Bytes associated_data, Bytes ciphertext,
                Bytes tag, MutableBytes plaintext);

// CCM needs every length at the start. Any other length is Status::length_not_as_declared.
struct CcmSizes {
  std::uint64_t associated_data = 0;
  std::uint64_t plaintext = 0;
  std::size_t tag = ccm_tag_size;
};

// Seals one message in pieces; sealing.hpp has the calls.
template <class Cipher>
class CcmSealing : public detail::SealingStream<BlockKey<Cipher>, job::Ccm<Cipher, job::Sealing>> {
 public:
  CcmSealing(const BlockKey<Cipher>& key, Bytes nonce, const CcmSizes& sizes)
      : CcmSealing::SealingStream{key, nonce, {sizes.associated_data, sizes.plaintext, sizes.tag}} {
  }
  CcmSealing(const BlockKey<Cipher>&&, Bytes, const CcmSizes&) = delete;
};

}  // namespace ferrule
