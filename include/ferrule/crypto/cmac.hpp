// CMAC (SP 800-38B) over any block cipher.
//
// A tag has from 4 bytes to a block, and under 8 only within the limits of the standard's appendix
// A. Take its length from your protocol, not from the message.
#pragma once

#include "ferrule/crypto/block_key.hpp"
#include "ferrule/job/stream_jobs.hpp"

namespace ferrule {

inline constexpr std::size_t min_cmac_tag_size = 4;

// Fills `tag`.
template <class Cipher>
Status cmac(const BlockKey<Cipher>& key, Bytes message, MutableBytes tag);

// Compares in constant time: Status::tag_mismatch if they differ.
template <class Cipher>
Status cmac_verify(const BlockKey<Cipher>& key, Bytes message, Bytes tag);

// A running CMAC. After finish() or verify() it takes a new message, but a wrong tag size loses
// nothing. The key must outlive it.
template <class Cipher>
class Cmac {
 public:
  explicit Cmac(const BlockKey<Cipher>& key) : key_{key} {}
  explicit Cmac(const BlockKey<Cipher>&&) = delete;

  // An error is kept for finish() or verify().
  void update(Bytes data) { run(data, {}); }
  Status finish(MutableBytes tag) { return finish({}, tag); }
  Status verify(Bytes tag) { return verify({}, tag); }

 private:
  friend Status cmac<>(const BlockKey<Cipher>&, Bytes, MutableBytes);
  friend Status cmac_verify<>(const BlockKey<Cipher>&, Bytes, Bytes);

  void run(Bytes input, MutableBytes whole_tag);
  Status finish(Bytes last_input, MutableBytes tag);
  Status verify(Bytes last_input, Bytes tag);

  typename job::CmacStep<Cipher>::State state_;
  const BlockKey<Cipher>& key_;
  Status status_ = Status::ok;
};

template <class Cipher>
Status cmac(const BlockKey<Cipher>& key, Bytes message, MutableBytes tag) {
  return Cmac<Cipher>{key}.finish(message, tag);
}

template <class Cipher>
Status cmac_verify(const BlockKey<Cipher>& key, Bytes message, Bytes tag) {
  return Cmac<Cipher>{key}.verify(message, tag);
}

}  // namespace ferrule
