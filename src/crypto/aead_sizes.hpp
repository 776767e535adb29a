// The lengths that each AEAD takes, whether a message comes whole or in pieces.
#pragma once

#include "crypto/aead.hpp"
#include "ferrule/crypto/ascon.hpp"
#include "ferrule/crypto/ccm.hpp"
#include "ferrule/crypto/chacha20_poly1305.hpp"
#include "ferrule/job/mode_jobs.hpp"

namespace ferrule {

template <class Job>
struct AeadSizes;

// SP 800-38D, 5.2.1.
template <class Cipher, class Message>
struct AeadSizes<job::Gcm<Cipher, Message>> {
  static constexpr bool are_declared = false;
  static bool takes_nonce(std::size_t size) { return size != 0; }
  static bool takes_tag(std::size_t size) {
    return size == 4 || size == 8 || (size >= 12 && size <= 16);
  }
  static std::uint64_t max_input(std::size_t /*nonce_size*/) {
    return (std::uint64_t{1} << 36) - 32;
  }
};

// SP 800-38C, A.1. CTR jobs count in 32 bits, which is the limit with the shortest nonces.
template <class Cipher, class Message>
struct AeadSizes<job::Ccm<Cipher, Message>> {
  static constexpr bool are_declared = true;
  static bool takes_nonce(std::size_t size) {
    return size >= min_ccm_nonce_size && size <= max_ccm_nonce_size;
  }
  static bool takes_tag(std::size_t size) { return size >= 4 && size <= 16 && size % 2 == 0; }
  static std::uint64_t max_input(std::size_t nonce_size) {
    if (nonce_size < 11) return (std::uint64_t{1} << 36) - 16;
    return 0xffffffffU >> 8 * (nonce_size - 11);
  }
};

// RFC 8439, 2.8.
template <class Message>
struct AeadSizes<job::ChaCha20Poly1305<Message>> {
  static constexpr bool are_declared = false;
  static bool takes_nonce(std::size_t size) { return size == chacha20_poly1305_nonce_size; }
  static bool takes_tag(std::size_t size) { return size == chacha20_poly1305_tag_size; }
  static std::uint64_t max_input(std::size_t /*nonce_size*/) {
    return (std::uint64_t{1} << 38) - 64;
  }
};

// SP 800-232 limits all the data under one key; no single message may pass that either.
template <class Message>
struct AeadSizes<job::AsconAead128<Message>> {
  static constexpr bool are_declared = false;
  static bool takes_nonce(std::size_t size) { return size == ascon_nonce_size; }
  static bool takes_tag(std::size_t size) {
    return size >= min_ascon_tag_size && size <= ascon_tag_size;
  }
  static std::uint64_t max_input(std::size_t /*nonce_size*/) { return std::uint64_t{1} << 54; }
};

template <class Job>
Status check_aead_sizes(std::size_t nonce, std::uint64_t input, std::size_t tag) {
  using Sizes = AeadSizes<Job>;
  if (!Sizes::takes_nonce(nonce)) return Status::wrong_nonce_size;
  if (!Sizes::takes_tag(tag)) return Status::wrong_tag_size;
  if (input <= Sizes::max_input(nonce)) return Status::ok;
  return Sizes::are_declared ? Status::input_too_long : Status::counter_exhausted;
}

// Checks a whole message, and runs it as a `Job`.
template <class Job, class Key, class Message>
Status run_aead(const Key& key, Message&& message) {
  FERRULE_TRY(key.status());
  FERRULE_TRY(
      check_aead_sizes<Job>(message.nonce.size(), message.input.size(), message.tag.size()));
  Job whole{key.route(), key.job_key(), message};
  if constexpr (std::is_same_v<Message, job::Sealing>) {
    return complete_sealing(whole);
  } else {
    return complete_opening(whole);
  }
}

}  // namespace ferrule
