// Poly1305 alone (RFC 8439, 2.5). A key serves ONE message: two tags under one key let anyone forge
// more.
#pragma once

#include "ferrule/job/stream_jobs.hpp"

namespace ferrule {

inline constexpr std::size_t poly1305_key_size = 32;
inline constexpr std::size_t poly1305_tag_size = 16;

// The tag of a message in pieces. After finish() or verify() every call is Status::wrong_state.
class Poly1305 {
 public:
  // The key need not outlive this object.
  explicit Poly1305(Bytes key, Route route = {});

  // An error is kept for finish() or verify().
  void update(Bytes data) { (void)run({}, data, {}); }
  // The tag has exactly 16 bytes.
  Status finish(MutableBytes tag);
  // Compares in constant time: Status::tag_mismatch if they differ.
  Status verify(Bytes tag);

 private:
  Status run(Bytes key, Bytes input, MutableBytes tag);

  job::Poly1305Step::State state_;
  Route route_;
  Status status_ = Status::ok;
};

// A whole message in one call.
Status poly1305(Bytes key, Bytes message, MutableBytes tag, Route route = {});
Status poly1305_verify(Bytes key, Bytes message, Bytes tag, Route route = {});

}  // namespace ferrule
