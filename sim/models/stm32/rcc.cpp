#include "models/stm32/rcc.hpp"

namespace ferrule::models::stm32 {
namespace {

constexpr std::uint32_t control = 0x00;
constexpr unsigned pll_on = 24, hsi48_on = 12, usart1_enable = 4;
constexpr std::uint32_t f4_pll_configuration = 0x04, h7_kernel_clocks = 0x54;
// Far shorter than on silicon, but long enough that firmware has to wait.
constexpr Cycles start_up_cycles = 200;

constexpr bool has_bit(std::uint32_t word, unsigned bit) { return (word >> bit & 1) != 0; }

}  // namespace

struct Rcc::Layout {
  std::uint32_t configuration, ahb2_reset, ahb2_enable, apb2_enable;
  unsigned switch_bits;  // The system clock's switch; its status follows it.
  std::array<Oscillator, 7> oscillators;
  std::size_t oscillator_count;
};

const Rcc::Layout Rcc::f4_layout{
    0x08, 0x14, 0x34, 0x44, 2, {{{0, 1}, {16, 17}, {24, 25}, {26, 27}, {28, 29}}}, 5};
const Rcc::Layout Rcc::h7_layout{
    0x10, 0x84, 0xdc, 0xf0, 3, {{{0, 2}, {7, 8}, {12, 13}, {16, 17}, {24, 25}, {26, 27}, {28, 29}}},
    7};

Rcc::Rcc(std::uint32_t base, Family family)
    : Peripheral{"rcc", base, 0x400}, layout_{family == Family::f4 ? f4_layout : h7_layout} {
  words_[control / 4] = 1;  // The internal oscillator.
  if (family == Family::f4) words_[f4_pll_configuration / 4] = 0x24003010;
}

void Rcc::connect(Peripheral& block, unsigned bit) {
  lines_.push_back({&block, bit});
  block.set_clocked(false);
}

bool Rcc::feeds_usart1() const { return has_bit(word(layout_.apb2_enable), usart1_enable); }

bool Rcc::feeds_rng_kernel(Cycles time) const {
  if (&layout_ == &f4_layout) return is_running(pll_on, time);
  // The other two sources, LSE and LSI, are too slow for the generator's clock check.
  const std::uint32_t source = word(h7_kernel_clocks) >> 8 & 3;
  return source <= 1 && is_running(source == 0 ? hsi48_on : pll_on, time);
}

bool Rcc::is_running(unsigned on_bit, Cycles time) const {
  return has_bit(word(control), on_bit) && time >= ready_at_[on_bit];
}

std::uint32_t Rcc::on_read(std::uint32_t offset) {
  std::uint32_t value = word(offset);
  if (offset == control) {
    for (std::size_t i = 0; i < layout_.oscillator_count; ++i) {
      const auto [on_bit, ready_bit] = layout_.oscillators[i];
      value &= ~(1U << ready_bit);
      if (is_running(on_bit, now())) value |= 1U << ready_bit;
    }
  } else if (offset == layout_.configuration) {
    const std::uint32_t mask = (1U << layout_.switch_bits) - 1;
    value = (value & ~(mask << layout_.switch_bits)) | (value & mask) << layout_.switch_bits;
  }
  return value;
}

void Rcc::on_write(std::uint32_t offset, std::uint32_t value) {
  const std::uint32_t changed = word(offset) ^ value;
  words_[offset / 4] = value;
  if (offset == control) {
    for (unsigned bit = 0; bit < ready_at_.size(); ++bit) {
      if (has_bit(changed, bit)) ready_at_[bit] = now() + start_up_cycles;
    }
  }
  for (const auto [block, bit] : lines_) {
    if (!has_bit(changed, bit)) continue;
    if (offset == layout_.ahb2_enable) block->set_clocked(has_bit(value, bit));
    if (offset == layout_.ahb2_reset) block->set_reset_line(has_bit(value, bit));
  }
}

}  // namespace ferrule::models::stm32
