// Keys of block ciphers.
#pragma once

#include "ferrule/crypto/key.hpp"
#include "ferrule/job/cipher_jobs.hpp"

namespace ferrule {

// Serves every mode, in both directions. A constructor's error is kept in status().
template <class Cipher>
class BlockKey : public detail::KeyHolder<Cipher::max_key_size, job::CipherKey> {
 public:
  constexpr BlockKey() = default;
  explicit BlockKey(Bytes secret, Route route = {}) { (void)set(secret, route); }
  explicit BlockKey(const DeviceKey& device) { (void)set(device); }

  // A failure leaves the object without a key, so that the old one is not used by mistake.
  Status set(Bytes secret, Route route = {}) {
    schedule_.clear();
    if (const Status refusal = check(secret); refusal != Status::ok) {
      this->drop(refusal);
      return refusal;
    }
    this->hold(secret, route);
    // Expanding later, on first use, would race when threads share the key.
    job::ExpandKey<Cipher> expand{route, this->job_key().secret, schedule_};
    if (job::run(expand) == job::Outcome::done) this->mutable_job_key().schedule = schedule_.data();
    return Status::ok;
  }

  Status set(const DeviceKey& device) {
    schedule_.clear();
    return this->hold(device);
  }

  void clear() {
    schedule_.clear();
    this->drop(Status::key_not_set);
  }

 private:
  static Status check(Bytes secret) {
    if (!Cipher::takes_key_size(secret.size())) return Status::wrong_key_size;
    if constexpr (requires { Cipher::is_degenerate(secret); }) {
      if (Cipher::is_degenerate(secret)) return Status::key_is_degenerate;
    }
    return Status::ok;
  }

  Secret<Cipher::schedule_words, std::uint32_t> schedule_;
};

// AES (FIPS 197) with 16, 24 or 32 bytes of key.
using AesKey = BlockKey<Aes>;

}  // namespace ferrule
