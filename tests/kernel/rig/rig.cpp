#include "kernel/rig/rig.hpp"

#include <algorithm>
#include <optional>

#include "sim/core/machine.hpp"
#include "sim/core/profile.hpp"
#include "sim/core/stack_paint.hpp"

namespace ferrule::test {
namespace {

using sim::Error;
using sim::hex;
namespace reg = sim::reg;

constexpr Range flash{0x08000000, 1 << 20};
constexpr Range stack{0x20000000, 32 << 10};
constexpr Range buffer_space{0x20100000, 1 << 20};
constexpr std::uint32_t return_address = flash.end() - 4;
constexpr std::uint32_t guard_size = 64;
constexpr std::uint64_t instruction_limit = 500'000'000;
constexpr std::size_t register_arguments = 4;

constexpr bool is_callee_saved(unsigned number) {
  return (number >= 4 && number <= 11) || number >= reg::s0 + 16;
}

constexpr std::uint32_t marker(unsigned number) { return 0x9e3779b9 * (number + 1); }

std::string describe(sim::Access access) {
  return std::to_string(access.range.size) + (access.is_write ? "-byte write" : "-byte read") +
         " at " + hex(access.range.address);
}

}  // namespace

class Rig::Guest {
 public:
  Guest(const std::string& path, Watch watch) : machine{sim::Core::cortex_m4, sim::ElfImage{path}} {
    machine.map(flash, sim::Memory::flash);
    machine.map(stack, sim::Memory::ram);
    machine.map(buffer_space, sim::Memory::ram);
    machine.program_flash();
    if (watch == Watch::nothing) return;
    machine.watch_instructions([this](Range code) { on_instruction(code); });
    machine.watch_accesses({0, UINT32_MAX}, [this](sim::Access access) { on_access(access); });
  }

  Call call(std::string_view symbol, const std::vector<Argument>& arguments, bool allow_division) {
    const std::uint32_t entry = machine.image().address_of(symbol);
    pass(arguments);
    const Range free_stack{stack.address, entry_sp_ - stack.address};
    sim::paint_stack(machine, free_stack);
    machine.forget_runs();
    allow_division_ = allow_division;
    below_sp_.reset();
    trace_ = 0;
    long_multiplies_ = 0;

    const std::uint64_t cycles = machine.cycles();
    const std::uint64_t instructions = machine.instructions();
    machine.run(entry, return_address, instruction_limit);
    check_stack_pointer();
    check_registers(symbol);

    const std::uint32_t used = sim::stack_used(machine, free_stack);
    used_stack = {entry_sp_ - used, used};
    return {machine.get(0),
            machine.cycles() - cycles,
            machine.instructions() - instructions,
            long_multiplies_,
            used,
            trace_};
  }

  sim::Machine machine;
  std::vector<Range> buffers;  // In rising order.
  Range used_stack;

 private:
  // AAPCS 6.5: four words in registers, the rest on a stack that is aligned to 8 bytes.
  void pass(const std::vector<Argument>& arguments) {
    for (unsigned number = 0; number < reg::count; ++number) {
      if (number != reg::pc) machine.set(number, marker(number));
    }
    const std::size_t in_registers = std::min(arguments.size(), register_arguments);
    for (unsigned i = 0; i < in_registers; ++i) machine.set(i, arguments[i].word);

    const auto stacked = std::as_bytes(std::span{arguments}.subspan(in_registers));
    const auto size = static_cast<std::uint32_t>(stacked.size());
    entry_sp_ = (stack.end() - guard_size - size) & ~7U;
    machine.write(entry_sp_, {reinterpret_cast<const std::uint8_t*>(stacked.data()), size});
    own_stack_ = {stack.address, entry_sp_ + size - stack.address};
    machine.set(reg::sp, entry_sp_);
    machine.set(reg::lr, return_address | 1);
  }

  void check_registers(std::string_view symbol) const {
    for (unsigned number = 0; number < reg::count; ++number) {
      if (number != reg::sp && !is_callee_saved(number)) continue;
      if (machine.get(number) != (number == reg::sp ? entry_sp_ : marker(number))) {
        throw Error{std::string{symbol} + " did not preserve " + reg::name(number)};
      }
    }
  }

  // A push writes before it moves sp, so the verdict waits for the end of the instruction.
  void check_stack_pointer() {
    if (below_sp_ && below_sp_->range.address < machine.get(reg::sp)) {
      throw Error{describe(*below_sp_) + " is below sp"};
    }
    below_sp_.reset();
  }

