#include "base/constant_time.hpp"
#include "kernel/uint256/divsteps.hpp"

namespace ferrule::kernel::uint256 {
namespace {

// One row of a transition, applied a digit at a time.
struct Row {
  Row(std::int32_t first_factor, std::int32_t second_factor)
      : first{first_factor}, second{second_factor} {}

  void accumulate(std::int32_t x, std::int32_t y) {
    sum += multiply_signed(first, x) + multiply_signed(second, y);
  }

  std::int32_t take_digit() {
    const auto digit = static_cast<std::int32_t>(sum & digit_mask);
    sum >>= batch_steps;
    return digit;
  }

  // The multiple of the modulus that clears the lowest digit, in [-2^29, 2^29).
  std::int32_t clearing_factor(const DigitModulus& modulus) const {
    const std::uint32_t factor = static_cast<std::uint32_t>(sum) * modulus.negated_inverse;
    return static_cast<std::int32_t>(factor << (32 - batch_steps)) >> (32 - batch_steps);
  }

  std::int32_t first;
  std::int32_t second;
  ct::SignedWide sum = 0;
};

}  // namespace

std::int32_t ferrule_divsteps(Transition& transition, std::int32_t level, std::uint32_t f,
                              std::uint32_t g) {
  std::uint32_t u = 1, v = 0, q = 0, r = 1;
  for (int step = 0; step < batch_steps; ++step) {
    const ct::Mask odd = ct::Mask::from_bit(g & 1);
    const ct::Mask swap = odd & ct::Mask::from_top_bit(static_cast<std::uint32_t>(level));
    // (x, y) becomes (y, y - x) on a swap, else (x, y + x) if g is odd.
    const auto combine = [&](std::uint32_t& x, std::uint32_t& y) {
      y += ((x ^ swap.bits()) - swap.bits()) & odd.bits();
      x += y & swap.bits();
    };
    combine(f, g);
    combine(u, q);
    combine(v, r);
    level = (level ^ static_cast<std::int32_t>(swap.bits())) - 1;
    g >>= 1;
    u <<= 1;
    v <<= 1;
  }
  transition = {static_cast<std::int32_t>(u), static_cast<std::int32_t>(v),
                static_cast<std::int32_t>(q), static_cast<std::int32_t>(r)};
  return level;
}

void ferrule_divsteps_apply(const Transition& transition, DigitPair& pair,
                            const DigitModulus& modulus) {
  auto& [d, e] = pair;
  Row upper{transition.u, transition.v};
  Row lower{transition.q, transition.r};
  std::int32_t upper_factor = 0;
  std::int32_t lower_factor = 0;
  for (std::size_t i = 0; i < d.size(); ++i) {
    upper.accumulate(d[i], e[i]);
    lower.accumulate(d[i], e[i]);
    if (i == 0) {
      upper_factor = upper.clearing_factor(modulus);
      lower_factor = lower.clearing_factor(modulus);
    }
    upper.sum += multiply_signed(upper_factor, modulus.value[i]);
    lower.sum += multiply_signed(lower_factor, modulus.value[i]);
    // The lowest digits are zero, and are overwritten in the next round.
    d[i == 0 ? 0 : i - 1] = upper.take_digit();
    e[i == 0 ? 0 : i - 1] = lower.take_digit();
  }
  d.back() = static_cast<std::int32_t>(upper.sum);
  e.back() = static_cast<std::int32_t>(lower.sum);
}

}  // namespace ferrule::kernel::uint256
