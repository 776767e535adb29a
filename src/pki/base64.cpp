#include "pki/base64.hpp"

#include "base/constant_time.hpp"

namespace ferrule::pki {
namespace {

ct::Mask in_range(std::uint32_t character, std::uint32_t first, std::uint32_t last) {
  return ~ct::Mask::from_top_bit((character - first) | (last - character));
}

// One more than the digit's value; zero for any other character.
std::uint32_t digit_plus_one(std::uint32_t character) {
  return in_range(character, 'A', 'Z').select(character - 'A' + 1, 0) |
         in_range(character, 'a', 'z').select(character - 'a' + 27, 0) |
         in_range(character, '0', '9').select(character - '0' + 53, 0) |
         ct::Mask::equal(character, '+').select(63, 0) |
         ct::Mask::equal(character, '/').select(64, 0);
}

std::uint8_t character_of(std::uint32_t digit) {
  return static_cast<std::uint8_t>(in_range(digit, 0, 25).select(digit + 'A', 0) |
                                   in_range(digit, 26, 51).select(digit - 26 + 'a', 0) |
                                   in_range(digit, 52, 61).select(digit - 52 + '0', 0) |
                                   ct::Mask::equal(digit, 62).select('+', 0) |
                                   ct::Mask::equal(digit, 63).select('/', 0));
}

}  // namespace

void encode_base64(Bytes data, MutableBytes text) {
  for (std::size_t from = 0, to = 0; from < data.size(); from += 3, to += 4) {
    const std::size_t left = data.size() - from;
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < 3; ++i) bits = bits << 8 | (i < left ? data[from + i] : 0U);
    for (std::size_t i = 0; i < 4; ++i) {
      text[to + i] = i <= left ? character_of(bits >> (18 - 6 * i) & 63) : std::uint8_t{'='};
    }
  }
}

Base64Result decode_base64(Bytes text, MutableBytes output) {
  Base64Result result;
  std::uint32_t bits = 0;
  unsigned bit_count = 0;
  bool padded = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::uint32_t digit = digit_plus_one(text[i]);
    // Which characters are digits is the file's layout, and is public.
    if (ct::Mask::is_zero(digit).declassify()) {
      if (text[i] == '=') {
        padded = true;
      } else if (!is_white_space(text[i])) {
        return {0, text.subspan(i)};
      }
      continue;
    }
    if (padded) return {0, text.subspan(i)};
    bits = bits << 6 | (digit - 1);
    bit_count += 6;
    if (bit_count < 8) continue;
    bit_count -= 8;
    if (result.size < output.size()) {
      output[result.size] = static_cast<std::uint8_t>(bits >> bit_count);
    }
    ++result.size;
  }
  if (bit_count == 6) return {0, text.last(1)};  // A digit alone makes no byte.
  return result;
}

}  // namespace ferrule::pki
