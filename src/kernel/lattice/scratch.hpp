// Working memory for secrets.
#pragma once

#include "ferrule/base/secret.hpp"

namespace ferrule::kernel::lattice {

// The deepest that the kernels go below their workspace, with a margin.
inline constexpr std::size_t stack_words = 448;

// Like Secret, but not zeroed at the start, which for kilobytes takes a while.
template <std::size_t Size, class Element = std::uint8_t>
struct alignas(std::uint32_t) Scratch : std::array<Element, Size> {
  Scratch() = default;
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { wipe(this->data(), Size * sizeof(Element)); }
};

}  // namespace ferrule::kernel::lattice
