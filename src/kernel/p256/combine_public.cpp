// The double multiplication of signature verification. Everything here is public, so it branches
// freely, and an attacker can steer it into any exceptional case of the group law.
#include "kernel/p256/comb.hpp"

namespace ferrule::kernel::p256 {
namespace {

bool is_zero(const uint256::Number& number) {
  for (const std::uint32_t limb : number) {
    if (limb != 0) return false;
  }
  return true;
}

void add_any(Jacobian& sum, const Affine& addend) {
  if (is_zero(sum.z)) {
    sum = {addend.x, addend.y, one};
    return;
  }
  Element growth;
  ferrule_p256_add(sum, addend, growth);
  if (is_zero(growth) && is_zero(sum.x)) {
    sum = {addend.x, addend.y, one};
    ferrule_p256_double(sum);
  }
}

// The non-adjacent form of width 6: odd digits in [-31, 31], at least five zeros apart.
using SparseDigits = std::array<std::int8_t, 257>;

void recode(SparseDigits& digits, const Scalar& scalar) {
  constexpr std::size_t width = 6;
  digits = {};
  std::uint32_t carry = 0;
  for (std::size_t position = 0; position < digits.size();) {
    if (uint256::bit(scalar, position) == carry) {
      ++position;
      continue;
    }
    std::uint32_t window = carry;
    for (std::size_t i = 0; i < width; ++i) window += uint256::bit(scalar, position + i) << i;
    carry = window >> (width - 1);
    digits[position] = static_cast<std::int8_t>(window - (carry << width));
    position += width;
  }
}

// Not inlined, so that its frame and that of compute_odd_multiples() share their stack.
[[gnu::noinline]] void accumulate(Jacobian& sum, const Scalar& base_scalar, const Scalar& scalar,
                                  const OddMultiples& multiples) {
  SparseDigits digits;
  recode(digits, scalar);
  // Zero is recoded as -n, which is as good where additions may meet any case.
  SignedBits base_bits;
  base_bits.recode(base_scalar);

  sum = {};
  Affine addend;
  for (std::size_t position = digits.size(); position-- != 0;) {
    if (!is_zero(sum.z)) ferrule_p256_double(sum);
    const std::int8_t digit = digits[position];
    if (digit > 0) {
      add_any(sum, multiples[static_cast<std::size_t>(digit / 2)]);
    } else if (digit < 0) {
      addend = multiples[static_cast<std::size_t>(-digit / 2)];
      uint256::subtract(addend.y, prime.value, addend.y);
      add_any(sum, addend);
    }
    if (position >= comb_spacing) continue;
    for (std::size_t comb = 0; comb < combs; ++comb) {
      look_up_comb(addend, base_bits, comb, position);
      add_any(sum, addend);
    }
  }
}

}  // namespace

void combine_public(Jacobian& sum, const Scalar& base_scalar, const Scalar& scalar,
                    const Affine& point) {
  OddMultiples multiples;
  compute_odd_multiples(multiples, point);
  accumulate(sum, base_scalar, scalar, multiples);
}

}  // namespace ferrule::kernel::p256
