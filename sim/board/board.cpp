#include "sim/board/board.hpp"

#include <cinttypes>
#include <cstdio>
#include <memory>

#include "models/chip.hpp"
#include "sim/board/dma.hpp"
#include "sim/board/instruction_counter.hpp"
#include "sim/board/layout.hpp"
#include "sim/board/probe.hpp"
#include "sim/board/services.hpp"
#include "sim/board/settings.hpp"
#include "sim/board/system_control.hpp"
#include "sim/core/error.hpp"
#include "sim/core/read_file.hpp"

namespace ferrule::sim {
namespace {

constexpr std::uint8_t erased_flash = 0xff;
constexpr std::uint8_t power_on_ram = 0xcd;  // Not zero, so that relying on zeros shows.
constexpr std::uint32_t nowhere = 0xfffffffe;

const Layout& layout_named(const std::string& name) {
  for (const Layout& layout : layouts()) {
    if (layout.name == name) return layout;
  }
  throw Error{"there is no board " + name};
}

std::unique_ptr<Wire> make_link(const Options& options) {
  if (options.link.empty()) return std::make_unique<Wire>();
  const std::chrono::seconds patience{options.link_timeout_seconds};
  if (options.datagrams) return std::make_unique<UdpSocket>(options.link, patience);
  return std::make_unique<TcpSocket>(options.link, patience);
}

class Board {
 public:
  Board(const Layout& layout, const Options& options)
      : layout_{layout},
        machine_{layout.core, ElfImage{options.firmware}},
        dma_{machine_, layout, options.forbidden_in_ram},
        chip_{models::make_chip(layout.name, {.random_seed = options.random_seed,
                                              .device_number = options.device_number,
                                              .memory = &dma_,
                                              .without_latency = options.without_latency})},
        link_{make_link(options)},
        services_{std::visit(
            [&](const auto& wiring) { return make_services(wiring, console_, *link_, options); },
            layout.wiring)},
        probe_{machine_, layout.flash, options.profile} {
    add_memory(layout.flash, Memory::flash, erased_flash);
    for (const Range bank : layout.ram) add_memory(bank, Memory::ram, power_on_ram);
    machine_.program_flash();
    program_settings(machine_, options);
    for (const auto& [address, path] : options.flash_files) program_file(address, path);

    for (const Service& service : services_) attach(*service.peripheral, service.is_gated);
    machine_.is_riscv() ? attach(counter_) : attach(system_);
    if (chip_) {
      for (const auto& peripheral : chip_->peripherals())
        attach(*peripheral, false, options.instant);
    }
    machine_.watch_new_blocks([this](const Machine::Block& block) {
      if (block.decoded.uses_fpu && !system_.is_fpu_on()) throw Error{"the FPU is used while off"};
    });
  }

  int run(std::uint64_t instruction_limit) {
    const std::uint32_t reset = machine_.is_riscv() ? layout_.flash.address : take_vectors();
    int status = 0;
    machine_.watch_address(machine_.image().address_of("ferrule_exit"), [&] {
      status = static_cast<int>(machine_.get(0));
      machine_.stop();
    });
    machine_.run(reset, nowhere, instruction_limit);
    console_.flush();
    link_->flush();
    dma_.scan();
    if (chip_ && chip_->holds_secrets()) throw Error{"a peripheral was left holding secrets"};
    return status;
  }

  const Machine& machine() const { return machine_; }

 private:
  // Sets the stack pointer, and returns where to start.
  std::uint32_t take_vectors() {
    const std::uint32_t reset = machine_.read_word(layout_.flash.address + 4);
    if (reset % 2 == 0 || !layout_.flash.holds({reset, 1})) {
      throw Error{"there is no vector table at " + hex(layout_.flash.address)};
    }
    machine_.set(reg::sp, machine_.read_word(layout_.flash.address));
    return reset;
  }

  void add_memory(Range range, Memory kind, std::uint8_t contents) {
    machine_.map(range, kind);
    machine_.write(range.address, std::vector<std::uint8_t>(range.size, contents));
  }

  void program_file(std::uint32_t address, const std::string& path) {
    const std::vector<std::uint8_t> bytes = read_file(path);
    if (bytes.size() > layout_.flash.size ||
        !layout_.flash.holds({address, static_cast<std::uint32_t>(bytes.size())})) {
      throw Error{path + " does not lie in flash at " + hex(address)};
    }
    machine_.write(address, bytes);
  }

  // For an instant peripheral, an age passes between any two accesses.
  models::Cycles time_for(bool is_instant) {
    constexpr models::Cycles age = models::Cycles{1} << 36;
    return is_instant ? instant_time_ += age : machine_.cycles();
  }

  void attach(models::Peripheral& peripheral, bool is_gated = false, bool is_instant = false) {
    const auto read = [this, &peripheral, is_gated, is_instant](Range access) {
      const std::uint32_t offset = prepare(peripheral, is_gated, access);
      const std::uint32_t value = peripheral.read(offset, time_for(is_instant));
      check(peripheral);
      return value;
    };
    const auto write = [this, &peripheral, is_gated, is_instant](Range access,
                                                                 std::uint32_t value) {
      const std::uint32_t offset = prepare(peripheral, is_gated, access);
      machine_.stall(peripheral.write(offset, value, time_for(is_instant)));
      check(peripheral);
    };
    machine_.map({peripheral.base(), peripheral.size()}, {read, write});
  }

  // Returns the register's offset.
  std::uint32_t prepare(models::Peripheral& peripheral, bool is_gated, Range access) {
    if (access.size != sizeof(std::uint32_t)) {
      throw Error{std::string{peripheral.name()} + " takes only 32-bit accesses"};
    }
    if (chip_ && is_gated) peripheral.set_clocked(chip_->is_clocked(peripheral.name()));
    return access.address - peripheral.base();
  }

  // A write to the clock controller can make another block break a rule.
  void check(models::Peripheral& peripheral) {
    if (peripheral.has_violations()) throw Error{peripheral.take_violations().front()};
    if (chip_ && chip_->has_violations()) throw Error{chip_->take_violations().front()};
  }

  const Layout& layout_;
  Machine machine_;
  Dma dma_;
  std::unique_ptr<models::Chip> chip_;  // Null for a bare core.
  StandardOutput console_;
  std::unique_ptr<Wire> link_;
  std::vector<Service> services_;
  SystemControl system_;
  InstructionCounter counter_;
  Probe probe_;
  models::Cycles instant_time_ = 0;
};

}  // namespace

std::vector<std::string> board_names() {
  std::vector<std::string> names;
  for (const Layout& layout : layouts()) names.emplace_back(layout.name);
  return names;
}

int run_firmware(const Options& options) {
  Board board{layout_named(options.board), options};
  const int status = board.run(options.instruction_limit);
  if (options.statistics && board.machine().is_riscv()) {
    std::fprintf(stderr, "%" PRIu64 " instructions\n", board.machine().instructions());
  } else if (options.statistics) {
    std::fprintf(stderr, "%" PRIu64 " instructions, %" PRIu64 " modelled cycles\n",
                 board.machine().instructions(), board.machine().cycles());
  }
  return status;
}

}  // namespace ferrule::sim
