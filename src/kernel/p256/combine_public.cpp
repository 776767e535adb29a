// The double multiplication of signature verification. Everything here is public, so it branches
// freely, and an attacker can steer it into any exceptional case of the group law.
#include <bit>

#include "kernel/p256/base_tables.hpp"
#include "kernel/p256/point.hpp"

namespace ferrule::kernel::p256 {
namespace {

bool is_zero(const uint256::Number& number) {
  for (const std::uint32_t limb : number) {
    if (limb != 0) return false;
  }
  return true;
}

void set(Jacobian& point, const Affine& value) { point = {value.x, value.y, one}; }

void add_any(Jacobian& sum, const Affine& addend) {
  if (is_zero(sum.z)) return set(sum, addend);
  Element growth;
  ferrule_p256_add(sum, addend, growth);
  if (is_zero(growth) && is_zero(sum.x)) {
    set(sum, addend);
    ferrule_p256_double(sum);
  }
}

// In the widest non-adjacent form that so many odd multiples allow.
void recode_sparsely(SparseDigits& digits, const Scalar& scalar, std::size_t odd_multiples) {
  const std::size_t width = std::bit_width(odd_multiples) + 1;
  digits = {};
  std::uint32_t carry = 0;
  for (std::size_t position = 0; position <= 256;) {
    if (uint256::bit(scalar, position) == carry) {
      ++position;
      continue;
    }
    std::uint32_t window = carry;
    for (std::size_t i = 0; i < width; ++i) window += uint256::bit(scalar, position + i) << i;
    carry = window >> (width - 1);
    digits[position / 4] = static_cast<std::int8_t>(4 * (window - (carry << width)) + position % 4);
    position += width;
  }
}

bool has_digit_at(std::int8_t packed, int place) { return packed != 0 && (packed & 3) == place; }

void add_digit(Jacobian& sum, const Affine* odd_multiples, std::int8_t packed) {
  const int digit = packed >> 2;
  Affine addend = odd_multiples[(digit < 0 ? -digit : digit) / 2];
  if (digit < 0) uint256::subtract(addend.y, prime.value, addend.y);
  add_any(sum, addend);
}

}  // namespace

void Combination::set_scalars(const Scalar& base_scalar, const Scalar& scalar) {
  recode_sparsely(base_digits, base_scalar, odd_base_multiples.size());
  recode_sparsely(digits, scalar, multiples.size());
  sum.z = {};
}

void Combination::compute(FixedBytes<64> point, Steps& steps) {
  if (steps.due(52000)) compute_odd_multiples(multiples, point);
  constexpr std::size_t bytes_a_step = 5;
  steps.repeat(digits.size() / bytes_a_step, 50000, [&](std::size_t step) {
    const std::size_t first = digits.size() - step * bytes_a_step;
    for (std::size_t at = first; at-- != first - bytes_a_step;) {
      const std::int8_t digit = digits[at], base_digit = base_digits[at];
      for (int place = 3; place >= 0; --place) {
        if (!is_zero(sum.z)) ferrule_p256_double(sum);
        if (has_digit_at(digit, place)) add_digit(sum, multiples.data(), digit);
        if (has_digit_at(base_digit, place)) add_digit(sum, odd_base_multiples.data(), base_digit);
      }
    }
  });
}

}  // namespace ferrule::kernel::p256
