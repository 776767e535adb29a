// The constants of a modulus. For a public one R^2 comes from a long division, which costs about as
// much as one Montgomery multiplication.
#include <bit>

#include "kernel/bignum/montgomery.hpp"

namespace ferrule::kernel::bignum {
namespace {

// Estimates quotient limbs from the leading 64 bits: never too large, and rarely one too small.
class QuotientEstimator {
 public:
  QuotientEstimator(const Limb* divisor, std::size_t used)
      : used_{used}, shift_{std::countl_zero(divisor[used - 1])} {
    // reciprocal = 2^126 / rounded_up, a bit at a time: small cores have no such division.
    const std::uint64_t rounded_up = (leading_bits(divisor) >> 1) + 1;
    std::uint64_t remainder = std::uint64_t{1} << 62;
    for (int bit = 0; bit < 64; ++bit) {
      remainder <<= 1;
      reciprocal_ <<= 1;
      if (remainder >= rounded_up) {
        remainder -= rounded_up;
        reciprocal_ |= 1;
      }
    }
  }

  // remainder * 2^32 / divisor, where the remainder is below the divisor.
  Limb estimate(const Limb* remainder) const {
    const std::uint64_t leading = leading_bits(remainder);
    const std::uint64_t product = high(leading) * high(reciprocal_) +
                                  high(high(leading) * low(reciprocal_)) +
                                  high(low(leading) * high(reciprocal_));
    return static_cast<Limb>(product >> 31);
  }

 private:
  static std::uint64_t high(std::uint64_t value) { return value >> limb_bits; }
  static std::uint64_t low(std::uint64_t value) { return static_cast<Limb>(value); }

  // The 64 bits from the place of the divisor's highest bit down.
  std::uint64_t leading_bits(const Limb* number) const {
    const auto from_top = [&](std::size_t place) -> std::uint64_t {
      return place < used_ ? number[used_ - 1 - place] : 0;
    };
    return (from_top(0) << limb_bits | from_top(1)) << shift_ | high(from_top(2) << shift_);
  }

  std::size_t used_;
  int shift_;
  std::uint64_t reciprocal_ = 0;
};

bool is_below(const Limb* number, const Modulus& modulus) {
  std::size_t place = modulus.count - 1;
  while (place > 0 && number[place] == modulus.value[place]) --place;
  return number[place] < modulus.value[place];
}

// Leaves R^2 modulo the modulus at the start of `dividend`, which has 2 * count + 4 limbs.
void divide_r_squared(Limb* dividend, const Modulus& modulus, std::size_t size, Steps& steps) {
  const std::size_t count = modulus.count;
  const std::size_t used = (size + sizeof(Limb) - 1) / sizeof(Limb);
  if (steps.due(10 * count)) {
    set_small(dividend, 2 * count + 4, 0);
    dividend[2 * count] = 1;
  }

  const QuotientEstimator estimator{modulus.value, used};
  const std::size_t rows = 2 * count + 1 - used;
  // The cost is that of a row which needs correcting, since a peer may pick the modulus.
  steps.repeat(rows, 15 * count + 100, [&](std::size_t row) {
    Limb* const remainder = dividend + rows - 1 - row;
    const Limb quotient = estimator.estimate(remainder + 1);
    const Limb top = remainder[count] - ferrule_subtract_multiple(remainder, quotient, &modulus);
    if (top != 0 || !is_below(remainder, modulus))
      ferrule_subtract_multiple(remainder, 1, &modulus);
  });
}

// Doubling gives 2^count in Montgomery form, and five squarings make that 2^(32 * count).
void double_to_r_squared(Limb* power, const Modulus& modulus, std::size_t size, Steps& steps) {
  const std::size_t count = modulus.count;
  const std::size_t bit = 8 * (size - 1);
  if (steps.due(5 * count)) {
    set_small(power, count, 0);
    power[bit / limb_bits] = Limb{1} << bit % limb_bits;
  }
  steps.repeat((limb_bits + 1) * count - bit, 14 * count + 50,
               [&](std::size_t) { ferrule_modular_add(power, power, power, &modulus); });
  steps.repeat(5, square_cycles(count),
               [&](std::size_t) { ferrule_montgomery_multiply(power, power, power, &modulus); });
}

// Its scratch comes after the value and `gap` numbers more.
Modulus load_modulus(Bytes bytes, Limb* memory, std::size_t gap) {
  const std::size_t count = limbs_for(bytes.size());
  load(memory, count, bytes);
  return {memory, count, negated_inverse(memory[0]), memory + (1 + gap) * count};
}

}  // namespace

PreparedModulus::PreparedModulus(Bytes bytes, Limb* memory)
    : Modulus(load_modulus(bytes, memory, 1)), r_squared{memory + count} {
  Steps steps;
  divide_r_squared(r_squared, *this, bytes.size(), steps);
}

PreparedModulus::PreparedModulus(Bytes bytes, Limb* memory, KeptSecret /*tag*/)
    : Modulus(load_modulus(bytes, memory, 1)), r_squared{memory + count} {
  Steps steps;
  double_to_r_squared(r_squared, *this, bytes.size(), steps);
}

PreparedModulus::PreparedModulus(Bytes bytes, Limb* passing, Limb* kept, Steps& steps)
    : Modulus{load_modulus(bytes, passing, 0)}, r_squared{kept} {
  steps.stage([&] { divide_r_squared(r_squared, *this, bytes.size(), steps); });
}

PreparedModulus::PreparedModulus(Bytes bytes, Limb* passing, Limb* kept, Steps& steps,
                                 KeptSecret /*tag*/)
    : Modulus{load_modulus(bytes, passing, 0)}, r_squared{kept} {
  double_to_r_squared(r_squared, *this, bytes.size(), steps);
}

}  // namespace ferrule::kernel::bignum
