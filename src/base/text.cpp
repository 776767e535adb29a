#include "base/text.hpp"

#include <array>

namespace ferrule {

Text::Text(std::span<char> buffer) : buffer_{buffer} {
  if (!buffer_.empty()) buffer_[0] = '\0';
}

Text& Text::add(char character) {
  if (size_ + 1 < buffer_.size()) {
    buffer_[size_++] = character;
    buffer_[size_] = '\0';
  }
  return *this;
}

Text& Text::add(std::string_view text) {
  for (const char character : text) add(character);
  return *this;
}

Text& Text::decimal(std::uint32_t value, unsigned width) { return digits(value, 10, width); }

Text& Text::hex(std::uint32_t value, unsigned width) { return digits(value, 16, width); }

Text& Text::digits(std::uint32_t value, unsigned base, unsigned width) {
  std::array<char, 10> reversed{};
  unsigned count = 0;
  do {
    reversed[count++] = "0123456789abcdef"[value % base];
    value /= base;
  } while (value != 0);
  for (; width > count; --width) add('0');
  while (count != 0) add(reversed[--count]);
  return *this;
}

Text& Text::escaped(Bytes untrusted) {
  for (const std::uint8_t byte : untrusted) {
    if (byte == '\\') {
      add("\\\\");
    } else if (byte >= ' ' && byte <= '~') {
      add(static_cast<char>(byte));
    } else {
      add("\\x").hex(byte, 2);
    }
  }
  return *this;
}

}  // namespace ferrule
