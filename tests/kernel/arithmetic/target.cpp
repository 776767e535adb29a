#include "kernel/arithmetic/target.hpp"

#include <cstring>

#include "kernel/arithmetic/guest/routines.hpp"
#include "support/preset_core.hpp"

namespace ferrule::test {
namespace {

// As in firmware/stack/memory.ld.
constexpr sim::Range flash{0x08000000, 1 << 20}, ram{0x20000000, 128 << 10};
constexpr std::uint32_t request_address = 0x20008000, return_address = flash.end() - 4;

}  // namespace

Target::Target(const std::string& preset)
    : machine_{std::make_unique<sim::Machine>(
          core_of_preset(preset),
          sim::ElfImage{FERRULE_ROOT "/build/" + preset + "/arithmetic_guest.elf"})} {
  machine_->map(flash, sim::Memory::flash);
  machine_->map(ram, sim::Memory::ram);
  for (const auto& segment : machine_->image().segments()) {
    machine_->write(segment.load_address, segment.bytes);
  }
}

Buffer Target::answer(const Question& question) {
  guest::Request request{};
  const auto put = [](void* to, Bytes from) {
    copy_bytes(from, {static_cast<std::uint8_t*>(to), from.size()});
  };
  put(request.routine, bytes_of(question.routine));
  request.result = question.slots.result;
  request.right = question.slots.right;
  request.count = std::uint32_t(question.count);
  put(request.modulus, question.modulus);
  std::memset(request.slots, 0xa5, sizeof request.slots);
  put(request.slots[0], question.left);
  put(request.slots[1], question.right);

  const MutableBytes memory{reinterpret_cast<std::uint8_t*>(&request), sizeof request};
  if (machine_ == nullptr) {
    REQUIRE_EQ(guest::run_routine(&request), 1);
  } else {
    machine_->write(request_address, memory);
    machine_->set(0, request_address);
    machine_->set(sim::reg::sp, request_address);
    machine_->set(sim::reg::lr, return_address | (machine_->is_riscv() ? 0 : 1));
    machine_->run(machine_->image().address_of("run_routine"), return_address, 100'000'000);
    put(&request, machine_->read({request_address, sizeof request}));
  }
  return buffer_of({reinterpret_cast<const std::uint8_t*>(request.slots[question.slots.result]),
                    question.left.size()});
}

}  // namespace ferrule::test
