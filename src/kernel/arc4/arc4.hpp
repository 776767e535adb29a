// The ARC4 stream cipher. It indexes its state by secrets.
#pragma once

#include <array>

#include "ferrule/base/bytes.hpp"

namespace ferrule::kernel {

// Its owner wipes it.
class Arc4 {
 public:
  // 1 to 256 bytes.
  explicit Arc4(Bytes key);

  void apply(Bytes input, MutableBytes output);

 private:
  std::array<std::uint8_t, 256> permutation_;
  std::uint8_t i_ = 0, j_ = 0;
};

}  // namespace ferrule::kernel