  void on_instruction(Range code) {
    check_stack_pointer();
    record(code.address);
    const std::size_t slot = (code.address - flash.address) / 2;
    if (slot >= decoded_.size()) decoded_.resize(slot + 1024);
    if (decoded_[slot].instructions == 0) decoded_[slot] = machine.decode(code);
    instruction_ = decoded_[slot];
    long_multiplies_ += instruction_.multiplies_long ? 1 : 0;
    if (instruction_.divides && !allow_division_) throw Error{"a division in a traced call"};
  }

  void on_access(sim::Access access) {
    const Range range = access.range;
    record(std::uint64_t{range.size * 2 + access.is_write} << 32 | range.address);
    if (instruction_.needs_alignment && range.address % 4 != 0) {
      throw Error{describe(access) + " is unaligned, and this instruction would fault"};
    }
    if (own_stack_.holds(range)) {
      if (!below_sp_ && range.address < machine.get(reg::sp)) below_sp_ = access;
    } else if (!flash.holds(range) && !in_a_buffer(range)) {
      throw Error{describe(access) + " is outside the buffers" + list_buffers()};
    }
  }

  bool in_a_buffer(Range range) const {
    const auto next = std::partition_point(buffers.begin(), buffers.end(), [&](Range buffer) {
      return buffer.address <= range.address;
    });
    return next != buffers.begin() && std::prev(next)->holds(range);
  }

  std::string list_buffers() const {
    std::string text;
    for (const Range buffer : buffers) {
      text += " " + hex(buffer.address) + "+" + std::to_string(buffer.size);
    }
    return text;
  }

  void record(std::uint64_t event) {
    trace_ = (trace_ ^ event) * 0x9e3779b97f4a7c15;
    trace_ ^= trace_ >> 29;
  }

  std::vector<sim::Decoded> decoded_;  // By halfword of flash.
  sim::Decoded instruction_;
  std::optional<sim::Access> below_sp_;
  Range own_stack_;
  std::uint32_t entry_sp_ = 0;
  std::uint64_t trace_ = 0;
  std::uint64_t long_multiplies_ = 0;
  bool allow_division_ = false;
};

Rig::Rig(Build build) : Rig{build == Build::fpu ? FERRULE_KERNELS_FPU : FERRULE_KERNELS_NO_FPU} {}
Rig::Rig(const std::string& elf_path, Watch watch)
    : guest_{std::make_unique<Guest>(elf_path, watch)} {}
Rig::~Rig() = default;

Range Rig::put(std::span<const std::uint8_t> bytes, unsigned misalignment) {
  std::vector<Range>& buffers = guest_->buffers;
  const std::uint32_t free = buffers.empty() ? buffer_space.address : buffers.back().end();
  const Range buffer{((free + guard_size + 7) & ~7U) + misalignment,
                     static_cast<std::uint32_t>(bytes.size())};
  if (!buffer_space.holds(buffer)) throw Error{"the rig's memory is full: call reset()"};
  buffers.push_back(buffer);
  set(buffer, bytes);
  return buffer;
}

Range Rig::reserve(std::size_t size, unsigned misalignment) {
  return put(std::vector<std::uint8_t>(size, 0xa5), misalignment);
}

std::vector<std::uint8_t> Rig::get(Range buffer) const { return guest_->machine.read(buffer); }

void Rig::set(Range buffer, std::span<const std::uint8_t> bytes) {
  if (bytes.size() > buffer.size) throw Error{"the bytes do not fit the buffer"};
  guest_->machine.write(buffer.address, bytes);
}

void Rig::reset() { guest_->buffers.clear(); }

Call Rig::call(std::string_view symbol, const std::vector<Argument>& arguments) {
  return guest_->call(symbol, arguments, /*allow_division=*/true);
}

Call Rig::trace(std::string_view symbol, const std::vector<Argument>& arguments) {
  return guest_->call(symbol, arguments, /*allow_division=*/false);
}

std::uint32_t Rig::address_of(std::string_view symbol) const {
  return guest_->machine.image().address_of(symbol);
}

std::vector<std::uint8_t> Rig::stack_residue() const { return get(guest_->used_stack); }

std::string Rig::profile() const { return sim::profile(guest_->machine); }

}  // namespace ferrule::test
