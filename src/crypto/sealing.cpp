#include "ferrule/crypto/sealing.hpp"

#include "crypto/aead_sizes.hpp"
#include "job/each_block_cipher.hpp"

namespace ferrule::detail {
namespace {

// Its length in bits must fit in 64 (SP 800-38D, 5.2.1.1).
constexpr std::uint64_t max_associated_data = (std::uint64_t{1} << 61) - 1;

Status spend(std::uint64_t& left, std::size_t size, Status otherwise) {
  if (size > left) return otherwise;
  left -= size;
  return Status::ok;
}

template <class Whole>
constexpr Status too_much(Status undeclared) {
  return AeadSizes<Whole>::are_declared ? Status::length_not_as_declared : undeclared;
}

}  // namespace

template <class Key, class Whole>
SealingStream<Key, Whole>::SealingStream(const Key& key, Bytes nonce,
                                         const job::MessageSizes& declared)
    : left_{declared}, key_{key} {
  if (!AeadSizes<Whole>::are_declared) {
    left_ = {max_associated_data, AeadSizes<Whole>::max_input(nonce.size()), 16};
  }
  (void)run(check_aead_sizes<Whole>(nonce.size(), left_.text, left_.tag), {nonce, {}, {}, {}, {}});
}

template <class Key, class Whole>
Status SealingStream<Key, Whole>::add_associated_data(Bytes data) {
  const Status checks = has_text_ ? Status::wrong_state
                                  : spend(left_.associated_data, data.size(),
                                          too_much<Whole>(Status::input_too_long));
  return run(checks, {{}, data, {}, {}, {}});
}

template <class Key, class Whole>
Status SealingStream<Key, Whole>::update(Bytes input, MutableBytes output) {
  has_text_ = true;
  Status checks = spend(left_.text, input.size(), too_much<Whole>(Status::counter_exhausted));
  if (AeadSizes<Whole>::are_declared && left_.associated_data != 0) {
    checks = Status::length_not_as_declared;
  }
  if (checks == Status::ok) checks = fit_output(input, output);
  return run(checks, {{}, {}, input, output, {}});
}

template <class Key, class Whole>
Status SealingStream<Key, Whole>::finish(MutableBytes tag) {
  Status checks = AeadSizes<Whole>::takes_tag(tag.size()) ? Status::ok : Status::wrong_tag_size;
  const bool is_as_declared =
      left_.associated_data == 0 && left_.text == 0 && left_.tag == tag.size();
  if (checks == Status::ok && !is_as_declared) checks = too_much<Whole>(Status::ok);
  FERRULE_TRY(run(checks, {{}, {}, {}, {}, tag}));
  state_.clear();
  status_ = Status::wrong_state;
  return Status::ok;
}

template <class Key, class Whole>
Status SealingStream<Key, Whole>::run(Status checks, const job::Sealing& piece) {
  if (status_ == Status::ok) status_ = key_.status() == Status::ok ? checks : key_.status();
  FERRULE_TRY(status_);
  job::SealingStep<Whole> step{key_.route(), key_.job_key(), state_, piece, left_};
  return status_ = complete_into(step, piece.tag.empty() ? piece.output : piece.tag);
}

#define FERRULE_SEALING_STREAMS(Cipher)                                           \
  template class SealingStream<BlockKey<Cipher>, job::Gcm<Cipher, job::Sealing>>; \
  template class SealingStream<BlockKey<Cipher>, job::Ccm<Cipher, job::Sealing>>;
FERRULE_FOR_EACH_AEAD_CIPHER(FERRULE_SEALING_STREAMS)
template class SealingStream<ChaCha20Key, job::ChaCha20Poly1305<job::Sealing>>;
template class SealingStream<AsconKey, job::AsconAead128<job::Sealing>>;

}  // namespace ferrule::detail
