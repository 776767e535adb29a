#include "ferrule/crypto/gcm.hpp"

#include "crypto/aead_sizes.hpp"
#include "ferrule/crypto/sm4.hpp"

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

template Status gcm_seal(const AesKey&, Bytes, Bytes, Bytes, MutableBytes, MutableBytes);
template Status gcm_open(const AesKey&, Bytes, Bytes, Bytes, Bytes, MutableBytes);
template Status gcm_seal(const Sm4Key&, Bytes, Bytes, Bytes, MutableBytes, MutableBytes);
template Status gcm_open(const Sm4Key&, Bytes, Bytes, Bytes, Bytes, MutableBytes);

}  // namespace ferrule
