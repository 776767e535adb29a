#include "ferrule/crypto/gcm.hpp"

#include "crypto/aead_sizes.hpp"
#include "job/each_block_cipher.hpp"

namespace ferrule {

template <class Cipher>
Status gcm_seal(const BlockKey<Cipher>& key, Bytes nonce, Bytes associated_data, Bytes plaintext,
                MutableBytes ciphertext, MutableBytes tag) {
  return run_aead<job::Gcm<Cipher, job::Sealing>>(
      key, job::Sealing{nonce, associated_data, plaintext, ciphertext, tag});
}

template <class Cipher>
Status gcm_open(const BlockKey<Cipher>& key, Bytes nonce, Bytes associated_data, Bytes ciphertext,
                Bytes tag, MutableBytes plaintext) {
  return run_aead<job::Gcm<Cipher, job::Opening>>(
      key, job::Opening{nonce, associated_data, ciphertext, plaintext, tag});
}

#define FERRULE_GCM(Cipher)                                                            \
  template Status gcm_seal(const BlockKey<Cipher>&, Bytes, Bytes, Bytes, MutableBytes, \
                           MutableBytes);                                              \
  template Status gcm_open(const BlockKey<Cipher>&, Bytes, Bytes, Bytes, Bytes, MutableBytes);
FERRULE_FOR_EACH_AEAD_CIPHER(FERRULE_GCM)

}  // namespace ferrule
