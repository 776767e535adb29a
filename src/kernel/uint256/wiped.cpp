#include "kernel/uint256/wiped.hpp"

namespace ferrule::kernel::uint256 {

[[gnu::noinline]] void wipe_callee_frames() {
  // The deepest are the portable point addition and ladder, with a multiplication under them.
  std::array<std::uint32_t, 36 * sizeof(void*)> frames;
  wipe(frames.data(), sizeof frames);
}

}  // namespace ferrule::kernel::uint256
