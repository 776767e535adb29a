#include "ferrule/crypto/cbc_pkcs7.hpp"

#include "base/block_unpadding.hpp"
#include "base/constant_time.hpp"
#include "crypto/resized_output.hpp"
#include "ferrule/crypto/block_modes.hpp"
#include "job/each_block_cipher.hpp"

namespace ferrule {
namespace {

using job::Direction;

template <Direction Way, class Cipher>
Result<std::size_t> crypt_whole(const BlockKey<Cipher>& key, FixedBytes<Cipher::block_size> iv,
                                Bytes input, std::size_t room, MutableBytes output) {
  FERRULE_TRY(fit_resized_output(input, room, output));
  CbcPkcs7Stream<Cipher, Way> stream{key, iv};
  const Result<std::size_t> body = stream.update(input, output);
  const Result<std::size_t> last = body ? stream.finish(output.subspan(body.value())) : body;
  if (last) return body.value() + last.value();
  const bool has_written = body.value() != 0 || is_engine_failure(last.status());
  if (has_written || last.status() == Status::decryption_failed) wipe(output);
  return last;
}

}  // namespace

template <class Cipher>
Result<std::size_t> cbc_pkcs7_encrypt(const BlockKey<Cipher>& key,
                                      FixedBytes<Cipher::block_size> iv, Bytes input,
                                      MutableBytes output) {
  FERRULE_TRY(key.status());
  return crypt_whole<Direction::encrypt>(key, iv, input, cbc_pkcs7_size<Cipher>(input.size()),
                                         output);
}

template <class Cipher>
Result<std::size_t> cbc_pkcs7_decrypt(const BlockKey<Cipher>& key,
                                      FixedBytes<Cipher::block_size> iv, Bytes input,
                                      MutableBytes output) {
  FERRULE_TRY(key.status());
  if (input.empty() || input.size() % Cipher::block_size != 0) return Status::partial_block;
  return crypt_whole<Direction::decrypt>(key, iv, input, input.size(), output);
}

template <class Cipher, Direction Way>
CbcPkcs7Stream<Cipher, Way>::CbcPkcs7Stream(const BlockKey<Cipher>& key,
                                            FixedBytes<Cipher::block_size> iv)
    : key_{key} {
  std::memcpy(iv_.data(), iv.data(), iv_.size());
}

template <class Cipher, Direction Way>
Result<std::size_t> CbcPkcs7Stream<Cipher, Way>::update(Bytes input, MutableBytes output) {
  FERRULE_TRY(status_);
  FERRULE_TRY(status_ = key_.status());
  if (input.empty()) return std::size_t{0};
  // Any block of ciphertext may be the last, so decryption holds one back.
  const std::size_t ready = held_size_ + input.size() - (Way == Direction::decrypt ? 1 : 0);
  FERRULE_TRY(fit_resized_output(input, ready - ready % Cipher::block_size, output));
  if (output.empty()) {
    copy_bytes(input, MutableBytes{held_}.subspan(held_size_));
    held_size_ += input.size();
    return std::size_t{0};
  }

  // In place the output runs ahead of the input, so the input's end is saved first.
  const Secret<Cipher::block_size> head = held_;
  const std::size_t head_size = held_size_;
  Bytes blocks = input.first(output.size() - head_size);
  held_size_ = input.size() - blocks.size();
  copy_bytes(input.last(held_size_), held_);
  if (head_size != 0) {
    copy_bytes(blocks, output.subspan(head_size));
    copy_bytes(head.first(head_size), output);
    blocks = output;
  }
  if (crypt(blocks, output) == Status::ok) return output.size();
  if (head_size != 0) wipe(output);
  return status_;
}

template <class Cipher, Direction Way>
Result<std::size_t> CbcPkcs7Stream<Cipher, Way>::finish(MutableBytes output) {
  FERRULE_TRY(status_);
  FERRULE_TRY(fit_output(Cipher::block_size, output));
  const std::size_t missing = Cipher::block_size - held_size_;
  if (Way == Direction::decrypt && missing != 0) return status_ = Status::partial_block;
  std::memset(held_.data() + held_size_, static_cast<int>(missing), missing);
  FERRULE_TRY(crypt(held_, output));
  held_.clear();
  status_ = Status::wrong_state;
  if (Way == Direction::encrypt) return output.size();
  // The verdict and the length are the call's result; which byte was wrong is not.
  const std::uint32_t size =
      ct::declassify(ct::ferrule_pkcs7_unpad(output.data(), Cipher::block_size));
  if (size == ct::bad_padding) return Status::decryption_failed;
  return std::size_t{size};
}

template <class Cipher, Direction Way>
Status CbcPkcs7Stream<Cipher, Way>::crypt(Bytes input, MutableBytes output) {
  if constexpr (Way == Direction::encrypt) {
    return status_ = cbc_encrypt(key_, iv_, input, output);
  } else {
    return status_ = cbc_decrypt(key_, iv_, input, output);
  }
}

#define FERRULE_CBC_PKCS7(Cipher)                                                    \
  template class CbcPkcs7Stream<Cipher, Direction::encrypt>;                         \
  template class CbcPkcs7Stream<Cipher, Direction::decrypt>;                         \
  template Result<std::size_t> cbc_pkcs7_encrypt(                                    \
      const BlockKey<Cipher>&, FixedBytes<Cipher::block_size>, Bytes, MutableBytes); \
  template Result<std::size_t> cbc_pkcs7_decrypt(                                    \
      const BlockKey<Cipher>&, FixedBytes<Cipher::block_size>, Bytes, MutableBytes);
FERRULE_FOR_EACH_BLOCK_CIPHER(FERRULE_CBC_PKCS7)

}  // namespace ferrule
