// Wiping for curve arithmetic, whose innermost functions run too often to wipe their own frames.
#pragma once

#include "ferrule/base/secret.hpp"

namespace ferrule::kernel::uint256 {

// A plain value that is zeroed when it goes out of scope. Unlike a Secret, it starts undefined.
template <class Value>
struct Wiped : Value {
  ~Wiped() { wipe(static_cast<Value*>(this), sizeof(Value)); }
};

// Zeroes the stack that the caller's calls to field and point arithmetic have used.
void wipe_callee_frames();

}  // namespace ferrule::kernel::uint256
