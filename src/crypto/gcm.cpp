#include "ferrule/crypto/gcm.hpp"

#include "crypto/aead.hpp"

namespace ferrule {
namespace {

// SP 800-38D, 5.2.1.
Status check_sizes(Bytes nonce, Bytes input, Bytes tag) {
  constexpr std::uint64_t max_input_size = (std::uint64_t{1} << 36) - 32;
  if (nonce.empty()) return Status::wrong_nonce_size;
  const std::size_t size = tag.size();
  if (size != 4 && size != 8 && (size < 12 || size > gcm_tag_size)) return Status::wrong_tag_size;
  const std::uint64_t input_size = input.size();
  return input_size > max_input_size ? Status::counter_exhausted : Status::ok;
}

}  // namespace

template <class Cipher>
Status gcm_seal(const BlockKey<Cipher>& key, Bytes nonce, Bytes associated_data, Bytes plaintext,
                MutableBytes ciphertext, MutableBytes tag) {
  FERRULE_TRY(key.status());
  FERRULE_TRY(check_sizes(nonce, plaintext, tag));
  job::Sealing message{nonce, associated_data, plaintext, ciphertext, tag};
  job::Gcm<Cipher, job::Sealing> seal{key.route(), key.job_key(), message};
  return complete_sealing(seal);
}

template <class Cipher>
Status gcm_open(const BlockKey<Cipher>& key, Bytes nonce, Bytes associated_data, Bytes ciphertext,
                Bytes tag, MutableBytes plaintext) {
  FERRULE_TRY(key.status());
  FERRULE_TRY(check_sizes(nonce, ciphertext, tag));
  job::Opening message{nonce, associated_data, ciphertext, plaintext, tag};
  job::Gcm<Cipher, job::Opening> open{key.route(), key.job_key(), message};
  return complete_opening(open);
}

template Status gcm_seal(const AesKey&, Bytes, Bytes, Bytes, MutableBytes, MutableBytes);
template Status gcm_open(const AesKey&, Bytes, Bytes, Bytes, Bytes, MutableBytes);

}  // namespace ferrule
