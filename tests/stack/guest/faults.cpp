// Planted faults, for the checks to find. The input is a key of 32 bytes.
#include "base/memory.hpp"
#include "ferrule/crypto/block_key.hpp"
#include "guest.hpp"

namespace ferrule::test::guest {
namespace {

Status key_left_on_stack(Inputs inputs) {
  return watched("fault", [&] {
    alignas(4) std::array<volatile std::uint8_t, 35> copy;
    for (std::size_t i = 0; i < 32; ++i) copy[3 + i] = inputs[0][i];
    return Status::ok;
  });
}

// As a compiler spills two limbs.
Status limbs_left_on_stack(Inputs inputs) {
  return watched("fault", [&] {
    std::array<volatile std::uint32_t, 20> frame;
    frame[2] = load_be32(&inputs[0][28]);
    frame[17] = load_be32(&inputs[0][8]);
    return Status::ok;
  });
}

// No search for the key's bytes would find this.
Status schedule_left_on_stack(Inputs inputs) {
  return watched("fault", [&] {
    std::array<volatile std::uint32_t, 3> schedule;
    for (std::size_t i = 0; i < 3; ++i) schedule[i] = load_le32(&inputs[0][4 * i]) * 0x9e3779b9;
    return Status::ok;
  });
}

Status key_never_destroyed(Inputs inputs) {
  alignas(AesKey) static std::uint8_t storage[sizeof(AesKey)];
  return (new (storage) AesKey{inputs[0]})->status();
}

Status deep_frame(Inputs /*inputs*/) {
  return watched("%", [] {
    std::array<volatile std::uint8_t, 4096> frame;
    frame[0] = 1;
    return Status::ok;
  });
}

constexpr Scenario faults[] = {
    {"key left on the stack", key_left_on_stack},
    {"limbs left on the stack", limbs_left_on_stack},
    {"schedule left on the stack", schedule_left_on_stack},
    {"key never destroyed", key_never_destroyed},
    {"deep frame", deep_frame},
};

}  // namespace

constinit const Scenarios faulty_scenarios{faults};

}  // namespace ferrule::test::guest
