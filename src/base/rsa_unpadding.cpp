#include "base/rsa_unpadding.hpp"

#include <bit>

#include "base/constant_time.hpp"

namespace ferrule::ct {
namespace {

// Both are below 2^31.
Mask is_at_most(std::uint32_t left, std::size_t right) {
  return ~Mask::from_top_bit(static_cast<std::uint32_t>(right) - left);
}

struct Separator {
  Mask found;
  std::uint32_t value, bytes_after;
};

// The first byte that `is_separator` picks.
template <class Predicate>
Separator find_separator(Bytes bytes, Predicate is_separator) {
  Separator first{Mask::from_bit(0), 0, 0};
  auto left = static_cast<std::uint32_t>(bytes.size());
  for (const std::uint8_t byte : bytes) {
    const Mask here = is_separator(byte) & ~first.found;
    first = {first.found | here, here.select(byte, first.value),
             here.select(--left, first.bytes_after)};
  }
  return first;
}

}  // namespace

std::uint32_t ferrule_oaep_unpad(const std::uint8_t* block, std::size_t size,
                                 const std::uint8_t* label_hash, std::size_t hash_size) {
  const Bytes data = Bytes{block, size}.subspan(1 + hash_size);
  const Separator separator = find_separator(
      data.subspan(hash_size), [](std::uint8_t byte) { return ~Mask::is_zero(byte); });
  const Mask sound = Mask::is_zero(block[0]) & Mask::equal(separator.value, 1) &
                     equal(data.first(hash_size), {label_hash, hash_size});
  return sound.select(separator.bytes_after, no_message);
}

std::uint32_t ferrule_pkcs1_unpad(const std::uint8_t* block, std::size_t size) {
  const Separator separator = find_separator(Bytes{block, size}.subspan(2), Mask::is_zero);
  const Mask sound = Mask::is_zero(block[0]) & Mask::equal(block[1], 2) & separator.found &
                     is_at_most(separator.bytes_after, size - pkcs1_overhead);
  return sound.select(separator.bytes_after, no_message);
}

std::uint32_t ferrule_pkcs1_unpad_or_replace(std::uint8_t* block, std::size_t size,
                                             const std::uint8_t* alternative,
                                             const std::uint8_t* candidates) {
  // Candidates keep as many bits as the longest message's length plus one has.
  const std::size_t longest = size - pkcs1_overhead;
  const auto kept_bits = static_cast<std::uint32_t>(std::bit_ceil(longest + 2) - 1);
  std::uint32_t alternative_size = 0;
  for (std::size_t i = 0; i < length_candidates_size; i += 2) {
    const std::uint32_t candidate = (candidates[i] * 256U + candidates[i + 1]) & kept_bits;
    alternative_size = is_at_most(candidate, longest).select(candidate, alternative_size);
  }

  const std::uint32_t message_size = ferrule_pkcs1_unpad(block, size);
  const Mask rejected = Mask::equal(message_size, no_message);
  for (std::size_t i = 0; i < size; ++i) {
    block[i] = static_cast<std::uint8_t>(rejected.select(alternative[i], block[i]));
  }
  return rejected.select(alternative_size, message_size);
}

}  // namespace ferrule::ct
