#include "ferrule/crypto/chacha20_poly1305.hpp"

#include "crypto/aead_sizes.hpp"

namespace ferrule {

Status ChaCha20Key::set(Bytes secret, Route route) {
  if (secret.size() == chacha20_key_size) {
    hold(secret, route);
  } else {
    drop(Status::wrong_key_size);
  }
  return status();
}

Status chacha20_poly1305_seal(const ChaCha20Key& key, Bytes nonce, Bytes associated_data,
                              Bytes plaintext, MutableBytes ciphertext, MutableBytes tag) {
  return run_aead<job::ChaCha20Poly1305<job::Sealing>>(
      key, job::Sealing{nonce, associated_data, plaintext, ciphertext, tag});
}

Status chacha20_poly1305_open(const ChaCha20Key& key, Bytes nonce, Bytes associated_data,
                              Bytes ciphertext, Bytes tag, MutableBytes plaintext) {
  return run_aead<job::ChaCha20Poly1305<job::Opening>>(
      key, job::Opening{nonce, associated_data, ciphertext, plaintext, tag});
}

}  // namespace ferrule
