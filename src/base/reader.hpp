// The one bounds-checked reader that all parsing goes through.
#pragma once

#include "ferrule/base/bytes.hpp"
#include "ferrule/base/status.hpp"

namespace ferrule {

// A read past the end gives zero or nothing, empties the reader and is remembered, so a parser can
// read a whole structure and ask once. Numbers are big-endian.
class Reader {
 public:
  constexpr Reader() = default;
  constexpr explicit Reader(Bytes input) : input_{input} {}

  std::uint8_t u8() { return static_cast<std::uint8_t>(number(1)); }
  std::uint16_t u16() { return static_cast<std::uint16_t>(number(2)); }
  std::uint32_t u24() { return number(3); }
  std::uint32_t u32() { return number(4); }
  std::uint64_t u64() {
    const std::uint64_t high = u32();
    return high << 32 | u32();
  }
  std::uint32_t number(std::size_t size);

  Bytes take(std::size_t size);
  Bytes rest() { return take(input_.size()); }

  // A field that follows its length. If it is cut short both readers fail; a later failure inside
  // the field is the inner reader's alone.
  Reader prefixed8() { return field(number(1)); }
  Reader prefixed16() { return field(number(2)); }
  Reader prefixed24() { return field(number(3)); }
  Reader field(std::size_t size);

  // What is still to be read, without reading it.
  Bytes unread() const { return input_; }
  bool empty() const { return input_.empty(); }

  // Records the parser's own complaint. The first failure is the one kept.
  void fail(Status reason);

  Status status() const { return status_; }
  // Reports an earlier failure, or trailing bytes.
  Status finish() const {
    return status_ == Status::ok && !empty() ? Status::trailing_bytes : status_;
  }

 private:
  Bytes input_;
  Status status_ = Status::ok;
};

}  // namespace ferrule
