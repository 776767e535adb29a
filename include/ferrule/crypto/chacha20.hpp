// ChaCha20 alone (RFC 8439, 2.4). It gives no integrity: prefer ChaCha20-Poly1305. Never use a
// nonce twice with one key.
//
// Buffers have any alignment. The output is at least as long as the input, and is either the same
// buffer or clear of it. A failed engine zeroes it; other errors leave it alone.
#pragma once

#include "ferrule/crypto/chacha20_poly1305.hpp"

namespace ferrule {

inline constexpr std::size_t chacha20_nonce_size = 12;

// A key stream that encrypts or decrypts a message in pieces of any length. `counter` numbers its
// first 64-byte block. The key must outlive the stream.
class ChaCha20Stream {
 public:
  ChaCha20Stream(const ChaCha20Key& key, Bytes nonce, std::uint32_t counter = 0);
  ChaCha20Stream(const ChaCha20Key&&, Bytes, std::uint32_t = 0) = delete;
  // A copy would repeat the key stream.
  ChaCha20Stream(const ChaCha20Stream&) = delete;
  ChaCha20Stream& operator=(const ChaCha20Stream&) = delete;

  // A wrong nonce size and an engine's failure stick: every later call returns them.
  Status crypt(Bytes input, MutableBytes output);

 private:
  std::uint64_t counter_;
  const ChaCha20Key& key_;
  std::array<std::uint8_t, chacha20_nonce_size> nonce_{};
  Secret<64> key_stream_;
  std::size_t unused_ = 0;  // Bytes left at the end of `key_stream_`.
  Status status_ = Status::ok;
};

// A whole message in one call.
inline Status chacha20_crypt(const ChaCha20Key& key, Bytes nonce, std::uint32_t counter,
                             Bytes input, MutableBytes output) {
  return ChaCha20Stream{key, nonce, counter}.crypt(input, output);
}

}  // namespace ferrule
