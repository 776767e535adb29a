// Opening a long message in place, under a work budget. These are operations (see task.hpp), with
// the sizes and verdicts of gcm_open(), ccm_open() and chacha20_poly1305_open().
//
// Only the constructor uses the nonce and the associated data. Let nothing read the text before the
// result is Status::ok. A wrong tag, a failed engine or cancelling zeroes it.
#pragma once

#include "ferrule/crypto/block_key.hpp"
#include "ferrule/crypto/chacha20_poly1305.hpp"
#include "ferrule/job/opening_jobs.hpp"

namespace ferrule {
namespace detail {

template <class Key, class Whole>
class OpeningInPlace {
 public:
  OpeningInPlace(const Key& key, Bytes nonce, Bytes associated_data, MutableBytes text, Bytes tag);
  OpeningInPlace(const Key&&, Bytes, Bytes, MutableBytes, Bytes) = delete;
  ~OpeningInPlace() {
    if (status_ == Status::pending) wipe(text_);
  }

  // Like the one-call functions, these wait for a peripheral that the route insists on.
  Status poll(WorkBudget& budget);
  Status poll() { return wait(); }
  Status wait() {
    WorkBudget unlimited;
    return poll(unlimited);
  }

 private:
  Status start(Bytes nonce, Bytes associated_data);
  Status advance(WorkBudget& budget);
  Status pass_over_text(job::OpeningStage stage, WorkBudget& budget);
  Status run(job::OpeningStage stage, job::Opening& piece);

  typename job::OpeningStep<Whole>::State state_;
  const Key& key_;
  MutableBytes text_;
  Bytes tag_;
  std::size_t passed_ = 0;
  Status status_;
  bool is_authentic_ = false;
};

}  // namespace detail

// With AES.
template <class Cipher>
using GcmOpening = detail::OpeningInPlace<BlockKey<Cipher>, job::Gcm<Cipher, job::Opening>>;
template <class Cipher>
using CcmOpening = detail::OpeningInPlace<BlockKey<Cipher>, job::Ccm<Cipher, job::Opening>>;

using ChaCha20Poly1305Opening =
    detail::OpeningInPlace<ChaCha20Key, job::ChaCha20Poly1305<job::Opening>>;

}  // namespace ferrule
