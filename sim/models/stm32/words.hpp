// How the crypto blocks turn bus words into bytes.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace ferrule::models::stm32 {

// The DATATYPE field: 0 as it is, 1 swaps half-words, 2 bytes and 3 bits. Each is its own inverse.
inline std::uint32_t swap_data(std::uint32_t word, std::uint32_t data_type) {
  if (data_type == 0) return word;
  if (data_type == 1) return word << 16 | word >> 16;
  word = __builtin_bswap32(word);
  if (data_type == 2) return word;
  word = (word & 0x0f0f0f0f) << 4 | (word >> 4 & 0x0f0f0f0f);
  word = (word & 0x33333333) << 2 | (word >> 2 & 0x33333333);
  return (word & 0x55555555) << 1 | (word >> 1 & 0x55555555);
}

template <std::size_t Count>
std::array<std::uint8_t, 4 * Count> big_endian_bytes(
    const std::array<std::uint32_t, Count>& words) {
  std::array<std::uint8_t, 4 * Count> bytes{};
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = static_cast<std::uint8_t>(words[i / 4] >> (24 - 8 * (i % 4)));
  }
  return bytes;
}

template <std::size_t Size>
std::array<std::uint32_t, Size / 4> big_endian_words(const std::array<std::uint8_t, Size>& bytes) {
  std::array<std::uint32_t, Size / 4> words{};
  for (std::size_t i = 0; i < Size; ++i) words[i / 4] = words[i / 4] << 8 | bytes[i];
  return words;
}

template <class Words>
bool any_set(const Words& words) {
  return std::any_of(words.begin(), words.end(), [](std::uint32_t word) { return word != 0; });
}

}  // namespace ferrule::models::stm32
