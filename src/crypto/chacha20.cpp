#include "ferrule/crypto/chacha20.hpp"

#include "crypto/output.hpp"
#include "ferrule/job/stream_jobs.hpp"
#include "job/pieces.hpp"

namespace ferrule {

ChaCha20Stream::ChaCha20Stream(const ChaCha20Key& key, Bytes nonce, std::uint32_t counter)
    : counter_{counter}, key_{key} {
  if (nonce.size() == nonce_.size()) {
    copy_bytes(nonce, nonce_);
  } else {
    status_ = Status::wrong_nonce_size;
  }
}

Status ChaCha20Stream::crypt(Bytes input, MutableBytes output) {
  FERRULE_TRY(status_);
  FERRULE_TRY(key_.status());
  FERRULE_TRY(fit_output(input, output));
  const std::uint64_t blocks_left = (std::uint64_t{1} << 32) - counter_;
  if (input.size() > blocks_left * key_stream_.size() + unused_) return Status::counter_exhausted;

  bool has_written = unused_ != 0;
  status_ = job::crypt_piece(key_stream_, unused_, input, output, [&](Bytes from, MutableBytes to) {
    const auto counter = static_cast<std::uint32_t>(counter_);
    job::ChaCha20 blocks{key_.route(), key_.job_key(), nonce_, counter, from, to};
    FERRULE_TRY(job::complete(blocks));
    counter_ += from.size() / key_stream_.size();
    has_written = true;
    return Status::ok;
  });
  if (is_engine_failure(status_) || (status_ != Status::ok && has_written)) wipe(output);
  return status_;
}

}  // namespace ferrule
