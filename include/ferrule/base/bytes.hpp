// Bytes travel as spans, with the size in the type when it is fixed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace ferrule {

using Bytes = std::span<const std::uint8_t>;
using MutableBytes = std::span<std::uint8_t>;

template <std::size_t Size>
using FixedBytes = std::span<const std::uint8_t, Size>;
template <std::size_t Size>
using MutableFixedBytes = std::span<std::uint8_t, Size>;

// The same memory, seen as bytes or as text. Neither has a terminating NUL.
inline Bytes bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}
inline std::string_view text_of(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace ferrule
