#include "ferrule/crypto/ccm.hpp"

#include "crypto/aead_sizes.hpp"
#include "job/each_block_cipher.hpp"

namespace ferrule {

template <class Cipher>
Status ccm_seal(const BlockKey<Cipher>& key, Bytes nonce, Bytes associated_data, Bytes plaintext,
                MutableBytes ciphertext, MutableBytes tag) {
  return run_aead<job::Ccm<Cipher, job::Sealing>>(
      key, job::Sealing{nonce, associated_data, plaintext, ciphertext, tag});
}

template <class Cipher>
Status ccm_open(const BlockKey<Cipher>& key, Bytes nonce, Bytes associated_data, Bytes ciphertext,
                Bytes tag, MutableBytes plaintext) {
  return run_aead<job::Ccm<Cipher, job::Opening>>(
      key, job::Opening{nonce, associated_data, ciphertext, plaintext, tag});
}

#define FERRULE_CCM(Cipher)                                                            \
  template Status ccm_seal(const BlockKey<Cipher>&, Bytes, Bytes, Bytes, MutableBytes, \
                           MutableBytes);                                              \
  template Status ccm_open(const BlockKey<Cipher>&, Bytes, Bytes, Bytes, Bytes, MutableBytes);
FERRULE_FOR_EACH_AEAD_CIPHER(FERRULE_CCM)

}  // namespace ferrule
