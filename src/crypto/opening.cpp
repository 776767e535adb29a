#include "ferrule/crypto/opening.hpp"

#include "crypto/aead_sizes.hpp"

namespace ferrule::detail {
namespace {

using job::OpeningStage;

// In software, with the longest key.
constexpr std::uint32_t cycles_a_byte(JobKind kind, OpeningStage stage) {
  if (kind == JobKind::aes_ccm) return 290;
  if (kind == JobKind::aes_gcm) return stage == OpeningStage::decrypt ? 92 : 42;
  return stage == OpeningStage::decrypt ? 17 : 4;
}

// As much of `left` bytes as the budget pays for, or else about half a step's worth.
std::size_t piece_size(std::size_t left, std::uint32_t cost, const WorkBudget& budget) {
  if (!budget.is_limited()) return left;
  const std::uint32_t cycles = std::max(budget.left(), WorkBudget::step_cycles / 2);
  return std::min<std::size_t>(left, cycles / cost / 64 * 64);
}

}  // namespace

template <class Key, class Whole>
OpeningInPlace<Key, Whole>::OpeningInPlace(const Key& key, Bytes nonce, Bytes associated_data,
                                           MutableBytes text, Bytes tag)
    : key_{key}, text_{text}, tag_{tag}, status_{start(nonce, associated_data)} {
  if (is_engine_failure(status_)) wipe(text_);
}

template <class Key, class Whole>
Status OpeningInPlace<Key, Whole>::start(Bytes nonce, Bytes associated_data) {
  FERRULE_TRY(key_.status());
  FERRULE_TRY(check_aead_sizes<Whole>(nonce.size(), text_.size(), tag_.size()));
  job::Opening message{nonce, associated_data, text_, text_, tag_};
  FERRULE_TRY(fit_aead_output(message));
  FERRULE_TRY(run(OpeningStage::start, message));
  return Status::pending;
}

template <class Key, class Whole>
Status OpeningInPlace<Key, Whole>::poll(WorkBudget& budget) {
  if (status_ != Status::pending || budget.is_spent()) return status_;
  status_ = advance(budget);
  if (status_ == Status::pending) return status_;
  state_.clear();
  if (status_ != Status::ok) wipe(text_);
  return status_;
}

template <class Key, class Whole>
Status OpeningInPlace<Key, Whole>::advance(WorkBudget& budget) {
  FERRULE_TRY(key_.status());
  if (!is_authentic_) {
    FERRULE_TRY(pass_over_text(OpeningStage::authenticate, budget));
    job::Opening message{{}, {}, text_, {}, tag_};
    FERRULE_TRY(run(OpeningStage::check, message));
    if (!message.authentic) return Status::tag_mismatch;
    is_authentic_ = true;
    passed_ = Whole::kind == JobKind::aes_ccm ? text_.size() : 0;
  }
  return pass_over_text(OpeningStage::decrypt, budget);
}

template <class Key, class Whole>
Status OpeningInPlace<Key, Whole>::pass_over_text(OpeningStage stage, WorkBudget& budget) {
  const std::uint32_t cost = cycles_a_byte(Whole::kind, stage);
  while (passed_ != text_.size()) {
    if (budget.is_spent()) return Status::pending;
    const MutableBytes text =
        text_.subspan(passed_, piece_size(text_.size() - passed_, cost, budget));
    job::Opening piece{{}, {}, text, text, {}};
    FERRULE_TRY(run(stage, piece));
    passed_ += text.size();
    budget.spend(static_cast<std::uint32_t>(text.size()) * cost);
  }
  return Status::ok;
}

template <class Key, class Whole>
Status OpeningInPlace<Key, Whole>::run(OpeningStage stage, job::Opening& piece) {
  job::OpeningStep<Whole> step{key_.route(), key_.job_key(), state_, stage, piece};
  return job::complete(step);
}

template class OpeningInPlace<AesKey, job::Gcm<Aes, job::Opening>>;
template class OpeningInPlace<AesKey, job::Ccm<Aes, job::Opening>>;
template class OpeningInPlace<ChaCha20Key, job::ChaCha20Poly1305<job::Opening>>;

}  // namespace ferrule::detail
