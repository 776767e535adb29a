// The reset and clock controller: oscillators that take time to start, and the crypto blocks' clock
// and reset lines. Other registers only keep what is written. Frequencies are not modelled.
#pragma once

#include <array>

#include "models/peripheral.hpp"

namespace ferrule::models::stm32 {

class Rcc final : public Peripheral {
 public:
  enum class Family : std::uint8_t { f4, h7 };

  Rcc(std::uint32_t base, Family family);

  // Puts a block behind this bit of AHB2ENR and AHB2RSTR.
  void connect(Peripheral& block, unsigned bit);

  bool feeds_usart1() const;
  bool feeds_rng_kernel(Cycles time) const;

 private:
  struct Oscillator {
    unsigned on_bit, ready_bit;
  };
  struct Layout;
  struct Line {
    Peripheral* block;
    unsigned bit;
  };

  std::uint32_t on_read(std::uint32_t offset) override;
  void on_write(std::uint32_t offset, std::uint32_t value) override;
  bool is_running(unsigned on_bit, Cycles time) const;
  std::uint32_t word(std::uint32_t offset) const { return words_[offset / 4]; }

  static const Layout f4_layout, h7_layout;
  const Layout& layout_;
  std::array<std::uint32_t, 0x100> words_{};
  std::array<Cycles, 32> ready_at_{};  // By the oscillator's bit in CR.
  std::vector<Line> lines_;
};

}  // namespace ferrule::models::stm32
