// The ChaCha20 stream cipher (RFC 8439, 2.3 and 2.4).
#pragma once

#include "ferrule/base/secret.hpp"

// XORs `count` blocks of key stream, at least one, and advances the counter in state[12], which
// wraps. Input and output have any alignment, and are one buffer or do not overlap.
extern "C" void ferrule_chacha20_xor_blocks(std::uint32_t state[16], const std::uint8_t* input,
                                            std::uint8_t* output, std::size_t count);

namespace ferrule::kernel {

class ChaCha20 {
 public:
  static constexpr std::size_t key_size = 32, nonce_size = 12, block_size = 64;

  ChaCha20(FixedBytes<key_size> key, FixedBytes<nonce_size> nonce, std::uint32_t counter);
  ChaCha20(const ChaCha20&) = delete;
  ChaCha20& operator=(const ChaCha20&) = delete;
  ~ChaCha20() { wipe(state_, sizeof state_); }

  // Each call starts on a new block. The caller keeps the counter from wrapping.
  void apply(Bytes input, MutableBytes output);

  // One block of bare key stream.
  void next_block(MutableFixedBytes<block_size> stream);

 private:
  std::uint32_t state_[16];
};

}  // namespace ferrule::kernel
