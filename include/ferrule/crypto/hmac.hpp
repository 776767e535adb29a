// HMAC (RFC 2104) over any hash.
#pragma once

#include "ferrule/crypto/hash.hpp"

namespace ferrule {

// RFC 2104, section 5: a truncated tag keeps at least 80 bits.
inline constexpr std::size_t min_hmac_tag_size = 10;

// Writes `algorithm.digest_size` bytes at the start of `tag`.
Status hmac(const HashAlgorithm& algorithm, Bytes key, Bytes message, MutableBytes tag,
            Route route = {});
Status hmac(const HashAlgorithm& algorithm, const DeviceKey& key, Bytes message, MutableBytes tag);

// Compares in constant time with a whole or truncated tag. Take the tag's length from your
// protocol, not from the message.
Status hmac_verify(const HashAlgorithm& algorithm, Bytes key, Bytes message, Bytes tag,
                   Route route = {});

// A running HMAC. It can be copied, and after finish() or verify() takes a new message.
class FERRULE_CONFIGURED Hmac {
 public:
  Hmac(const HashAlgorithm& algorithm, Bytes key, Route route = {},
       std::size_t size_hint = Hash::unknown_size);

  // An error is kept for finish() or verify().
  void update(Bytes data);
  Status finish(MutableBytes tag);
  Status verify(Bytes tag);

 private:
  void start();

  Hash inner_;
  Route route_;
  Status key_status_;
  bool started_ = false;
  Secret<max_hash_block_size> key_block_;
};

}  // namespace ferrule
