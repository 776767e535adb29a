// Numbers of up to 24 bits, packed from the lowest bit up (FIPS 203, 4.2.1; FIPS 204, 7.1). The
// caller has checked the lengths, and a polynomial always ends on a whole 32-bit word.
#pragma once

#include "base/memory.hpp"

namespace ferrule::kernel::lattice {

class BitUnpacker {
 public:
  BitUnpacker(const std::uint8_t* bytes, unsigned width) : next_{bytes}, width_{width} {}

  std::uint32_t take() {
    std::uint32_t value = held_;
    if (count_ < width_) {
      const std::uint32_t word = load_le32(next_);
      next_ += 4;
      value |= word << count_;
      held_ = word >> (width_ - count_);
      count_ += 32;
    } else {
      held_ >>= width_;
    }
    count_ -= width_;
    return value & ((1U << width_) - 1);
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
    value &= (1U << width_) - 1;
    held_ |= value << count_;
    count_ += width_;
    if (count_ < 32) return;
    store_le32(next_, held_);
    next_ += 4;
    count_ -= 32;
    held_ = value >> (width_ - count_);
  }

 private:
  std::uint8_t* next_;
  unsigned width_, count_ = 0;
  std::uint32_t held_ = 0;
};

}  // namespace ferrule::kernel::lattice
