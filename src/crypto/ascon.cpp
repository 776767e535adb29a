#include "ferrule/crypto/ascon.hpp"

#include "crypto/aead_sizes.hpp"

namespace ferrule {

Status AsconKey::set(Bytes secret, Route route) {
  if (secret.size() != ascon_key_size) return drop(Status::wrong_key_size), status();
  hold(secret, route);
  return status();
}

Status ascon_aead128_seal(const AsconKey& key, Bytes nonce, Bytes associated_data, Bytes plaintext,
                          MutableBytes ciphertext, MutableBytes tag) {
  return run_aead<job::AsconAead128<job::Sealing>>(
      key, job::Sealing{nonce, associated_data, plaintext, ciphertext, tag});
}

Status ascon_aead128_open(const AsconKey& key, Bytes nonce, Bytes associated_data, Bytes ciphertext,
                          Bytes tag, MutableBytes plaintext) {
  return run_aead<job::AsconAead128<job::Opening>>(
      key, job::Opening{nonce, associated_data, ciphertext, plaintext, tag});
}

}  // namespace ferrule
