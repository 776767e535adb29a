// Ascon-AEAD128 (SP 800-232). Never use a nonce twice with one key.
//
// Buffers have any alignment. The output is at least as long as the input, and is either the same
// buffer or clear of it. A wrong tag or a failed engine zeroes it; other errors leave it alone.
#pragma once

#include "ferrule/crypto/key.hpp"
#include "ferrule/crypto/sealing.hpp"
#include "ferrule/job/ascon_jobs.hpp"

namespace ferrule {

inline constexpr std::size_t ascon_key_size = 16;
inline constexpr std::size_t ascon_nonce_size = 16;
// A tag may be truncated. Take its length from your protocol, not from the message.
inline constexpr std::size_t ascon_tag_size = 16, min_ascon_tag_size = 4;

// A constructor's error is kept in status().
class AsconKey : public detail::KeyHolder<ascon_key_size> {
 public:
  constexpr AsconKey() = default;
  explicit AsconKey(Bytes secret, Route route = {}) { (void)set(secret, route); }
  explicit AsconKey(const DeviceKey& device) { (void)set(device); }

  // A failure leaves the object without a key, so that the old one is not used by mistake.
  Status set(Bytes secret, Route route = {});
  Status set(const DeviceKey& device) { return hold(device); }
  void clear() { drop(Status::key_not_set); }
};

Status ascon_aead128_seal(const AsconKey& key, Bytes nonce, Bytes associated_data, Bytes plaintext,
                          MutableBytes ciphertext, MutableBytes tag);

// Status::tag_mismatch if anything was altered.
Status ascon_aead128_open(const AsconKey& key, Bytes nonce, Bytes associated_data, Bytes ciphertext,
                          Bytes tag, MutableBytes plaintext);

// Seals one message in pieces; sealing.hpp has the calls.
class AsconAead128Sealing
    : public detail::SealingStream<AsconKey, job::AsconAead128<job::Sealing>> {
 public:
  AsconAead128Sealing(const AsconKey& key, Bytes nonce) : SealingStream{key, nonce} {}
  AsconAead128Sealing(const AsconKey&&, Bytes) = delete;
};

}  // namespace ferrule
