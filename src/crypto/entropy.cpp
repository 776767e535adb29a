#include "ferrule/crypto/entropy.hpp"

#include <algorithm>

#include "base/constant_time.hpp"
#include "ferrule/base/secret.hpp"

namespace ferrule::detail {
namespace {

// SP 800-90B, 4.3 and 4.4.2.
constexpr std::size_t start_up_samples = 1024;
constexpr std::uint16_t window = 512;

// For a false alarm rate of 2^-40, by bits of min-entropy in a sample.
struct Cutoffs {
  std::uint16_t repetition;  // 1 + ceil(40 / H)
  std::uint16_t proportion;  // 1 + CRITBINOM(512, 2^-H, 1 - 2^-40)
};
constexpr std::array<Cutoffs, 8> cutoffs{
    {{41, 336}, {21, 201}, {15, 123}, {11, 78}, {9, 51}, {8, 35}, {7, 26}, {6, 19}}};

// In constant time, for numbers below 2^16: the low half is then all ones, or else zero.
[[gnu::always_inline]] inline std::uint32_t ones_if_equal(std::uint32_t left, std::uint32_t right) {
  return ct::opaque((left ^ right) - 1) >> 16;
}

bool is_valid(const EntropySource& source) {
  return source.bits_per_byte >= 1 && source.bits_per_byte <= 8;
}

}  // namespace

TestedEntropy::~TestedEntropy() { wipe(&tests_, sizeof tests_); }

std::size_t TestedEntropy::bytes_holding(std::size_t bits) const {
  return is_valid(source_) ? (bits + source_.bits_per_byte - 1) / source_.bits_per_byte : 0;
}

Status TestedEntropy::read(const MutableBytes& output) {
  Status status = tests_.started ? Status::ok : start_up(output);
  if (status == Status::ok) status = read_and_test(output);
  if (status != Status::ok) {
    wipe(output);
    tests_ = {};
  }
  return status;
}

Status TestedEntropy::start_up(const MutableBytes& room) {
  if (source_.read == nullptr) return Status::entropy_unavailable;
  if (!is_valid(source_)) return Status::entropy_claim_invalid;
  const MutableBytes samples = room.first(32);
  for (std::size_t tested = 0; tested < start_up_samples; tested += samples.size()) {
    FERRULE_TRY(read_and_test(samples));
  }
  tests_.started = true;
  return Status::ok;
}

Status TestedEntropy::read_and_test(const MutableBytes& output) {
  for (MutableBytes rest = output; !rest.empty();) {
    const Result<std::size_t> given = source_.read(source_.context, rest);
    FERRULE_TRY(given.status());
    if (given.value() == 0) return Status::entropy_unavailable;
    if (given.value() > rest.size()) return Status::entropy_failed;
    rest = rest.subspan(given.value());
  }

  const Cutoffs cutoff = cutoffs[source_.bits_per_byte - 1];
  std::uint32_t previous = tests_.previous, run = tests_.run, matches = tests_.matches;
  std::uint32_t stuck = 0, biased = 0;
  for (const std::uint8_t sample : output) {
    // 4.4.1, the repetition count test.
    run = (run & ones_if_equal(sample, previous)) + 1;
    previous = sample;
    stuck |= ones_if_equal(run, cutoff.repetition);

    // 4.4.2, the adaptive proportion test.
    if (tests_.position++ % window == 0) {
      tests_.reference = sample;
      matches = 0;
    }
    matches += ones_if_equal(sample, tests_.reference) & 1;
    biased |= ones_if_equal(matches, cutoff.proportion);
  }
  tests_.previous = static_cast<std::uint8_t>(previous);
  tests_.run = static_cast<std::uint16_t>(run);
  tests_.matches = static_cast<std::uint16_t>(matches);
  // The verdicts are public: samples that fail are never used.
  if (ct::declassify(stuck) != 0) return Status::entropy_stuck;
  return ct::declassify(biased) != 0 ? Status::entropy_biased : Status::ok;
}

}  // namespace ferrule::detail
