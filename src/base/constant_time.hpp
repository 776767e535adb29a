// A secret condition is a mask, not a bool, so that it cannot be branched on by accident.
#pragma once

#include <cstdint>

#include "ferrule/base/bytes.hpp"

#ifdef FERRULE_MEMCHECK
#include <valgrind/memcheck.h>
#endif

// A label that tells ./run constant-time where a value is made public, and in which registers. It
// is spelt as a mapping symbol, which debuggers and disassemblers pass over.
#if defined(__thumb__)
#define FERRULE_PUBLIC_LABEL(registers, then) "$t.public." registers ".%=:" then
#elif defined(__riscv)
#define FERRULE_PUBLIC_LABEL(registers, then) "$x.public." registers ".%=:" then
#else
#define FERRULE_PUBLIC_LABEL(registers, then) ""
#endif

namespace ferrule::ct {

// Hides a value from the optimiser, which would otherwise turn masking back into a branch.
inline std::uint32_t opaque(std::uint32_t value) {
  asm("" : "+r"(value));
  return value;
}

// The same where only Clang needs it, and it would cost GCC time. Clang takes the top bit of a
// difference for a comparison, and a product with one bit for a choice, and may branch on either.
[[gnu::always_inline]] inline std::uint32_t opaque_to_clang(std::uint32_t value) {
#ifdef __clang__
  value = opaque(value);
#endif
  return value;
}

// A secret sign or borrow, as 0 or 1.
[[gnu::always_inline]] inline std::uint32_t top_bit(std::uint32_t word) {
  return opaque_to_clang(opaque_to_clang(word) >> 31);
}

// Marks a value that was computed from a secret as public, so that code may branch on it or index
// by it. Say why beside each call, and in docs/constant-time.md. It takes no instruction.
[[nodiscard, gnu::always_inline]] inline std::uint32_t declassify(std::uint32_t value) {
#ifdef FERRULE_MEMCHECK
  VALGRIND_MAKE_MEM_DEFINED(&value, sizeof value);
#endif
  asm inline(FERRULE_PUBLIC_LABEL("%0", "") : "+r"(value));
  return value;
}

// The same for bytes, where they lie. The NOP keeps other paths from joining at the label.
[[gnu::always_inline]] inline void declassify(Bytes bytes) {
#ifdef FERRULE_MEMCHECK
  VALGRIND_MAKE_MEM_DEFINED(bytes.data(), bytes.size());
#endif
  asm volatile inline(FERRULE_PUBLIC_LABEL("%0.%1", "nop")
                      :
                      : "r"(bytes.data()), "r"(bytes.size())
                      : "memory");
}

// All ones or all zeros.
class Mask {
 public:
  static Mask from_bit(std::uint32_t bit) { return Mask{opaque(0U - opaque_to_clang(bit))}; }
  static Mask from_top_bit(std::uint32_t word) {
    return Mask{opaque(0U - (opaque_to_clang(word) >> 31))};
  }
  static Mask is_zero(std::uint32_t value) { return from_top_bit(~value & (value - 1)); }
  static Mask equal(std::uint32_t left, std::uint32_t right) { return is_zero(left ^ right); }

  std::uint32_t bits() const { return bits_; }
  std::uint32_t select(std::uint32_t if_set, std::uint32_t if_clear) const {
    return if_clear ^ (bits_ & (if_set ^ if_clear));
  }

  Mask operator~() const { return Mask{~bits_}; }
  Mask operator&(Mask other) const { return Mask{bits_ & other.bits_}; }
  Mask operator|(Mask other) const { return Mask{bits_ | other.bits_}; }

  [[nodiscard]] bool declassify() const { return ct::declassify(bits_) != 0; }

 private:
  explicit Mask(std::uint32_t bits) : bits_{bits} {}
  std::uint32_t bits_;
};

// Both have one length.
Mask equal(Bytes left, Bytes right);
Mask is_zero(Bytes bytes);

}  // namespace ferrule::ct
