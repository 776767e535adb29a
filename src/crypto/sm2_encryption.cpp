#include "ferrule/crypto/sm2_encryption.hpp"

#include "crypto/sm2_ciphertext.hpp"
#include "crypto/sm2_hashing.hpp"

namespace ferrule {
namespace {

Status check_sm2_encryption(const Sm2PublicKey& key, Sm2Format format, Bytes plaintext,
                            Bytes ciphertext) {
  // So that a ciphertext's length fits in 32 bits, and in the four bytes allowed for it in DER.
  constexpr std::size_t longest = UINT32_MAX - sm2_max_ciphertext_size(0, Sm2Format::der);
  FERRULE_TRY(key.status());
  if (plaintext.empty()) return Status::wrong_input_size;
  if (plaintext.size() > longest) return Status::input_too_long;
  const bool fits = ciphertext.size() >= sm2_max_ciphertext_size(plaintext.size(), format);
  return fits ? Status::ok : Status::output_too_small;
}

}  // namespace

Sm2Encryption::Sm2Encryption(const Sm2PublicKey& key, Sm2Format format, Bytes plaintext,
                             Random& random, MutableBytes ciphertext)
    : format_{format},
      plaintext_{plaintext},
      random_{random},
      output_{ciphertext},
      job_{key.route(), nonce_, key.job_point(), c1_, shared_point_} {
  const Status checks = check_sm2_encryption(key, format, plaintext, ciphertext);
  begin(checks == Status::ok ? detail::pick_scalar(Sm2Curve::parameters, random, nonce_) : checks);
}

// A nonce whose mask is zero is replaced, and the job runs again (GB/T 32918.4, 6.1, step A5).
Status Sm2Encryption::conclude(detail::Pace pace) {
  for (;; has_new_nonce_ = true) {
    if (has_new_nonce_) FERRULE_TRY(pace.run(job_));
    const Result<bool> written = write_ciphertext();
    FERRULE_TRY(written.status());
    if (written.value()) return Status::ok;
    FERRULE_TRY(detail::pick_scalar(Sm2Curve::parameters, random_, nonce_));
  }
}

// False if the mask is zero.
Result<bool> Sm2Encryption::write_ciphertext() {
  const std::size_t header = detail::sm2_header_size(format_, c1_, plaintext_.size());
  const MutableBytes c2 = output_.subspan(header, plaintext_.size());
  std::array<std::uint8_t, sm2_digest_size> c3{};
  const Result<bool> masked =
      detail::Sm2Hashing{job_.route}.encrypt(shared_point_, plaintext_, c2, c3);
  nonce_.clear();
  shared_point_.clear();
  if (!masked || !masked.value()) return masked;
  detail::write_sm2_header(format_, c1_, c3, c2.size(), output_.first(header));
  size_ = header + c2.size();
  return true;
}

Sm2Decryption::Sm2Decryption(const Sm2PrivateKey& key, Sm2Format format, Bytes ciphertext,
                             MutableBytes plaintext)
    : output_{plaintext}, job_{key.route(), key.job_key(), c1_.job_point(), shared_point_} {
  begin(key.status() == Status::ok ? take_ciphertext(format, ciphertext) : key.status());
}

Status Sm2Decryption::take_ciphertext(Sm2Format format, Bytes ciphertext) {
  detail::Sm2Ciphertext parts;
  FERRULE_TRY(detail::read_sm2_ciphertext(format, ciphertext, parts));
  if (output_.size() < parts.c2.size()) return Status::output_too_small;
  check_value_ = parts.c3;
  masked_ = parts.c2;
  return c1_.set(parts.c1, job_.route);
}

Status Sm2Decryption::finish() {
  const Status status = detail::Sm2Hashing{job_.route}.decrypt(shared_point_, masked_, check_value_,
                                                               output_.first(masked_.size()));
  shared_point_.clear();
  return status;
}

Result<std::size_t> sm2_encrypt(const Sm2PublicKey& key, Sm2Format format, Bytes plaintext,
                                Random& random, MutableBytes ciphertext) {
  Sm2Encryption encryption{key, format, plaintext, random, ciphertext};
  FERRULE_TRY(encryption.wait());
  return encryption.size();
}

Result<std::size_t> sm2_decrypt(const Sm2PrivateKey& key, Sm2Format format, Bytes ciphertext,
                                MutableBytes plaintext) {
  Sm2Decryption decryption{key, format, ciphertext, plaintext};
  FERRULE_TRY(decryption.wait());
  return decryption.size();
}

}  // namespace ferrule
