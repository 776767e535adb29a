// Storage that wipes itself, and comparison that leaks only its verdict.
#pragma once

#include <array>

#include "ferrule/base/bytes.hpp"

namespace ferrule {

// Zeroes memory in a way that the compiler cannot drop.
void wipe(void* memory, std::size_t size);
inline void wipe(MutableBytes bytes) { wipe(bytes.data(), bytes.size()); }

// Takes the same time wherever the contents differ. The lengths are not secret.
[[nodiscard]] bool equal_in_constant_time(Bytes left, Bytes right);

// An array that starts zeroed and is zeroed again when it goes out of scope.
template <std::size_t Size, class Element = std::uint8_t>
struct Secret : std::array<Element, Size> {
  constexpr Secret() : std::array<Element, Size>{} {}
  Secret(const Secret&) = default;
  Secret& operator=(const Secret&) = default;
  ~Secret() { clear(); }

  void clear() { wipe(this->data(), Size * sizeof(Element)); }

  std::span<Element> first(std::size_t count) { return {this->data(), count}; }
  std::span<const Element> first(std::size_t count) const { return {this->data(), count}; }
};

}  // namespace ferrule
