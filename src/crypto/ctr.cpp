// CTR over the whole counter block, on jobs that count in 32 bits. The counter is public.
#include <algorithm>

#include "crypto/output.hpp"
#include "ferrule/crypto/block_modes.hpp"
#include "job/each_block_cipher.hpp"

namespace ferrule {
namespace {

// Returns whether the counter wrapped.
bool count_up(MutableBytes counter, std::size_t blocks) {
  for (std::size_t i = counter.size(); i-- > 0 && blocks != 0; blocks >>= 8) {
    blocks += counter[i];
    counter[i] = static_cast<std::uint8_t>(blocks);
  }
  return blocks != 0;
}

}  // namespace

template <class Cipher>
CtrStream<Cipher>::CtrStream(const BlockKey<Cipher>& key, FixedBytes<Cipher::block_size> counter)
    : key_{key} {
  std::memcpy(counter_.data(), counter.data(), counter_.size());
}

template <class Cipher>
Status CtrStream<Cipher>::crypt(Bytes input, MutableBytes output) {
  FERRULE_TRY(status_);
  FERRULE_TRY(key_.status());
  FERRULE_TRY(fit_output(input, output));
  if (!has_room_for(input.size())) return Status::counter_exhausted;

  const auto counter_before = counter_;
  const Status status = apply(input, output);
  if (status != Status::ok && (is_engine_failure(status) || counter_ != counter_before)) {
    wipe(output);
    status_ = status;
  }
  return status;
}

template <class Cipher>
bool CtrStream<Cipher>::has_room_for(std::size_t size) const {
  if (size <= unused_) return true;
  auto last = counter_;
  return !wrapped_ && !count_up(last, (size - unused_ - 1) / Cipher::block_size);
}

// The jobs go first, so that if no engine takes them nothing has been written.
template <class Cipher>
Status CtrStream<Cipher>::apply(Bytes input, MutableBytes output) {
  const std::size_t head = std::min<std::size_t>(unused_, input.size());
  const std::size_t tail = (input.size() - head) % Cipher::block_size;
  const std::size_t body = input.size() - head - tail;
  FERRULE_TRY(apply_blocks(input.subspan(head, body), output.subspan(head, body)));
  Secret<Cipher::block_size> fresh;
  if (tail != 0) FERRULE_TRY(apply_blocks(fresh, fresh));

  xor_bytes(input.first(head), Bytes{key_stream_}.last(unused_), output);
  unused_ = static_cast<std::uint8_t>(unused_ - head);
  if (tail != 0) {
    xor_bytes(input.last(tail), fresh, output.last(tail));
    key_stream_ = fresh;
    unused_ = static_cast<std::uint8_t>(Cipher::block_size - tail);
  }
  return Status::ok;
}

template <class Cipher>
Status CtrStream<Cipher>::apply_blocks(Bytes input, MutableBytes output) {
  while (!input.empty()) {
    const std::uint32_t after_first = ~load_be32(&counter_[Cipher::block_size - 4]);
    const std::size_t blocks =
        std::min<std::size_t>(input.size() / Cipher::block_size - 1, after_first) + 1;
    const std::size_t size = blocks * Cipher::block_size;
    job::Ctr<Cipher> part{key_.route(), key_.job_key(), counter_, input.first(size),
                          output.first(size)};
    FERRULE_TRY(job::complete(part));
    wrapped_ = count_up(counter_, blocks);
    input = input.subspan(size);
    output = output.subspan(size);
  }
  return Status::ok;
}

#define FERRULE_CTR(Cipher) template class CtrStream<Cipher>;
FERRULE_FOR_EACH_BLOCK_CIPHER(FERRULE_CTR)

}  // namespace ferrule
