// ARC4, for old protocols only (RFC 7465 says why). Never use a key for two streams.
//
// NOT CONSTANT-TIME: the cipher indexes its state by secrets, which a cache can reveal.
#pragma once

#include "ferrule/job/stream_jobs.hpp"

namespace ferrule::legacy {

// A key stream that encrypts or decrypts a message in pieces of any length.
class Arc4Stream {
 public:
  // 1 to 256 bytes, which need not outlive the stream. An error is kept in status().
  explicit Arc4Stream(Bytes key, Route route = {});

  // The output is at least as long as the input, and is either the same buffer or clear of it. An
  // engine's failure zeroes it, and sticks.
  Status crypt(Bytes input, MutableBytes output);

  Status status() const { return status_; }

 private:
  Status run(Bytes key, Bytes input, MutableBytes output);

  job::Arc4Step::State state_;
  Route route_;
  Status status_ = Status::wrong_key_size;
};

}  // namespace ferrule::legacy
