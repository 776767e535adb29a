// What the AEADs share for a message in pieces of any size. Opening needs the whole message, so
// that no plaintext is released before its tag is checked; opening.hpp does that under a budget.
#pragma once

#include "ferrule/job/stream_jobs.hpp"

namespace ferrule::detail {

// Seals one message. The key outlives it. An error is kept, so that no tag is made for a message
// with a piece missing.
template <class Key, class Whole>
class SealingStream {
 public:
  // Status::wrong_state after the first update().
  Status add_associated_data(Bytes data);
  // Writes as many bytes as it reads.
  Status update(Bytes input, MutableBytes output);
  // Fills `tag`. Every later call is Status::wrong_state.
  Status finish(MutableBytes tag);

  Status status() const { return status_; }

 protected:
  SealingStream(const Key& key, Bytes nonce, const job::MessageSizes& declared = {});
  ~SealingStream() = default;

 private:
  Status run(Status checks, const job::Sealing& piece);

  typename job::SealingStep<Whole>::State state_;
  job::MessageSizes left_;
  const Key& key_;
  Status status_ = Status::ok;
  bool has_text_ = false;
};

}  // namespace ferrule::detail
