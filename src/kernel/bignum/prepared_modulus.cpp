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

// Leaves R^2 modulo the modulus at the start of `dividend`, which has 2 * count + 4 limbs. `used`
// counts the modulus's limbs without its padding.
void divide_r_squared(Limb* dividend, const Modulus& modulus, std::size_t used) {
  const std::size_t count = modulus.count;
  set_small(dividend, 2 * count + 4, 0);
  dividend[2 * count] = 1;

  const QuotientEstimator estimator{modulus.value, used};
  for (Limb* remainder = dividend + 2 * count + 1 - used; remainder != dividend;) {
    const Limb quotient = estimator.estimate(remainder);
    --remainder;
    const Limb top = remainder[count] - ferrule_subtract_multiple(remainder, quotient, &modulus);
    if (top != 0 || !is_below(remainder, modulus))
      ferrule_subtract_multiple(remainder, 1, &modulus);
  }
}

}  // namespace

PreparedModulus::PreparedModulus(Bytes bytes, Limb* memory)
    : Modulus{memory, limbs_for(bytes.size()), 0, nullptr}, r_squared{memory + count} {
  load(memory, count, bytes);
  inverse = negated_inverse(value[0]);
  scratch = r_squared + count;
  divide_r_squared(r_squared, *this, (bytes.size() + sizeof(Limb) - 1) / sizeof(Limb));
}

// Doubling gives 2^count in Montgomery form, and five squarings make that 2^(32 * count).
PreparedModulus::PreparedModulus(Bytes bytes, Limb* memory, KeptSecret /*tag*/)
    : Modulus{memory, limbs_for(bytes.size()), 0, nullptr}, r_squared{memory + count} {
  load(memory, count, bytes);
  inverse = negated_inverse(value[0]);
  scratch = r_squared + count;

  std::size_t bit = 8 * (bytes.size() - 1);
  set_small(r_squared, count, 0);
  r_squared[bit / limb_bits] = Limb{1} << bit % limb_bits;
  for (; bit < (limb_bits + 1) * count; ++bit) {
    ferrule_modular_add(r_squared, r_squared, r_squared, this);
  }
  for (int round = 0; round < 5; ++round) {
    ferrule_montgomery_multiply(r_squared, r_squared, r_squared, this);
  }
}

}  // namespace ferrule::kernel::bignum
