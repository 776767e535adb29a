#include "sim/core/machine.hpp"

#include <unicorn/unicorn.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "sim/core/error.hpp"
#include "sim/core/riscv.hpp"

namespace ferrule::sim {
namespace {

void check(uc_err error, const char* action) {
  if (error != UC_ERR_OK) throw Error{std::string{"cannot "} + action + ": " + uc_strerror(error)};
}

int unicorn_model(Core core) {
  switch (core) {
    case Core::cortex_m0: return UC_CPU_ARM_CORTEX_M0;
    case Core::cortex_m3: return UC_CPU_ARM_CORTEX_M3;
    case Core::cortex_m4: return UC_CPU_ARM_CORTEX_M4;
    case Core::cortex_m7: return UC_CPU_ARM_CORTEX_M7;
    case Core::cortex_m33: return UC_CPU_ARM_CORTEX_M33;
    case Core::rv32imc: return UC_CPU_RISCV32_SIFIVE_E31;
  }
  throw Error{"unknown core"};
}

int riscv_register(unsigned number) {
  if (number >= reg::x0) return static_cast<int>(UC_RISCV_REG_X0 + (number - reg::x0));
  switch (number) {
    case reg::sp: return UC_RISCV_REG_SP;
    case reg::lr: return UC_RISCV_REG_RA;
    case reg::pc: return UC_RISCV_REG_PC;
    default: return static_cast<int>(UC_RISCV_REG_A0 + number);
  }
}

int arm_register(unsigned number) {
  switch (number) {
    case reg::sp: return UC_ARM_REG_SP;
    case reg::lr: return UC_ARM_REG_LR;
    case reg::pc: return UC_ARM_REG_PC;
    default:
      return static_cast<int>(number < reg::s0 ? UC_ARM_REG_R0 + number
                                               : UC_ARM_REG_S0 + (number - reg::s0));
  }
}

template <class Size>
Range range_of(std::uint64_t address, Size size) {
  return {static_cast<std::uint32_t>(address), static_cast<std::uint32_t>(size)};
}

template <class Callback>
void add_hook(uc_engine* unicorn, int kinds, Callback* callback, void* context, Range range = {}) {
  // Unicorn takes first > last to mean every address.
  const std::uint32_t first = range.size == 0 ? 1 : range.address;
  const std::uint32_t last = range.size == 0 ? 0 : range.end() - 1;
  uc_hook hook = 0;
  check(uc_hook_add(unicorn, &hook, kinds, reinterpret_cast<void*>(callback), context,
                    std::uint64_t{first}, std::uint64_t{last}),
        "add a hook");
}

}  // namespace

std::string reg::name(unsigned number) {
  if (number == sp) return "sp";
  return number < s0 ? "r" + std::to_string(number) : "s" + std::to_string(number - s0);
}

struct Machine::Hooks {
  // Exceptions must not cross Unicorn's C frames.
  template <class Work>
  static void guard(Machine& machine, const Work& work) {
    if (machine.stopped_) return;
    try {
      work();
    } catch (const std::exception& error) {
      machine.failure_ = error.what();
      machine.stop();
    }
  }

  static void block(uc_engine*, std::uint64_t address, std::uint32_t size, void* context) {
    Machine& machine = *static_cast<Machine*>(context);
    // Unicorn ignores a stop that is asked for inside an IT block.
    if (machine.stopped_) machine.stop();
    guard(machine, [&] { machine.enter_block(range_of(address, size)); });
  }

  static void instruction(uc_engine*, std::uint64_t address, std::uint32_t size, void* context) {
    Machine& machine = *static_cast<Machine*>(context);
    guard(machine, [&] { machine.instruction_watcher_(range_of(address, size)); });
  }

  static void arrival(uc_engine*, std::uint64_t, std::uint32_t, void* context) {
    const AddressWatcher& watcher = *static_cast<AddressWatcher*>(context);
    guard(*watcher.machine, watcher.call);
  }

  static void access(uc_engine*, uc_mem_type type, std::uint64_t address, int size, std::int64_t,
                     void* context) {
    AccessWatcher& watcher = *static_cast<AccessWatcher*>(context);
    const Access access{range_of(address, size), type == UC_MEM_WRITE};
    // Unicorn serves a read that spans two pages by two aligned reads, and reports all three.
    if (watcher.echoes != 0) {
      --watcher.echoes;
      return;
    }
    const std::uint32_t page = watcher.machine->page_size();
    if (!access.is_write && address % page + access.range.size > page) watcher.echoes = 2;
    guard(*watcher.machine, [&] { watcher.call(access); });
  }

