#include "models/stm32/rng.hpp"

#include <openssl/sha.h>
#include <sys/random.h>

#include <cstring>

namespace ferrule::models::stm32 {
namespace {

constexpr std::uint32_t control = 0x00, status = 0x04, data = 0x08;
constexpr std::uint32_t enable = 1 << 2, control_bits = 0x2c;
constexpr std::uint32_t data_ready = 1 << 0, clock_error = 1 << 1, seed_error = 1 << 2;
constexpr std::uint32_t clock_error_seen = 1 << 5, seed_error_seen = 1 << 6;
constexpr unsigned pipeline_words = 12;

}  // namespace

bool Rng::is_enabled() const { return (state_.control & enable) != 0; }
bool Rng::has_clock_error() const { return is_enabled() && !rcc_.feeds_rng_kernel(now()); }
bool Rng::is_ready() const {
  return is_enabled() && !has_clock_error() && now() >= state_.ready_at;
}

void Rng::fail_seed() {
  state_.latched |= seed_error_seen;
  state_.tainted_words = pipeline_words;
}

void Rng::on_fault(Fault fault) {
  if (fault == Fault::seed_error) fail_seed();
  if (fault == Fault::clock_glitch) state_.latched |= clock_error_seen;
}

void Rng::catch_up() {
  if (has_clock_error()) state_.latched |= clock_error_seen;
  if (is_enabled() && suffers(Fault::broken_noise)) fail_seed();
}

std::uint32_t Rng::on_read(std::uint32_t offset) {
  if (offset == control) return state_.control;
  if (offset == data) return take_word();
  if (offset != status) return violate_offset(offset), 0;
  return state_.latched | (is_ready() ? data_ready : 0) | (has_clock_error() ? clock_error : 0) |
         ((state_.latched & seed_error_seen) != 0 ? seed_error : 0);
}

void Rng::on_write(std::uint32_t offset, std::uint32_t value) {
  if (offset == control) {
    if (!is_enabled()) state_.ready_at = now() + word_cycles_;
    state_.control = value & control_bits;
  } else if (offset == status) {
    state_.latched &= value;
  } else {
    violate_offset(offset);
  }
}

std::uint32_t Rng::take_word() {
  // Flushing the pipeline after a seed error needs no waiting.
  if (state_.tainted_words != 0) {
    if ((state_.latched & seed_error_seen) == 0) --state_.tainted_words;
    return tainted_mark | (noise() & ~tainted_mask);
  }
  if (!is_ready()) return violate("DR read while DRDY is clear"), 0;
  state_.ready_at = now() + word_cycles_;
  return suffers(Fault::stuck_output) ? 0x5eed1e55 : noise();
}

std::uint32_t Rng::noise() {
  std::uint32_t word = 0;
  if (seed_) {
    const std::array<std::uint64_t, 2> input{*seed_, accesses()};
    std::array<std::uint8_t, SHA256_DIGEST_LENGTH> digest{};
    SHA256(reinterpret_cast<const std::uint8_t*>(input.data()), sizeof input, digest.data());
    std::memcpy(&word, digest.data(), sizeof word);
  } else if (getentropy(&word, sizeof word) != 0) {
    violate("the operating system gave the model no entropy");
  }
  return word;
}

}  // namespace ferrule::models::stm32
