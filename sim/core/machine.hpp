// A Cortex-M or RISC-V processor and its address space, on Unicorn, counting modelled cycles.
#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "sim/core/elf_image.hpp"
#include "sim/core/range.hpp"
#include "sim/core/timing.hpp"

struct uc_struct;

namespace ferrule::sim {

// The core decides which instructions exist. Every Cortex-M is timed by the Cortex-M4's rules, and
// on RV32IMC a cycle is an instruction.
enum class Core { cortex_m0, cortex_m3, cortex_m4, cortex_m7, cortex_m33, rv32imc };

enum class Memory { flash, ram };

struct Access {
  Range range;
  bool is_write = false;
};

// Registers by number: 0 to 15 are r0 to r15. RISC-V has 0 to 7, which are a0 to a7, and sp, lr
// and pc; and all of its own as x0 and the 31 that follow.
namespace reg {
inline constexpr unsigned sp = 13;
inline constexpr unsigned lr = 14;
inline constexpr unsigned pc = 15;
inline constexpr unsigned s0 = 16;
inline constexpr unsigned count = s0 + 32;
inline constexpr unsigned x0 = count;
std::string name(unsigned number);
}  // namespace reg

// A callback may throw. That ends the run, and `run` throws an Error that says where.
class Machine {
 public:
  struct Device {
    std::function<std::uint32_t(Range)> read;
    std::function<void(Range, std::uint32_t)> write;
  };

  // A straight run of instructions, decoded once.
  struct Block {
    Range range;
    Decoded decoded;
    std::uint64_t runs = 0;  // Since `forget_runs`.
  };

  Machine(Core core, ElfImage image);
  ~Machine();
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;

  // Memories are whole pages, and no two devices share one: 1 KiB, or 4 KiB on RISC-V. Devices and
  // watchers are given absolute addresses.
  void map(Range range, Memory kind);
  void map(Range range, Device device);
  void watch_accesses(Range range, std::function<void(Access)> watcher);
  void watch_instructions(std::function<void(Range)> watcher);
  // Called as each block is entered.
  void watch_blocks(std::function<void(Range)> watcher);
  // Called just before the instruction at `address` executes.
  void watch_address(std::uint32_t address, std::function<void()> watcher);
  void watch_new_blocks(std::function<void(const Block&)> watcher);

  // Puts the image's segments at their load addresses, which must be in flash.
  void program_flash();
  const ElfImage& image() const { return image_; }

  std::vector<std::uint8_t> read(Range range) const;
  std::uint32_t read_word(std::uint32_t address) const;
  void write(std::uint32_t address, std::span<const std::uint8_t> bytes);
  std::uint32_t get(unsigned number) const;
  void set(unsigned number, std::uint32_t value);
  Decoded decode(Range code) const;
  bool is_riscv() const { return image_.is_riscv(); }

  // Runs until the program reaches `until`, or a callback calls `stop`.
  void run(std::uint32_t from, std::uint32_t until, std::uint64_t instruction_limit);
  void stop();

  // Both advance a block at a time, as the block is entered.
  std::uint64_t instructions() const { return instructions_; }
  std::uint64_t cycles() const { return cycles_; }
  // For a device that holds the bus.
  void stall(std::uint64_t cycles) { cycles_ += cycles; }

  std::vector<Block> blocks_run() const;
  void forget_runs();

 private:
  struct Hooks;
  struct Window {
    Machine* machine;
    std::uint32_t base;  // Of its first page.
    Range range;
    Device device;
  };
  struct AccessWatcher {
    Machine* machine;
    std::function<void(Access)> call;
    unsigned echoes = 0;
  };
  struct AddressWatcher {
    Machine* machine;
    std::function<void()> call;
  };

  void enter_block(Range range);
  std::uint32_t page_size() const { return is_riscv() ? 4096 : 1024; }
  int unicorn_register(unsigned number) const;

  ElfImage image_;
  Decoder decoder_;
  uc_struct* unicorn_ = nullptr;
  std::vector<Range> flash_;
  std::list<Window> windows_;
  std::list<AccessWatcher> access_watchers_;
  std::list<AddressWatcher> address_watchers_;
  std::function<void(Range)> instruction_watcher_, entry_watcher_;
  std::function<void(const Block&)> block_watcher_;
  std::unordered_map<std::uint64_t, Block> blocks_;
  std::uint64_t instructions_ = 0;
  std::uint64_t cycles_ = 0;
  std::uint64_t last_instruction_ = 0;
  Range block_;  // The one that is executing.
  bool stopped_ = false;
  std::optional<std::string> failure_;
};

}  // namespace ferrule::sim
