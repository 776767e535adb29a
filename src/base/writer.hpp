// The bounds-checked writer that builds messages in the caller's memory.
#pragma once

#include "ferrule/base/bytes.hpp"
#include "ferrule/base/status.hpp"

namespace ferrule {

// A write that does not fit is dropped and remembered, so a builder can write a whole structure and
// ask once. Numbers are big-endian.
class Writer {
 public:
  // Holds the place of a length, and fills it in when it goes out of scope.
  class [[nodiscard]] Prefix {
   public:
    Prefix(Writer& writer, std::size_t size);
    Prefix(const Prefix&) = delete;
    Prefix& operator=(const Prefix&) = delete;
    ~Prefix();

   private:
    Writer& writer_;
    MutableBytes place_;
    std::size_t start_;
  };

  constexpr explicit Writer(MutableBytes output) : output_{output} {}

  void u8(std::uint8_t value) { number(value, 1); }
  void u16(std::uint16_t value) { number(value, 2); }
  void u24(std::uint32_t value) { number(value, 3); }
  void u32(std::uint32_t value) { number(value, 4); }
  void u64(std::uint64_t value) {
    u32(static_cast<std::uint32_t>(value >> 32));
    u32(static_cast<std::uint32_t>(value));
  }
  void bytes(Bytes data);

  // Room for the caller to fill; empty if there is not that much.
  MutableBytes reserve(std::size_t size);

  Prefix prefixed8() { return {*this, 1}; }
  Prefix prefixed16() { return {*this, 2}; }
  Prefix prefixed24() { return {*this, 3}; }

  MutableBytes written() const { return output_.first(status_ == Status::ok ? size_ : 0); }
  // The size of all that was asked for, whether or not it fitted.
  std::size_t size() const { return size_; }
  Status status() const { return status_; }

 private:
  void number(std::uint32_t value, std::size_t size);

  MutableBytes output_;
  std::size_t size_ = 0;
  Status status_ = Status::ok;
};

}  // namespace ferrule
