#include "kernel/arc4/arc4.hpp"

#include <utility>

namespace ferrule::kernel {

Arc4::Arc4(Bytes key) {
  for (std::size_t i = 0; i < 256; ++i) permutation_[i] = static_cast<std::uint8_t>(i);
  for (std::size_t i = 0, j = 0, at = 0; i < 256; ++i) {
    j = (j + permutation_[i] + key[at]) % 256;
    std::swap(permutation_[i], permutation_[j]);
    if (++at == key.size()) at = 0;
  }
}

void Arc4::apply(Bytes input, MutableBytes output) {
  std::size_t i = i_, j = j_;
  for (std::size_t at = 0; at < input.size(); ++at) {
    i = (i + 1) % 256;
    const std::uint8_t first = permutation_[i];
    j = (j + first) % 256;
    const std::uint8_t second = permutation_[j];
    permutation_[i] = second;
    permutation_[j] = first;
    output[at] = input[at] ^ permutation_[static_cast<std::uint8_t>(first + second)];
  }
  i_ = static_cast<std::uint8_t>(i);
  j_ = static_cast<std::uint8_t>(j);
}

}  // namespace ferrule::kernel
