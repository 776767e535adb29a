#include "ferrule/crypto/chacha20_poly1305.hpp"

#include "crypto/aead.hpp"

namespace ferrule {
namespace {

// RFC 8439, 2.8.
Status check_chacha_sizes(Bytes nonce, Bytes input, Bytes tag) {
  constexpr std::uint64_t max_input_size = (std::uint64_t{1} << 38) - 64;
  if (nonce.size() != chacha20_poly1305_nonce_size) return Status::wrong_nonce_size;
  if (tag.size() != chacha20_poly1305_tag_size) return Status::wrong_tag_size;
  const std::uint64_t input_size = input.size();
  return input_size > max_input_size ? Status::counter_exhausted : Status::ok;
}

}  // namespace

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
  FERRULE_TRY(key.status());
  FERRULE_TRY(check_chacha_sizes(nonce, plaintext, tag));
  job::Sealing message{nonce, associated_data, plaintext, ciphertext, tag};
  job::ChaCha20Poly1305<job::Sealing> seal{key.route(), key.job_key(), message};
  return complete_sealing(seal);
}

Status chacha20_poly1305_open(const ChaCha20Key& key, Bytes nonce, Bytes associated_data,
                              Bytes ciphertext, Bytes tag, MutableBytes plaintext) {
  FERRULE_TRY(key.status());
  FERRULE_TRY(check_chacha_sizes(nonce, ciphertext, tag));
  job::Opening message{nonce, associated_data, ciphertext, plaintext, tag};
  job::ChaCha20Poly1305<job::Opening> open{key.route(), key.job_key(), message};
  return complete_opening(open);
}

}  // namespace ferrule
