// AES key wrap (SP 800-38F): KW (RFC 3394) and, with padding, KWP (RFC 5649).
//
// Each call returns how many bytes it wrote. Buffers have any alignment; the output starts where
// the input does, or is clear of it. A failed engine zeroes it, and so does an input that was
// altered, which is Status::decryption_failed whatever was wrong. Other errors leave it alone.
#pragma once

#include "ferrule/crypto/block_key.hpp"

namespace ferrule {

constexpr std::size_t wrapped_key_size(std::size_t secret_size) {
  return (secret_size + 7) / 8 * 8 + 8;
}

// `secret` has 16 bytes or more, in multiples of 8.
Result<std::size_t> key_wrap(const AesKey& key, Bytes secret, MutableBytes wrapped);
// `secret` has room for the input less 8 bytes.
Result<std::size_t> key_unwrap(const AesKey& key, Bytes wrapped, MutableBytes secret);

// `secret` has any length but zero.
Result<std::size_t> key_wrap_padded(const AesKey& key, Bytes secret, MutableBytes wrapped);
// `secret` has room for the input less 8 bytes, though the result may be shorter.
Result<std::size_t> key_unwrap_padded(const AesKey& key, Bytes wrapped, MutableBytes secret);

}  // namespace ferrule
