#include "stack/device.hpp"

#include <cstdio>
#include <cstdlib>

#include "sim/core/machine.hpp"
#include "sim/core/stack_paint.hpp"
#include "stack/guest/port.hpp"
#include "support/preset_core.hpp"

namespace ferrule::test {
namespace {

using guest::Event;
using guest::Word;
using sim::Range;

// As in firmware/stack/memory.ld. The stack is at the bottom, so that an overflow faults.
constexpr Range flash{0x08000000, 4 << 20}, whole_ram{0x20000000, 160 << 10};
constexpr std::uint32_t stack_top = 0x20010000, inputs_address = 0x08200000;
constexpr std::uint32_t return_address = flash.end() - 4;
constexpr std::uint32_t painted_size = 24 << 10;
constexpr std::uint64_t instruction_limit = 50'000'000'000;

}  // namespace

std::vector<Buffer> Record::all(const std::string& name) const {
  std::vector<Buffer> found;
  for (const auto* values : {&public_values, &secret_values}) {
    for (const Named& value : *values) {
      if (value.name == name) found.push_back(value.bytes);
    }
  }
  return found;
}

std::string preset_under_test() {
  const char* const preset = std::getenv("FERRULE_STACK_PRESET");
  return preset != nullptr ? preset : "cortex-m4";
}

bool runs_slow_cases(const char* what) {
  if (std::getenv("FERRULE_SLOW_TESTS") != nullptr) return true;
  std::printf("SKIPPED: %s, which take minutes; set FERRULE_SLOW_TESTS=1\n", what);
  return false;
}

Device::Device()
    : machine_{std::make_unique<sim::Machine>(
          core_of_preset(preset_under_test()),
          sim::ElfImage{FERRULE_ROOT "/build/" + preset_under_test() + "/stack_guest.elf"})} {
  machine_->map(flash, sim::Memory::flash);
  machine_->map(whole_ram, sim::Memory::ram);
  const auto write = [this](Range word, std::uint32_t value) {
    const auto index = (word.address - guest::port_address) / 4;
    port_.at(index) = value;
    if (static_cast<Word>(index) == Word::event) on_event(value);
  };
  machine_->map({guest::port_address, sizeof port_}, {[](Range) { return 0U; }, write});
  for (const auto& segment : machine_->image().segments()) {
    machine_->write(segment.load_address, segment.bytes);
  }
}

Device::~Device() = default;

void Device::start(const std::string& subject, std::uint64_t entropy_seed) {
  static_cast<Record&>(*this) = {};
  subject_ = subject;
  entropy_ = Seeded{~entropy_seed};  // Apart from the tests' own streams.
  free_flash_ = inputs_address;
  machine_->write(whole_ram.address, Buffer(whole_ram.size));
  for (const auto& segment : machine_->image().segments()) {
    if (segment.load_address >= stack_top) machine_->write(segment.load_address, segment.bytes);
  }
  for (unsigned number = 0; number < (machine_->is_riscv() ? 8 : sim::reg::sp); ++number) {
    machine_->set(number, 0);
  }
}

Status Device::run(const std::string& scenario, const std::vector<Buffer>& inputs) {
  std::vector<Range> spans{{put_in_flash(bytes_of(scenario)), std::uint32_t(scenario.size())}};
  for (const Buffer& input : inputs) {
    spans.push_back({put_in_flash(input), std::uint32_t(input.size())});
  }
  machine_->set(0, put_in_flash({reinterpret_cast<const std::uint8_t*>(spans.data()),
                                 spans.size() * sizeof(Range)}));
  machine_->set(sim::reg::sp, stack_top);
  machine_->set(sim::reg::lr, return_address | (machine_->is_riscv() ? 0 : 1));
  machine_->run(machine_->image().address_of("run_scenario"), return_address, instruction_limit);
  return static_cast<Status>(machine_->get(0));
}

Named Device::ram() const { return {"RAM", machine_->read(whole_ram)}; }

std::uint32_t Device::put_in_flash(Bytes bytes) {
  const std::uint32_t address = free_flash_;
  machine_->write(address, bytes);
  free_flash_ += (std::uint32_t(bytes.size()) + 3) & ~3U;
  return address;
}

std::string Device::read_name() const {
  const Buffer text = machine_->read({port_[std::size_t(Word::name)], 64});
  std::string name{text_of(text).substr(0, text_of(text).find('\0'))};
  const std::size_t place = name.find('%');
  return place == std::string::npos ? name : name.replace(place, 1, subject_);
}

void Device::on_event(std::uint32_t event) {
  const Range data{port_[std::size_t(Word::data)], port_[std::size_t(Word::size)]};
  switch (static_cast<Event>(event)) {
    case Event::call_begins: {
      call_sp_ = machine_->get(sim::reg::sp);
      // The paint must not hide what calls that were not watched have left.
      const Range below{call_sp_ - painted_size, painted_size};
      const std::uint32_t dirty = leftovers.empty() ? painted_size : 1024;
      leftovers.push_back(
          {"the stack before " + read_name(), machine_->read({call_sp_ - dirty, dirty})});
      return sim::paint_stack(*machine_, below);
    }
    case Event::call_ends: {
      const std::uint32_t used =
          sim::stack_used(*machine_, {call_sp_ - painted_size, painted_size});
      const std::string name = read_name();
      stacks[name] = std::max(stacks[name], used);
      return leftovers.push_back(
          {"the stack after " + name, machine_->read({call_sp_ - used, used})});
    }
    case Event::public_value: return public_values.push_back({read_name(), machine_->read(data)});
    case Event::secret_value: return secret_values.push_back({read_name(), machine_->read(data)});
    case Event::entropy_wanted:
      secret_values.push_back({"entropy", entropy_.bytes(data.size)});
      return machine_->write(data.address, secret_values.back().bytes);
  }
}

}  // namespace ferrule::test
