#include "constant_time/tracer/tracer.hpp"

#include <algorithm>
#include <cstring>

#include "constant_time/tracer/variable_time.hpp"
#include "sim/core/error.hpp"

namespace ferrule::timing {
namespace {

using sim::Range;

constexpr std::uint64_t instruction_limit = 20'000'000'000;

std::vector<std::string_view> split_at_dots(std::string_view text) {
  std::vector<std::string_view> parts;
  for (std::size_t dot = 0; (dot = text.find('.')) != text.npos; text.remove_prefix(dot + 1)) {
    parts.push_back(text.substr(0, dot));
  }
  return parts;
}

}  // namespace

Tracer::Tracer(sim::Core core, const std::string& path)
    : core_{core}, machine_{core, sim::ElfImage{path}} {
  machine_.map(flash, sim::Memory::flash);
  // RAM is a device, which sees every access and keeps the bytes within easy reach.
  const auto read = [this](Range range) {
    record(Event::Type::access, range.address);
    std::uint32_t value = 0;
    std::memcpy(&value, &ram_[range.address - ram.address], range.size);
    return value;
  };
  const auto write = [this](Range range, std::uint32_t value) {
    record(Event::Type::access, range.address);
    std::memcpy(&ram_[range.address - ram.address], &value, range.size);
  };
  machine_.map(ram, sim::Machine::Device{read, write});
  machine_.watch_accesses(
      flash, [this](sim::Access access) { record(Event::Type::access, access.range.address); });
  machine_.watch_blocks([this](Range code) {
    record(Event::Type::block, code.address);
    block_ = code.address;
  });
  for (const auto& segment : machine_.image().segments()) {
    if (flash.holds({segment.load_address, 1})) machine_.write(segment.load_address, segment.bytes);
  }
  machine_.watch_address(machine_.image().address_of("timing_conceal"), [this] {
    conceal({machine_.get(0), machine_.get(1)});
  });
  watch_marks();
  watch_variable_time();
}

// base/constant_time.hpp names them: $t.public.REGISTER.N for a word, and for bytes
// $t.public.ADDRESS.SIZE.N. Two objects may use one name, so they are found by address.
void Tracer::watch_marks() {
  for (const auto& [name, range] : machine_.image().symbols()) {
    const std::vector<std::string_view> parts = split_at_dots(name);
    if (parts.size() < 3 || parts[1] != "public") continue;
    const unsigned first = register_named(core_, parts[2]);
    if (parts.size() == 3) {
      machine_.watch_address(range.address, [this, first] {
        std::uint32_t word = machine_.get(first);
        publish({reinterpret_cast<std::uint8_t*>(&word), sizeof word});
        machine_.set(first, word);
      });
    } else {
      machine_.watch_address(range.address, [this, first, size = register_named(core_, parts[3])] {
        const Range bytes{machine_.get(first), machine_.get(size)};
        if (bytes.size != 0 && !flash.holds(bytes)) publish(in_ram(bytes));
      });
    }
  }
}

// Every halfword is tried. A watcher in the midst of an instruction, or on data, never fires.
void Tracer::watch_variable_time() {
  for (const auto& segment : machine_.image().segments()) {
    if (!flash.holds({segment.load_address, 1})) continue;
    for (std::uint32_t at = 0; at + 4 <= segment.bytes.size(); at += 2) {
      watch_operands(segment.load_address + at,
                     timed_operands(core_, std::span{segment.bytes}.subspan(at, 4)));
    }
  }
  for (const auto& [name, range] : machine_.image().symbols()) {
    const std::vector<unsigned> arguments = timed_arguments(name);
    if (arguments.empty()) continue;
    // It is the caller that should be named.
    machine_.watch_address(range.address, [this] { block_ = machine_.get(sim::reg::lr) & ~1U; });
    watch_operands(range.address, arguments);
  }
}

void Tracer::watch_operands(std::uint32_t address, std::vector<unsigned> registers) {
  if (registers.empty()) return;
  machine_.watch_address(address, [this, numbers = std::move(registers)] {
    for (const unsigned number : numbers) record(Event::Type::operand, machine_.get(number));
  });
}

std::span<std::uint8_t> Tracer::in_ram(Range range) {
  if (!ram.holds(range)) throw sim::Error{sim::hex(range.address) + " is not in RAM"};
  return std::span{ram_}.subspan(range.address - ram.address, range.size);
}

void Tracer::conceal(Range range) {
  trace_.secret_size += range.size;
  if (secrets_ == Secrets::given) return;
  for (std::uint8_t& byte : in_ram(range)) {
    byte = secrets_ == Secrets::random ? static_cast<std::uint8_t>(generator_())
           : secrets_ == Secrets::ones ? 0xff
                                       : 0;
  }
}

// A run that asks for more than the reference gave has left its path, which the hashes will show.
void Tracer::publish(std::span<std::uint8_t> value) {
  if (secrets_ == Secrets::given) {
    published_.insert(published_.end(), value.begin(), value.end());
  } else if (published_size_ + value.size() <= published_.size()) {
    std::memcpy(value.data(), &published_[published_size_], value.size());
  }
  published_size_ += value.size();
}

void Tracer::record(Event::Type type, std::uint32_t value) {
  hash_ = (hash_ ^ (std::uint64_t{value} << 2 | static_cast<unsigned>(type))) * 0x9e3779b97f4a7c15;
  hash_ ^= hash_ >> 29;
  if (kept_stretch_ == trace_.hashes.size()) trace_.events.push_back({type, value, block_});
  if (++count_ % Trace::stretch == 0) end_stretch();
}

void Tracer::end_stretch() {
  const std::size_t index = trace_.hashes.size();
  trace_.hashes.push_back(hash_);
  if (kept_stretch_ == index) return machine_.stop();
  if (secrets_ == Secrets::given) return;
  if (index >= reference_hashes_.size() || reference_hashes_[index] != hash_) machine_.stop();
}

void Tracer::reset_memory() {
  std::ranges::fill(ram_, 0);
  for (const auto& segment : machine_.image().segments()) {
    const Range range{segment.load_address, static_cast<std::uint32_t>(segment.bytes.size())};
    if (ram.holds(range)) std::ranges::copy(segment.bytes, in_ram(range).begin());
  }
}

void Tracer::run(std::uint32_t function, std::uint32_t argument) {
  constexpr std::uint32_t return_address = flash.end() - 4;
  reset_memory();
  machine_.set(0, argument);
  machine_.set(sim::reg::sp, ram.end());
  machine_.set(sim::reg::lr, return_address | (machine_.is_riscv() ? 0 : 1));
  machine_.run(function & ~1U, return_address, instruction_limit);
}

std::uint32_t Tracer::call(std::string_view function, std::uint32_t argument) {
  secrets_ = Secrets::given;
  run(machine_.image().address_of(function), argument);
  return machine_.get(0);
}

std::string Tracer::text_at(std::uint32_t address) const {
  std::string text;
  while (const std::uint8_t byte = machine_.read({address++, 1})[0])
    text += static_cast<char>(byte);
  return text;
}

Trace Tracer::trace(std::uint32_t function, Secrets secrets, unsigned seed,
                    std::optional<std::size_t> stretch) {
  trace_ = {};
  secrets_ = secrets;
  generator_.seed(seed);
  kept_stretch_ = stretch;
  hash_ = count_ = 0;
  published_size_ = block_ = 0;
  if (secrets == Secrets::given) published_.clear();

  const std::uint64_t before = machine_.instructions();
  try {
    run(function, 0);
  } catch (const sim::Error& error) {
    trace_.crash = error.what();
  }
  trace_.hashes.push_back(hash_);
  trace_.instructions = machine_.instructions() - before;
  trace_.result = machine_.get(0);
  if (secrets == Secrets::given) reference_hashes_ = trace_.hashes;
  return trace_;
}

}  // namespace ferrule::timing
