// Checks for testing kernels.
#pragma once

#include <cstdlib>
#include <functional>

#include "base/memory.hpp"
#include "kernel/operands.hpp"
#include "kernel/rig/rig.hpp"
#include "kernel/steps.hpp"
#include "support/testing.hpp"

namespace ferrule::test {

inline std::uint32_t* as_words(Buffer& bytes) {
  return reinterpret_cast<std::uint32_t*>(bytes.data());
}

// Calls `work` with the smallest budget until it has done all its steps.
inline void in_smallest_steps(const std::function<void(kernel::Steps&)>& work) {
  for (std::uint32_t bookmark = 0;;) {
    kernel::Steps steps{bookmark, WorkBudget::smallest()};
    work(steps);
    if (!steps.has_stopped()) return;
    REQUIRE(steps.bookmark() > bookmark);
    bookmark = steps.bookmark();
  }
}

// For a guest that is to do all its steps in one call.
inline Range put_steps(Rig& rig) {
  Buffer zeroed(sizeof(kernel::Steps));
  new (zeroed.data()) kernel::Steps;
  return rig.put(zeroed);
}

inline constexpr Build narrow_builds[] = {Build::m3, Build::m0plus};

// For calls that take the smaller cores tens of millions of instructions.
inline std::span<const Build> builds_for_long_calls() {
  const bool runs_slow_tests = std::getenv("FERRULE_SLOW_TESTS") != nullptr;
  return std::span{core_builds}.first(runs_slow_tests ? std::size(core_builds) : 1);
}

using SecretSource = std::function<Buffer(std::size_t size)>;

// Repeats a traced call on zeros, ones and random secrets. Neither its trace nor what it leaves on
// the stack may change.
inline void check_secrets_stay_hidden(
    const std::function<Call(Rig&, const SecretSource&)>& traced_call,
    std::span<const Build> chosen = builds) {
  Seeded seeded{1};
  const SecretSource zeros = [](std::size_t size) { return Buffer(size); };
  const SecretSource ones = [](std::size_t size) { return Buffer(size, 0xff); };
  const SecretSource random = [&](std::size_t size) { return seeded.bytes(size); };
  for (const Build build : chosen) {
    CAPTURE(folder_of(build));
    Rig rig{build};
    const Call first = traced_call(rig, zeros);
    const Buffer residue = rig.stack_residue();
    // The smaller cores take several times as many instructions.
    const int trials = build == Build::m3 || build == Build::m0plus ? 2 : 4;
    for (int trial = 0; trial < trials; ++trial) {
      rig.reset();
      CHECK_EQ(traced_call(rig, trial == 0 ? ones : random).trace, first.trace);
      CHECK_EQ(rig.stack_residue(), residue);
    }
  }
}

}  // namespace ferrule::test
