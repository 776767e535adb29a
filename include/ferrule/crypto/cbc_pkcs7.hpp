// CBC with the padding of PKCS #7 (RFC 5652, 6.3), for any block cipher. It gives no integrity, and
// whoever learns whether a ciphertext of their choice decrypts can read messages: check a MAC
// first, or prefer an AEAD. Every bad padding is Status::decryption_failed, in the same time.
//
// Each call returns how many bytes it wrote. Buffers have any alignment; the output starts where
// the input does, or is clear of it. Bad padding or a failed engine zeroes it; refused arguments
// leave it alone.
#pragma once

#include "ferrule/crypto/block_key.hpp"

namespace ferrule {

template <class Cipher>
constexpr std::size_t cbc_pkcs7_size(std::size_t plaintext_size) {
  return (plaintext_size / Cipher::block_size + 1) * Cipher::block_size;
}

// `output` has room for cbc_pkcs7_size().
template <class Cipher>
Result<std::size_t> cbc_pkcs7_encrypt(const BlockKey<Cipher>& key,
                                      FixedBytes<Cipher::block_size> iv, Bytes input,
                                      MutableBytes output);

// `output` is at least as long as the input, so that its size says nothing of the padding.
template <class Cipher>
Result<std::size_t> cbc_pkcs7_decrypt(const BlockKey<Cipher>& key,
                                      FixedBytes<Cipher::block_size> iv, Bytes input,
                                      MutableBytes output);

// One message in pieces of any size. The key must outlive the stream. A call that is refused for
// its buffers can be made again; any other error sticks.
template <class Cipher, job::Direction Way>
class CbcPkcs7Stream {
 public:
  CbcPkcs7Stream(const BlockKey<Cipher>& key, FixedBytes<Cipher::block_size> iv);
  CbcPkcs7Stream(const BlockKey<Cipher>&&, FixedBytes<Cipher::block_size>) = delete;

  // Writes whole blocks: at most the input's length, rounded up to a block.
  Result<std::size_t> update(Bytes input, MutableBytes output);
  // `output` has room for a block. Every later call is Status::wrong_state. If decryption fails
  // here, discard what update() wrote.
  Result<std::size_t> finish(MutableBytes output);

 private:
  Status crypt(Bytes input, MutableBytes output);

  const BlockKey<Cipher>& key_;
  std::array<std::uint8_t, Cipher::block_size> iv_{};
  Secret<Cipher::block_size> held_;
  std::size_t held_size_ = 0;
  Status status_ = Status::ok;
};

template <class Cipher>
using CbcPkcs7Encryption = CbcPkcs7Stream<Cipher, job::Direction::encrypt>;
template <class Cipher>
using CbcPkcs7Decryption = CbcPkcs7Stream<Cipher, job::Direction::decrypt>;

}  // namespace ferrule
