#include "ferrule/crypto/ccm.hpp"

#include "crypto/aead_sizes.hpp"
#include "ferrule/crypto/sm4.hpp"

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

template Status ccm_seal(const AesKey&, Bytes, Bytes, Bytes, MutableBytes, MutableBytes);
template Status ccm_open(const AesKey&, Bytes, Bytes, Bytes, Bytes, MutableBytes);
template Status ccm_seal(const Sm4Key&, Bytes, Bytes, Bytes, MutableBytes, MutableBytes);
template Status ccm_open(const Sm4Key&, Bytes, Bytes, Bytes, Bytes, MutableBytes);

}  // namespace ferrule
