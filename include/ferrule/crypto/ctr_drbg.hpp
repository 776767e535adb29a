// CTR_DRBG with AES (SP 800-90A, 10.2.1): the deterministic mechanism alone. Applications want
// Random, which seeds one of these and keeps it seeded.
#pragma once

#include "ferrule/crypto/block_key.hpp"

namespace ferrule {

class CtrDrbg {
 public:
  static constexpr std::size_t max_request_size = 65536;  // SP 800-90A, table 3.

  // Without the function, `entropy` is exactly seed_size() bytes of full entropy, there is no
  // nonce, and no other input is longer than seed_size().
  enum class DerivationFunction : bool { off, on };

  // `key_size` is 16, 24 or 32 bytes, and is the security strength.
  explicit CtrDrbg(std::size_t key_size, DerivationFunction derivation = DerivationFunction::on,
                   Route route = {})
      : key_size_{key_size}, route_{route}, derivation_{derivation} {}
  // A copy would repeat the original's output.
  CtrDrbg(const CtrDrbg&) = delete;
  CtrDrbg& operator=(const CtrDrbg&) = delete;

  // `entropy` holds at least the security strength.
  Status instantiate(Bytes entropy, Bytes nonce, Bytes personalization = {});
  Status reseed(Bytes entropy, Bytes additional_input = {});

  // If an engine fails, the output and the state are wiped: instantiate again.
  Status generate(MutableBytes output, Bytes additional_input = {});

  bool is_instantiated() const { return requests_left_ >= 0; }
  std::size_t seed_size() const { return key_size_ + Aes::block_size; }

 private:
  using Seed = Secret<Aes::max_key_size + Aes::block_size>;
  using Inputs = std::array<Bytes, 3>;

  Status check_seed(const Inputs& inputs) const;
  Status check_lengths(const Inputs& inputs) const;
  Status mix_in(const Inputs& inputs);
  Status condense(AesKey& cipher, const Inputs& inputs, Seed& seed) const;
  Status update(const AesKey& cipher, const Seed& provided);
  Status next_blocks(const AesKey& cipher, MutableBytes output);
  Status fill(MutableBytes output, Bytes additional_input);
  Status forget_on_failure(Status status);

  std::size_t key_size_;
  Route route_;
  std::int32_t requests_left_ = -1;
  DerivationFunction derivation_;
  Seed state_;  // The key, then V.
};

}  // namespace ferrule
