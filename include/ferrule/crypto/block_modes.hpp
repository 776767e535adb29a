// ECB, CBC and CTR (SP 800-38A). They give no integrity: prefer an AEAD.
//
// Buffers have any alignment. The output is at least as long as the input, and is either the same
// buffer or clear of it. A failed engine zeroes it; other errors leave it alone.
#pragma once

#include "ferrule/crypto/block_key.hpp"

namespace ferrule {

template <class Cipher>
Status ecb_encrypt(const BlockKey<Cipher>& key, Bytes input, MutableBytes output);
template <class Cipher>
Status ecb_decrypt(const BlockKey<Cipher>& key, Bytes input, MutableBytes output);

// Whole blocks, without padding. On success `iv` becomes the one that continues the message.
template <class Cipher>
Status cbc_encrypt(const BlockKey<Cipher>& key, MutableFixedBytes<Cipher::block_size> iv,
                   Bytes input, MutableBytes output);
template <class Cipher>
Status cbc_decrypt(const BlockKey<Cipher>& key, MutableFixedBytes<Cipher::block_size> iv,
                   Bytes input, MutableBytes output);

// A key stream that encrypts or decrypts a message in pieces of any length. The whole counter block
// counts, big-endian. The key must outlive the stream.
template <class Cipher>
class CtrStream {
 public:
  CtrStream(const BlockKey<Cipher>& key, FixedBytes<Cipher::block_size> counter);
  CtrStream(const BlockKey<Cipher>&&, FixedBytes<Cipher::block_size>) = delete;
  // A copy would repeat the key stream.
  CtrStream(const CtrStream&) = delete;
  CtrStream& operator=(const CtrStream&) = delete;

  // An engine's failure sticks: every later call returns it.
  Status crypt(Bytes input, MutableBytes output);

 private:
  Status apply(Bytes input, MutableBytes output);
  Status apply_blocks(Bytes input, MutableBytes output);
  bool has_room_for(std::size_t size) const;

  const BlockKey<Cipher>& key_;
  std::array<std::uint8_t, Cipher::block_size> counter_{};
  Secret<Cipher::block_size> key_stream_;
  std::uint8_t unused_ = 0;  // Bytes left at the end of `key_stream_`.
  bool wrapped_ = false;
  Status status_ = Status::ok;
};

// A whole message in one call.
template <class Cipher>
Status ctr_crypt(const BlockKey<Cipher>& key, FixedBytes<Cipher::block_size> counter, Bytes input,
                 MutableBytes output) {
  return CtrStream<Cipher>{key, counter}.crypt(input, output);
}

}  // namespace ferrule
