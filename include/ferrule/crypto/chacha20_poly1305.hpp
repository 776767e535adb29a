// ChaCha20-Poly1305 (RFC 8439). Never use a nonce twice with one key.
//
// Buffers have any alignment. The output is at least as long as the input, and is either the same
// buffer or clear of it. A wrong tag or a failed engine zeroes it; other errors leave it alone.
#pragma once

#include "ferrule/crypto/key.hpp"
#include "ferrule/crypto/sealing.hpp"

namespace ferrule {

inline constexpr std::size_t chacha20_key_size = 32;
inline constexpr std::size_t chacha20_poly1305_nonce_size = 12;
inline constexpr std::size_t chacha20_poly1305_tag_size = 16;

// A constructor's error is kept in status().
class ChaCha20Key : public detail::KeyHolder<chacha20_key_size> {
 public:
  constexpr ChaCha20Key() = default;
  explicit ChaCha20Key(Bytes secret, Route route = {}) { (void)set(secret, route); }
  explicit ChaCha20Key(const DeviceKey& device) { (void)set(device); }

  // A failure leaves the object without a key, so that the old one is not used by mistake.
  Status set(Bytes secret, Route route = {});
  Status set(const DeviceKey& device) { return hold(device); }
  void clear() { drop(Status::key_not_set); }
};

Status chacha20_poly1305_seal(const ChaCha20Key& key, Bytes nonce, Bytes associated_data,
                              Bytes plaintext, MutableBytes ciphertext, MutableBytes tag);

// Status::tag_mismatch if anything was altered.
Status chacha20_poly1305_open(const ChaCha20Key& key, Bytes nonce, Bytes associated_data,
                              Bytes ciphertext, Bytes tag, MutableBytes plaintext);

// Seals one message in pieces; sealing.hpp has the calls.
class ChaCha20Poly1305Sealing
    : public detail::SealingStream<ChaCha20Key, job::ChaCha20Poly1305<job::Sealing>> {
 public:
  ChaCha20Poly1305Sealing(const ChaCha20Key& key, Bytes nonce) : SealingStream{key, nonce} {}
  ChaCha20Poly1305Sealing(const ChaCha20Key&&, Bytes) = delete;
};

}  // namespace ferrule
