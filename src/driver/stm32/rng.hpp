// The RNG block of the F2, F4, F7 and H7. Its kernel clock is the application's to start.
#pragma once

#include "base/memory.hpp"
#include "driver/stm32/registers.hpp"
#include "ferrule/base/secret.hpp"
#include "ferrule/job/entropy_job.hpp"

namespace ferrule::stm32 {
namespace rng {

// Registers.
inline constexpr std::uint32_t control = 0x00, status = 0x04, data = 0x08;

// The control and status registers. The `seen` flags are cleared by writing zero.
inline constexpr std::uint32_t enable = 1 << 2;
inline constexpr std::uint32_t data_ready = 1 << 0, clock_error = 1 << 1;
inline constexpr std::uint32_t clock_error_seen = 1 << 5, seed_error_seen = 1 << 6;

inline constexpr unsigned pipeline_words = 12;
inline constexpr unsigned most_attempts = 3;
// The kernel clock may be 32 times slower than the bus, and a word takes some hundreds of its
// cycles.
inline constexpr std::uint32_t most_polls = 32768;

// Other code may be using the generator too, so one that is running well is left as it is.
template <class Chip>
class Reader {
 public:
  static job::Outcome fill(MutableBytes output) {
    Io::start_clock();
    job::Outcome outcome = job::Outcome::fault;
    // Seed errors happen in normal use.
    for (unsigned attempt = 0; attempt < most_attempts && outcome == job::Outcome::fault;
         ++attempt) {
      if (attempt != 0) recover();
      outcome = try_to_fill(output);
    }
    if (outcome != job::Outcome::done) {
      wipe(output);
      Io::reset();
    }
    return outcome;
  }

 private:
  using Io = Registers<typename Chip::Bus, Chip::rng>;

  static job::Outcome try_to_fill(MutableBytes output) {
    const std::uint32_t settings = Io::read(control);
    if ((settings & enable) == 0) Io::write(control, settings | enable);

    // The first word serves only to be compared with the second.
    Secret<2, std::uint32_t> words;
    std::uint32_t &word = words[0], &previous = words[1];
    job::Outcome outcome = read_word(word);
    while (outcome == job::Outcome::done && !output.empty()) {
      previous = word;
      outcome = read_word(word);
      // Only words that are thrown away decide this.
      if (outcome == job::Outcome::done && word == previous) return job::Outcome::fault;
      const std::size_t size = std::min(output.size(), sizeof word);
      copy_bytes({reinterpret_cast<const std::uint8_t*>(&word), size}, output);
      output = output.subspan(size);
    }
    return outcome;
  }

  static job::Outcome read_word(std::uint32_t& word) {
    for (std::uint32_t polls = 0; polls < most_polls; ++polls) {
      const std::uint32_t flags = Io::read(status);
      if ((flags & seed_error_seen) != 0) return job::Outcome::fault;
      if ((flags & (data_ready | clock_error)) != data_ready) continue;
      // The clock is back, and its lapse spoilt no word.
      if ((flags & clock_error_seen) != 0) Io::write(status, ~clock_error_seen);
      word = Io::read(data);
      // The source may have failed since the flags were read.
      const bool is_sound = word != 0 && (Io::read(status) & seed_error_seen) == 0;
      return is_sound ? job::Outcome::done : job::Outcome::fault;
    }
    return outcome_of((Io::read(control) & enable) != 0, false);
  }

  // Some parts want the pipeline flushed and others a restart; doing both suits either.
  static void recover() {
    if ((Io::read(status) & seed_error_seen) != 0) {
      Io::write(status, ~seed_error_seen);
      for (unsigned i = 0; i < pipeline_words; ++i) (void)Io::read(data);
    }
    Io::write(control, Io::read(control) & ~enable);
  }
};

}  // namespace rng

template <class Chip>
struct Rng {
  static constexpr EngineId id = EngineId::stm32_rng;
  static constexpr const char* name = "stm32-rng";
  static constexpr bool needs_lock = true;

  static job::Outcome run(job::ReadEntropy& job) { return rng::Reader<Chip>::fill(job.output); }
};

static_assert(handles_all<Rng<AnyPart>, job::ReadEntropy>);

}  // namespace ferrule::stm32
