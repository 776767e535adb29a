// Base64 (RFC 4648, 4) that shows no digit's value in its timing or its addresses.
#pragma once

#include "ferrule/base/bytes.hpp"

namespace ferrule::pki {

struct Base64Result {
  std::size_t size = 0;  // Of all the data, whether or not it fitted.
  Bytes fault{};         // The text from its first mistake on; empty if it has none.
};

// Writes as much as fits in `output`, which may overlap the text if it does not start after it.
// White space is ignored, and padding may be left out.
Base64Result decode_base64(Bytes text, MutableBytes output);

constexpr std::size_t base64_size(std::size_t data_size) { return (data_size + 2) / 3 * 4; }

// Writes base64_size() characters, with padding and no line ends. It reads each three bytes before
// it writes their four characters.
void encode_base64(Bytes data, MutableBytes text);

constexpr bool is_white_space(std::uint8_t character) {
  return character == ' ' || (character >= '\t' && character <= '\r');
}

}  // namespace ferrule::pki
