// Numbers of up to 24 bits, packed from the lowest bit up (FIPS 203, 4.2.1; FIPS 204, 7.1). The
// caller has checked the lengths, and a polynomial always ends on a whole byte.
#pragma once

#include <cstdint>

namespace ferrule::kernel::lattice {

class BitUnpacker {
 public:
  BitUnpacker(const std::uint8_t* bytes, unsigned width) : next_{bytes}, width_{width} {}

  std::uint32_t take() {
    for (; count_ < width_; count_ += 8) held_ |= std::uint32_t{*next_++} << count_;
    const std::uint32_t value = held_ & ((1U << width_) - 1);
    held_ >>= width_;
    count_ -= width_;
    return value;
  }

 private:
  const std::uint8_t* next_;
  unsigned width_, count_ = 0;
  std::uint32_t held_ = 0;
};

class BitPacker {
 public:
  BitPacker(std::uint8_t* bytes, unsigned width) : next_{bytes}, width_{width} {}

  // Bits of `value` beyond the width are dropped.
  void put(std::uint32_t value) {
    held_ |= (value & ((1U << width_) - 1)) << count_;
    for (count_ += width_; count_ >= 8; count_ -= 8, held_ >>= 8) {
      *next_++ = static_cast<std::uint8_t>(held_);
    }
  }

 private:
  std::uint8_t* next_;
  unsigned width_, count_ = 0;
  std::uint32_t held_ = 0;
};

}  // namespace ferrule::kernel::lattice
