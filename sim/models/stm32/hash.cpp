#include "models/stm32/hash.hpp"

#include <openssl/sha.h>

#include "models/stm32/words.hpp"

namespace ferrule::models::stm32 {
namespace {

constexpr std::uint32_t control = 0x00, data_in = 0x04, start = 0x08, short_digest = 0x0c;
constexpr std::uint32_t interrupts = 0x20, status = 0x24, context = 0xf8, long_digest = 0x310;

constexpr std::uint32_t initialise = 1 << 2, dma = 1 << 3, hmac = 1 << 6, input_held = 1 << 12;
constexpr std::uint32_t control_bits = 0x520f8, algorithm_bits = 0x40080;
constexpr std::uint32_t sha224 = 0x40000, sha256 = 0x40080;
constexpr std::uint32_t calculate = 1 << 8;
constexpr std::uint32_t has_room = 1 << 0, digest_ready = 1 << 1, busy = 1 << 3;

// Places in the context. The queue is the FIFO's 16 words and the one that waits in DIN.
constexpr std::size_t queued_at = 0, blocks_at = 1, chain_at = 13, queue_at = 21;
constexpr std::uint32_t block_words = 16;

template <class Context>
SHA256_CTX resume(const Context& words) {
  SHA256_CTX sha;
  SHA256_Init(&sha);
  std::copy_n(&words[chain_at], 8, sha.h);
  sha.Nl = words[blocks_at] << 9;
  sha.Nh = words[blocks_at] >> 23;
  return sha;
}

template <class Context>
auto queued_bytes(const Context& words) {
  std::array<std::uint32_t, block_words> queue{};
  std::copy_n(&words[queue_at], queue.size(), queue.begin());
  return big_endian_bytes(queue);
}

}  // namespace

bool Hash::holds_secrets() const { return any_set(state_.context) || any_set(state_.digest); }

std::uint32_t Hash::on_read(std::uint32_t offset) {
  const std::uint32_t queued = state_.context[queued_at];
  switch (offset) {
    case control: return state_.control | (queued == 0 ? 0 : input_held | (queued - 1) << 8);
    case start: return state_.last_word_bits;
    case interrupts: return state_.interrupts;
    case status: return read_status();
    default: break;
  }
  if (offset - short_digest < 5 * 4) return read_digest((offset - short_digest) / 4);
  if (offset - long_digest < 8 * 4) return read_digest((offset - long_digest) / 4);
  if (offset - context < context_words_with_hmac * 4) return save_context((offset - context) / 4);
  return violate_offset(offset), 0;
}

void Hash::on_write(std::uint32_t offset, std::uint32_t value) {
  switch (offset) {
    case control: return write_control(value);
    case data_in: return push(swap_data(value, state_.control >> 4 & 3));
    case start: return write_start(value);
    case interrupts: state_.interrupts = value & 3; return;
    case status: return;
    default: break;
  }
  if (offset - context >= context_words_with_hmac * 4) return violate_offset(offset);
  restore_context((offset - context) / 4, value);
}

std::uint32_t Hash::read_status() const {
  if (is_busy()) return busy;
  return (state_.context[queued_at] <= 1 ? has_room : 0) | (state_.finished ? digest_ready : 0);
}

std::uint32_t Hash::read_digest(std::size_t index) {
  if (!is_digest_ready()) return violate("the digest was read before DCIS"), 0;
  return state_.digest[index];
}

std::uint32_t Hash::save_context(std::size_t index) {
  if (is_busy()) return violate("the context was saved while BUSY"), 0;
  if (state_.context[queued_at] > 1) {
    return violate("the context was saved with words in the FIFO; feed 17, then 16 at a time"), 0;
  }
  return index < context_words ? state_.context[index] : 0;
}

void Hash::restore_context(std::size_t index, std::uint32_t value) {
  if (!state_.started || state_.finished || is_busy()) {
    return violate("the context was restored without INIT just before");
  }
  if (index >= context_words) return;
  if (index == queued_at && value > 1) return violate("the restored context is not a saved one");
  state_.context[index] = value;
  state_.restored |= std::uint64_t{1} << index;
}

void Hash::write_control(std::uint32_t value) {
  state_.control = value & control_bits;
  if ((value & initialise) == 0) return;
  state_ = {.control = state_.control,
            .interrupts = state_.interrupts,
            .algorithm = value & (algorithm_bits | hmac | dma),
            .started = true};
  SHA256_CTX sha;
  (state_.algorithm == sha224 ? SHA224_Init : SHA256_Init)(&sha);
  std::copy_n(sha.h, 8, &state_.context[chain_at]);
}

bool Hash::can_take_message() {
  constexpr std::uint64_t whole_context = (std::uint64_t{1} << context_words) - 1;
  if (!state_.started || state_.finished) {
    violate("a message was begun without INIT");
  } else if (state_.algorithm != sha224 && state_.algorithm != sha256) {
    violate("MD5, SHA-1, HMAC and DMA are not modelled");
  } else if (state_.restored != 0 && state_.restored != whole_context) {
    violate("only part of the context was restored");
  } else {
    return true;
  }
  return false;
}

void Hash::push(std::uint32_t word) {
  if (!can_take_message()) return;
  if (is_busy()) hold_bus_until(state_.busy_until);
  std::uint32_t& queued = state_.context[queued_at];
  // A block is processed only when the first word of the next arrives.
  if (queued == block_words) {
    SHA256_CTX sha = resume(state_.context);
    SHA256_Transform(&sha, queued_bytes(state_.context).data());
    std::copy_n(sha.h, 8, &state_.context[chain_at]);
    ++state_.context[blocks_at];
    queued = 0;
    state_.busy_until = now() + block_cycles_;
  }
  state_.context[queue_at + queued++] = word;
}

void Hash::write_start(std::uint32_t value) {
  const std::uint32_t last_word_bits = value & 31;
  if ((value & calculate) == 0) {
    state_.last_word_bits = last_word_bits;
    return;
  }
  if (last_word_bits != state_.last_word_bits) violate("NBLW must be set before DCAL, and kept");
  if (can_take_message()) finish();
}

void Hash::finish() {
  std::size_t size = 4 * state_.context[queued_at];
  if (state_.last_word_bits % 8 != 0) violate("messages of part bytes are not modelled");
  if (state_.last_word_bits != 0) {
    if (size == 0) return violate("NBLW is set, but there is no last word");
    size -= 4 - state_.last_word_bits / 8;
  }
  SHA256_CTX sha = resume(state_.context);
  std::array<std::uint8_t, SHA256_DIGEST_LENGTH> digest{};
  SHA256_Update(&sha, queued_bytes(state_.context).data(), size);
  SHA256_Final(digest.data(), &sha);
  state_.digest = big_endian_words(digest);
  state_.context[queued_at] = 0;
  state_.finished = true;

  // The block pads at a word a cycle, into a second block if the length does not fit.
  const Cycles blocks = size < 56 ? 1 : 2;
  state_.busy_until = std::max(now(), state_.busy_until) + blocks * (block_cycles_ + block_words);
}

}  // namespace ferrule::models::stm32
