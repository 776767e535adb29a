// Limbs on the stack, for work on secrets.
#pragma once

#include "kernel/bignum/limbs.hpp"
#include "kernel/wipe_stack.hpp"

namespace ferrule::kernel::bignum {

// Calls `work` with a span of zeroed limbs, then wipes them and what the work spilt. Not inlined,
// so that the caller takes no stack for a size that it does not use.
template <std::size_t Limbs, class Work>
[[gnu::noinline]] void with_workspace(const Work& work) {
  Secret<Limbs, Limb> workspace;
  // The frames are deepest on Cortex-M0+.
  run_and_wipe_stack<512>([&] { work(std::span<Limb>{workspace}); });
}

}  // namespace ferrule::kernel::bignum
