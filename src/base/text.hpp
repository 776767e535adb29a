// Builds a message for a person in the caller's memory, without printf.
#pragma once

#include <span>
#include <string_view>

#include "ferrule/base/bytes.hpp"

namespace ferrule {

// Text that does not fit is cut. What is there always ends in a NUL, unless the buffer is empty.
class Text {
 public:
  explicit Text(std::span<char> buffer);

  Text& add(char character);
  Text& add(std::string_view text);
  // Padded with zeros to `width` digits.
  Text& decimal(std::uint32_t value, unsigned width = 1);
  Text& hex(std::uint32_t value, unsigned width = 1);
  // For text from a peer or a file: all but printable ASCII becomes \xNN, and \ becomes \\.
  Text& escaped(Bytes untrusted);

  // For another formatter to write in; then skip() what it wrote.
  std::span<char> unused() const { return buffer_.subspan(size_); }
  void skip(std::size_t count) { size_ += count; }

  bool is_full() const { return size_ + 1 >= buffer_.size(); }
  std::string_view view() const { return {buffer_.data(), size_}; }

 private:
  Text& digits(std::uint32_t value, unsigned base, unsigned width);

  std::span<char> buffer_;
  std::size_t size_ = 0;
};

}  // namespace ferrule
