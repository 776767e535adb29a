// The Poly1305 one-time authenticator (RFC 8439, 2.5), on little-endian 32-bit limbs.
#pragma once

#include "ferrule/base/secret.hpp"

// For each of `count` 16-byte blocks, at least one and at any alignment:
//   sum = (sum + block + 2^128) * r  modulo 2^130 - 5.
// `r` is clamped. The sum is reduced only so far that sum[4] is at most 4; on entry that limb may
// also be -1.
extern "C" void ferrule_poly1305_blocks(std::uint32_t sum_then_r[9], const std::uint8_t* blocks,
                                        std::size_t count);

namespace ferrule::kernel {

class Poly1305 {
 public:
  static constexpr std::size_t key_size = 32, block_size = 16, tag_size = 16;

  // What becomes of a last block that is not whole.
  enum class Tail : std::uint8_t {
    ends_message,  // RFC 8439, 2.5. Nothing more may be absorbed.
    zero_padded,   // RFC 8439, 2.8.
  };

  explicit Poly1305(FixedBytes<key_size> key);
  Poly1305(const Poly1305&) = delete;
  Poly1305& operator=(const Poly1305&) = delete;
  ~Poly1305() { wipe(words_, sizeof words_); }

  void absorb(Bytes input, Tail tail);
  void finish(MutableFixedBytes<tag_size> tag) const;

 private:
  static constexpr std::size_t r_at = 5, s_at = 9;
  std::uint32_t words_[13];  // The sum, r and s.
};

}  // namespace ferrule::kernel
