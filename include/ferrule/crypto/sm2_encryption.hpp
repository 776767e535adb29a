// SM2 public-key encryption (GB/T 32918.4), with SM3. Input and output may overlap in any way.
#pragma once

#include "ferrule/crypto/sm2.hpp"

namespace ferrule {

enum class Sm2Format : std::uint8_t {
  raw,  // C1 as an uncompressed point, then the check value C3, then the masked message C2.
  der,  // The SEQUENCE of GB/T 35276-2017, 7.2, which OpenSSL uses.
};

// The room that a ciphertext needs. A raw one fills it; one in DER may be a few bytes shorter.
constexpr std::size_t sm2_max_ciphertext_size(std::size_t plaintext_size, Sm2Format format) {
  return plaintext_size + (format == Sm2Format::raw ? 97 : 116);
}

// sm2_encrypt() as an operation (see task.hpp).
class Sm2Encryption : public detail::Operation<Sm2Encryption> {
 public:
  Sm2Encryption(const Sm2PublicKey& key, Sm2Format format, Bytes plaintext, Random& random,
                MutableBytes ciphertext);

  // Of the ciphertext, after success.
  std::size_t size() const { return size_; }

 private:
  friend detail::Operation<Sm2Encryption>;
  auto& work() { return job_; }
  Status conclude(detail::Pace pace);
  Result<bool> write_ciphertext();

  Sm2Format format_;
  bool has_new_nonce_ = false;
  Bytes plaintext_;
  Random& random_;
  MutableBytes output_;
  std::size_t size_ = 0;
  std::array<std::uint8_t, 2 * Sm2Curve::private_key_size> c1_{};
  Secret<Sm2Curve::private_key_size> nonce_;
  Secret<2 * Sm2Curve::private_key_size> shared_point_;
  job::Sm2Encrypt job_;
};

// sm2_decrypt() as an operation. The constructor validates C1.
class Sm2Decryption : public detail::Operation<Sm2Decryption> {
 public:
  Sm2Decryption(const Sm2PrivateKey& key, Sm2Format format, Bytes ciphertext,
                MutableBytes plaintext);

  // Of the plaintext, after success.
  std::size_t size() const { return masked_.size(); }

 private:
  friend detail::Operation<Sm2Decryption>;
  Status take_ciphertext(Sm2Format format, Bytes ciphertext);
  auto& work() { return job_; }
  Status finish();

  Bytes check_value_, masked_;
  MutableBytes output_;
  Sm2PublicKey c1_;
  Secret<2 * Sm2Curve::private_key_size> shared_point_;
  job::Sm2Decrypt job_;
};

// Returns the length written at the start of `ciphertext`, which must have the room that
// sm2_max_ciphertext_size() gives. The plaintext is not empty.
Result<std::size_t> sm2_encrypt(const Sm2PublicKey& key, Sm2Format format, Bytes plaintext,
                                Random& random, MutableBytes ciphertext);

// Returns the length written at the start of `plaintext`; the ciphertext's length is always room
// enough. Nothing is written until C3 has been checked.
Result<std::size_t> sm2_decrypt(const Sm2PrivateKey& key, Sm2Format format, Bytes ciphertext,
                                MutableBytes plaintext);

}  // namespace ferrule
