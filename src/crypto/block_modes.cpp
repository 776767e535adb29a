// ECB and CBC.
#include "ferrule/crypto/block_modes.hpp"

#include "crypto/output.hpp"
#include "job/each_block_cipher.hpp"

namespace ferrule {
namespace {

using job::Direction;

template <class Cipher>
Status check_blocks(const BlockKey<Cipher>& key, Bytes input, MutableBytes& output) {
  FERRULE_TRY(key.status());
  if (input.size() % Cipher::block_size != 0) return Status::partial_block;
  return fit_output(input, output);
}

template <Direction Way, class Cipher>
Status ecb(const BlockKey<Cipher>& key, Bytes input, MutableBytes output) {
  FERRULE_TRY(check_blocks(key, input, output));
  job::Ecb<Cipher, Way> blocks{key.route(), key.job_key(), input, output};
  return input.empty() ? Status::ok : complete_into(blocks, output);
}

template <Direction Way, class Cipher>
Status cbc(const BlockKey<Cipher>& key, MutableFixedBytes<Cipher::block_size> iv, Bytes input,
           MutableBytes output) {
  FERRULE_TRY(check_blocks(key, input, output));
  if (overlap(iv, output) || overlap(iv, input)) return Status::buffers_overlap;
  if (input.empty()) return Status::ok;

  // The chain goes on from the last ciphertext block, which decrypting in place overwrites.
  std::array<std::uint8_t, Cipher::block_size> last_input{};
  if (Way == Direction::decrypt) copy_bytes(input.last(Cipher::block_size), last_input);
  job::Cbc<Cipher, Way> blocks{key.route(), key.job_key(), iv, input, output};
  FERRULE_TRY(complete_into(blocks, output));
  copy_bytes(Way == Direction::encrypt ? output.last(Cipher::block_size) : last_input, iv);
  return Status::ok;
}

}  // namespace

template <class Cipher>
Status ecb_encrypt(const BlockKey<Cipher>& key, Bytes input, MutableBytes output) {
  return ecb<Direction::encrypt>(key, input, output);
}

template <class Cipher>
Status ecb_decrypt(const BlockKey<Cipher>& key, Bytes input, MutableBytes output) {
  return ecb<Direction::decrypt>(key, input, output);
}

template <class Cipher>
Status cbc_encrypt(const BlockKey<Cipher>& key, MutableFixedBytes<Cipher::block_size> iv,
                   Bytes input, MutableBytes output) {
  return cbc<Direction::encrypt>(key, iv, input, output);
}

template <class Cipher>
Status cbc_decrypt(const BlockKey<Cipher>& key, MutableFixedBytes<Cipher::block_size> iv,
                   Bytes input, MutableBytes output) {
  return cbc<Direction::decrypt>(key, iv, input, output);
}

#define FERRULE_BLOCK_MODES(Cipher)                                                           \
  template Status ecb_encrypt(const BlockKey<Cipher>&, Bytes, MutableBytes);                  \
  template Status ecb_decrypt(const BlockKey<Cipher>&, Bytes, MutableBytes);                  \
  template Status cbc_encrypt(const BlockKey<Cipher>&, MutableFixedBytes<Cipher::block_size>, \
                              Bytes, MutableBytes);                                           \
  template Status cbc_decrypt(const BlockKey<Cipher>&, MutableFixedBytes<Cipher::block_size>, \
                              Bytes, MutableBytes);
FERRULE_FOR_EACH_BLOCK_CIPHER(FERRULE_BLOCK_MODES)

}  // namespace ferrule
