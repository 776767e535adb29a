// The RNG of the F2, F4, F7 and H7.
#pragma once

#include "models/stm32/rcc.hpp"

namespace ferrule::models::stm32 {

class Rng final : public Peripheral {
 public:
  Rng(std::uint32_t base, const Rcc& rcc, Cycles word_cycles, std::optional<std::uint64_t> seed)
      : Peripheral{"rng", base, 0x400}, rcc_{rcc}, word_cycles_{word_cycles}, seed_{seed} {}

  // What a failed noise source yields, so that a test can look for it in the output.
  static constexpr std::uint32_t tainted_mask = 0xffffff00, tainted_mark = 0xbadbad00;

 private:
  std::uint32_t on_read(std::uint32_t offset) override;
  void on_write(std::uint32_t offset, std::uint32_t value) override;
  void on_reset() override { state_ = {}; }
  void on_fault(Fault fault) override;
  void catch_up() override;

  bool is_enabled() const;
  bool has_clock_error() const;
  bool is_ready() const;
  void fail_seed();
  std::uint32_t take_word();
  std::uint32_t noise();

  struct State {
    std::uint32_t control = 0, latched = 0;
    Cycles ready_at = 0;
    unsigned tainted_words = 0;  // Left in the pipeline by a seed error.
  };

  const Rcc& rcc_;
  Cycles word_cycles_;
  std::optional<std::uint64_t> seed_;
  State state_;
};

}  // namespace ferrule::models::stm32