  static bool bad_access(uc_engine*, uc_mem_type type, std::uint64_t address, int, std::int64_t,
                         void* context) {
    guard(*static_cast<Machine*>(context), [&] {
      const std::string where = hex(static_cast<std::uint32_t>(address));
      switch (type) {
        case UC_MEM_READ_UNMAPPED: throw Error{"read of unmapped address " + where};
        case UC_MEM_WRITE_UNMAPPED: throw Error{"write to unmapped address " + where};
        case UC_MEM_WRITE_PROT: throw Error{"write to flash at " + where};
        default: throw Error{"jump to " + where + ", which holds no code"};
      }
    });
    return false;
  }

  static Range place(const Window& window, std::uint64_t offset, unsigned size) {
    const Range access = range_of(window.base + offset, size);
    if (!window.range.holds(access))
      throw Error{"access to unmapped address " + hex(access.address)};
    return access;
  }

  static std::uint64_t read(uc_engine*, std::uint64_t offset, unsigned size, void* context) {
    const Window& window = *static_cast<Window*>(context);
    std::uint32_t value = 0;
    guard(*window.machine, [&] { value = window.device.read(place(window, offset, size)); });
    return value;
  }

  static void write(uc_engine*, std::uint64_t offset, unsigned size, std::uint64_t value,
                    void* context) {
    const Window& window = *static_cast<Window*>(context);
    guard(*window.machine, [&] {
      window.device.write(place(window, offset, size), static_cast<std::uint32_t>(value));
    });
  }
};

Machine::Machine(Core core, ElfImage image) : image_{std::move(image)} {
  if (is_riscv() != (core == Core::rv32imc)) {
    throw Error{std::string{"this board's core cannot run "} + (is_riscv() ? "RISC-V" : "Arm") +
                " code"};
  }
  // With UC_MODE_MCLASS, Unicorn 2.0 ignores the model and runs a Cortex-M33.
  check(is_riscv() ? uc_open(UC_ARCH_RISCV, UC_MODE_RISCV32, &unicorn_)
                   : uc_open(UC_ARCH_ARM, UC_MODE_THUMB, &unicorn_),
        "start Unicorn");
  check(uc_ctl_set_cpu_model(unicorn_, unicorn_model(core)), "choose the core");
  add_hook(unicorn_, UC_HOOK_BLOCK, Hooks::block, this);
  add_hook(unicorn_, UC_HOOK_MEM_INVALID, Hooks::bad_access, this);
}

Machine::~Machine() { uc_close(unicorn_); }

void Machine::map(Range range, Memory kind) {
  const bool is_flash = kind == Memory::flash;
  check(uc_mem_map(unicorn_, range.address, range.size,
                   UC_PROT_READ | (is_flash ? UC_PROT_EXEC : UC_PROT_WRITE)),
        "map memory");
  if (is_flash) flash_.push_back(range);
}

void Machine::map(Range range, Device device) {
  const std::uint32_t base = range.address / page_size() * page_size();
  const std::uint32_t size = (range.end() - base + page_size() - 1) / page_size() * page_size();
  windows_.push_back({this, base, range, std::move(device)});
  Window* window = &windows_.back();
  check(uc_mmio_map(unicorn_, base, size, Hooks::read, window, Hooks::write, window),
        "map a device");
}

void Machine::watch_accesses(Range range, std::function<void(Access)> watcher) {
  access_watchers_.push_back({this, std::move(watcher)});
  add_hook(unicorn_, UC_HOOK_MEM_READ | UC_HOOK_MEM_WRITE, Hooks::access, &access_watchers_.back(),
           range);
}

void Machine::watch_instructions(std::function<void(Range)> watcher) {
  if (!instruction_watcher_) add_hook(unicorn_, UC_HOOK_CODE, Hooks::instruction, this);
  instruction_watcher_ = std::move(watcher);
}

void Machine::watch_blocks(std::function<void(Range)> watcher) {
  entry_watcher_ = std::move(watcher);
}

void Machine::watch_address(std::uint32_t address, std::function<void()> watcher) {
  address_watchers_.push_back({this, std::move(watcher)});
  add_hook(unicorn_, UC_HOOK_CODE, Hooks::arrival, &address_watchers_.back(), {address, 1});
}

void Machine::watch_new_blocks(std::function<void(const Block&)> watcher) {
  block_watcher_ = std::move(watcher);
}

void Machine::program_flash() {
  for (const ElfImage::Segment& segment : image_.segments()) {
    const Range range = range_of(segment.load_address, segment.bytes.size());
    if (std::none_of(flash_.begin(), flash_.end(), [&](Range bank) { return bank.holds(range); })) {
      throw Error{"the " + std::to_string(range.size) + " bytes to be loaded at " +
                  hex(range.address) + " do not fit this board's flash"};
    }
    write(range.address, segment.bytes);
  }
}

std::vector<std::uint8_t> Machine::read(Range range) const {
  std::vector<std::uint8_t> bytes(range.size);
  check(uc_mem_read(unicorn_, range.address, bytes.data(), bytes.size()), "read guest memory");
  return bytes;
}

std::uint32_t Machine::read_word(std::uint32_t address) const {
  std::uint32_t word = 0;
  std::memcpy(&word, read({address, sizeof word}).data(), sizeof word);
  return word;
}

void Machine::write(std::uint32_t address, std::span<const std::uint8_t> bytes) {
  check(uc_mem_write(unicorn_, address, bytes.data(), bytes.size()), "write guest memory");
}

Decoded Machine::decode(Range code) const {
  return is_riscv() ? decode_rv32imc(read(code)) : decoder_.decode(read(code));
}

int Machine::unicorn_register(unsigned number) const {
  return is_riscv() ? riscv_register(number) : arm_register(number);
}

std::uint32_t Machine::get(unsigned number) const {
  std::uint32_t value = 0;
  check(uc_reg_read(unicorn_, unicorn_register(number), &value), "read a register");
  return value;
}

void Machine::set(unsigned number, std::uint32_t value) {
  check(uc_reg_write(unicorn_, unicorn_register(number), &value), "write a register");
}

void Machine::run(std::uint32_t from, std::uint32_t until, std::uint64_t instruction_limit) {
  stopped_ = false;
  failure_.reset();
  for (AccessWatcher& watcher : access_watchers_) watcher.echoes = 0;
  block_ = {from + 1, 0};  // No block starts here, so the first one pays for the jump to it.
  last_instruction_ = instructions_ + std::min(instruction_limit, UINT64_MAX - instructions_);

  const uc_err error = uc_emu_start(unicorn_, is_riscv() ? from : from | 1, until, 0, 0);
  if (!stopped_ && error != UC_ERR_OK) failure_ = uc_strerror(error);
  if (!stopped_ && error == UC_ERR_OK && get(reg::pc) != until) {
    failure_ = "the core went to sleep, and nothing can wake it";
  }
  if (failure_) {
    throw Error{*failure_ + ", in " + image_.name_at(block_.address) + " (instructions " +
                hex(block_.address) + " to " + hex(block_.end()) + ")"};
  }
}

void Machine::stop() {
  stopped_ = true;
  uc_emu_stop(unicorn_);
}

void Machine::enter_block(Range range) {
  if (range.size == 0) return;
  const bool branched = range.address != block_.end();
  block_ = range;
  if (entry_watcher_) entry_watcher_(range);

  const std::uint64_t key = std::uint64_t{range.address} << 32 | range.size;
  auto found = blocks_.find(key);
  if (found == blocks_.end()) {
    const Block fresh{range, decode(range)};
    if (block_watcher_) block_watcher_(fresh);
    found = blocks_.emplace(key, fresh).first;
  }
  Block& block = found->second;
  ++block.runs;
  instructions_ += block.decoded.instructions;
  cycles_ += block.decoded.cycles + (branched && !is_riscv() ? pipeline_refill : 0);
  if (instructions_ > last_instruction_) throw Error{"the instruction limit was reached"};
}

std::vector<Machine::Block> Machine::blocks_run() const {
  std::vector<Block> result;
  for (const auto& [key, block] : blocks_) {
    if (block.runs != 0) result.push_back(block);
  }
  return result;
}

void Machine::forget_runs() {
  for (auto& [key, block] : blocks_) block.runs = 0;
}

}  // namespace ferrule::sim
