// Loops over limbs are unrolled, so that numbers stay in registers and the prime's limbs fold away.
#include "kernel/p256/sparse_field.hpp"

#include "base/multiply.hpp"

namespace ferrule::kernel::p256 {
namespace {

using uint256::limbs;

// Returns the low half, and leaves the high half in `carry`.
[[gnu::always_inline]] inline std::uint32_t split(ct::Wide column, std::uint32_t& carry) {
  carry = static_cast<std::uint32_t>(column >> 32);
  return static_cast<std::uint32_t>(column);
}

// Returns the carry.
[[gnu::always_inline]] inline std::uint32_t add_prime_if(std::uint32_t bit, Element& sum,
                                                         const Element& number) {
  const std::uint32_t mask = ct::Mask::from_bit(bit).bits();
  std::uint32_t carry = 0;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < limbs; ++i) {
    sum[i] = split(ct::Wide{number[i]} + (prime.value[i] & mask) + carry, carry);
  }
  return carry;
}

// For top * 2^256 + number, which is below twice the prime. Adding 2^256 - prime carries out if the
// number has reached the prime.
[[gnu::always_inline]] inline void subtract_prime_if_due(Element& result, const Element& number,
                                                         std::uint32_t top) {
  Element reduced;
  std::uint32_t carry = 1;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < limbs; ++i) {
    reduced[i] = split(ct::Wide{number[i]} + ~prime.value[i] + carry, carry);
  }
  const ct::Mask is_due = ct::Mask::from_bit(carry | top);
#pragma GCC unroll 8
  for (std::size_t i = 0; i < limbs; ++i) result[i] = is_due.select(reduced[i], number[i]);
}

}  // namespace

void SparseField::add(Element& sum, const Element& left, const Element& right) {
  Element whole;
  std::uint32_t carry = 0;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < limbs; ++i) {
    whole[i] = split(ct::Wide{left[i]} + right[i] + carry, carry);
  }
  subtract_prime_if_due(sum, whole, carry);
}

void SparseField::subtract(Element& difference, const Element& left, const Element& right) {
  Element whole;
  std::uint32_t carry = 1;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < limbs; ++i) {
    whole[i] = split(ct::Wide{left[i]} + ~right[i] + carry, carry);
  }
  add_prime_if(carry ^ 1, difference, whole);
}

void SparseField::multiply(Element& product, const Element& left, const Element& right) {
  Element sum{};
  std::uint32_t top = 0;
  for (const std::uint32_t factor : right) {
    std::uint32_t carry = 0, overflow = 0;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < limbs; ++i) {
      sum[i] = split(ct::multiply_wide(left[i], factor) + sum[i] + carry, carry);
    }
    top = split(ct::Wide{top} + carry, overflow);

    // Adding m times the prime clears the lowest limb m, which is then dropped. The prime's top two
    // limbs make m (2^32 - 1), which is -m, with m - 1 above it unless m is zero.
    const std::uint32_t m = sum[0];
    sum[0] = sum[1];
    sum[1] = sum[2];
    sum[2] = split(ct::Wide{sum[3]} + m, carry);
    sum[3] = split(ct::Wide{sum[4]} + carry, carry);
    sum[4] = split(ct::Wide{sum[5]} + carry, carry);
    sum[5] = split(ct::Wide{sum[6]} + m + carry, carry);
    sum[6] = split(ct::Wide{sum[7]} + (0 - m) + carry, carry);
    sum[7] = split(ct::Wide{top} + (m - ct::top_bit(m | (0 - m))) + carry, carry);
    top = overflow + carry;
  }
  subtract_prime_if_due(product, sum, top);
}

void SparseField::times_three_halves(Element& element) {
  Element half;
  const std::uint32_t top = add_prime_if(element[0] & 1, half, element);
#pragma GCC unroll 8
  for (std::size_t i = 0; i < limbs; ++i) {
    half[i] = half[i] >> 1 | (i + 1 < limbs ? half[i + 1] : top) << 31;
  }
  add(element, element, half);
}

}  // namespace ferrule::kernel::p256
