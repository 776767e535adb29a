// Cortex-M4 cycles at zero wait states. The rules are tabled in docs/simulator.md; every published
// figure, the peers' too, was measured by them, so a change here makes those incomparable.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace ferrule::sim {

// Extra cycles of a taken branch. The technical reference manual gives 1 to 3.
inline constexpr unsigned pipeline_refill = 2;

// What is known about a straight run of instructions before it executes.
struct Decoded {
  std::uint32_t instructions = 0;
  std::uint32_t cycles = 0;      // Without the refill.
  bool divides = false;          // On silicon, its time depends on the operands.
  bool multiplies_long = false;  // So does this one's, on a Cortex-M3.
  bool uses_fpu = false;
  bool needs_alignment = false;  // Has a multi-word or floating-point load or store.
};

class Decoder {
 public:
  Decoder();
  ~Decoder();
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  // Throws Error unless `code` is all Thumb instructions.
  Decoded decode(std::span<const std::uint8_t> code) const;

 private:
  std::size_t capstone_ = 0;
};

}  // namespace ferrule::sim
