// Runs an operation of a guest on an emulated core, and records all that its time could depend on.
//
// The first run is the reference: it keeps the secrets that the guest made, and notes each value
// that goes through ct::declassify(). A later run has other secrets, but is handed the reference's
// value at each such mark. So its trace is the same unless it depends on something unmarked.
#pragma once

#include <optional>
#include <random>
#include <string>
#include <vector>

#include "sim/core/machine.hpp"

namespace ferrule::timing {

// Only `given` is a reference.
enum class Secrets { given, zeros, ones, random };

struct Event {
  enum class Type : std::uint8_t { block, access, operand };
  bool operator==(const Event&) const = default;

  Type type;
  std::uint32_t value;  // An address, or the operand.
  std::uint32_t block;  // Where the code was.
};

struct Trace {
  static constexpr std::uint64_t stretch = 1 << 16;

  std::vector<std::uint64_t>
      hashes;                 // Of all the events so far, after each stretch and at the end.
  std::vector<Event> events;  // Of the stretch that was asked for.
  std::uint64_t instructions = 0;
  std::size_t secret_size = 0;
  std::uint32_t result = 0;
  std::optional<std::string> crash;
};

class Tracer {
 public:
  Tracer(sim::Core core, const std::string& path);

  // For the guest's own tables. Nothing is recorded.
  std::uint32_t call(std::string_view function, std::uint32_t argument);
  std::string text_at(std::uint32_t address) const;
  const sim::Machine& machine() const { return machine_; }

  // A run that is not the reference stops at the first hash that differs from the reference's.
  // `seed` is for random secrets. With `stretch`, the events of that one are kept, and the run ends
  // there.
  Trace trace(std::uint32_t function, Secrets secrets, unsigned seed,
              std::optional<std::size_t> stretch = {});

 private:
  static constexpr sim::Range flash{0x08000000, 1 << 20}, ram{0x20000000, 256 << 10};

  void watch_marks();
  void watch_variable_time();
  void watch_operands(std::uint32_t address, std::vector<unsigned> registers);
  void reset_memory();
  void run(std::uint32_t function, std::uint32_t argument);
  void record(Event::Type type, std::uint32_t value);
  void end_stretch();
  void conceal(sim::Range range);
  void publish(std::span<std::uint8_t> value);
  std::span<std::uint8_t> in_ram(sim::Range range);

  sim::Core core_;
  sim::Machine machine_;
  std::vector<std::uint8_t> ram_ = std::vector<std::uint8_t>(ram.size);
  std::vector<std::uint8_t> published_;  // By the reference, as are the hashes.
  std::vector<std::uint64_t> reference_hashes_;

  // Of the present run.
  Trace trace_;
  Secrets secrets_ = Secrets::given;
  std::mt19937 generator_;
  std::optional<std::size_t> kept_stretch_;
  std::size_t published_size_ = 0;
  std::uint64_t hash_ = 0, count_ = 0;
  std::uint32_t block_ = 0;
};

}  // namespace ferrule::timing
