// The parameter sets of ML-KEM and ML-DSA as data, under the standards' names. Sizes are in bytes.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ferrule {

// FIPS 203, tables 2 and 3.
struct MlKemParameters {
  static constexpr std::size_t seed_size = 64, hash_size = 32, shared_secret_size = 32;

  std::uint8_t k, eta1, du, dv;

  constexpr std::size_t vector_size() const { return std::size_t{384} * k; }
  constexpr std::size_t public_key_size() const { return vector_size() + 32; }
  constexpr std::size_t private_key_size() const { return hash_at() + hash_size + 32; }
  constexpr std::size_t ciphertext_size() const { return 32 * (std::size_t{du} * k + dv); }

  // A key pair is the expanded private key, which holds the public key and its hash.
  constexpr std::size_t public_key_at() const { return vector_size(); }
  constexpr std::size_t hash_at() const { return public_key_at() + public_key_size(); }
  constexpr std::size_t key_pair_size() const { return private_key_size(); }
};

// FIPS 204, tables 1 and 2.
struct MlDsaParameters {
  static constexpr std::size_t seed_size = 32, hash_size = 64;

  std::uint8_t k, l, eta, tau, omega;
  std::uint8_t commitment_hash_size;  // lambda / 4
  std::uint8_t log2_gamma1;
  std::uint8_t high_values;  // (q - 1) / (2 gamma2)

  // The encodings of one polynomial of s1 or s2, of t0, of t1 and of z.
  constexpr std::size_t s_size() const { return eta == 2 ? 96 : 128; }
  static constexpr std::size_t t0_size = 416, t1_size = 320;
  constexpr std::size_t z_size() const { return 32 * (std::size_t{log2_gamma1} + 1); }

  constexpr std::size_t public_key_size() const { return 32 + k * t1_size; }
  constexpr std::size_t private_key_size() const {
    return hash_at() + hash_size + l * s_size() + k * (s_size() + t0_size);
  }
  constexpr std::size_t signature_size() const {
    return commitment_hash_size + l * z_size() + omega + k;
  }

  // A key pair is the expanded private key, which holds the hash, and then the public key.
  constexpr std::size_t public_key_at() const { return private_key_size(); }
  static constexpr std::size_t hash_at() { return 64; }
  constexpr std::size_t key_pair_size() const { return public_key_at() + public_key_size(); }
};

}  // namespace ferrule
