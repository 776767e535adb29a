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

// A scalar times a point, in the widest non-adjacent form that the point's odd multiples allow.
class Term {
 public:
  Term(const Scalar& scalar, std::span<const Affine> odd_multiples)
      : odd_multiples_{odd_multiples.data()} {
    const std::size_t width = std::bit_width(odd_multiples.size()) + 1;
    std::uint32_t carry = 0;
    for (std::size_t position = 0; position < positions;) {
      if (uint256::bit(scalar, position) == carry) {
        ++position;
        continue;
      }
      std::uint32_t window = carry;
      for (std::size_t i = 0; i < width; ++i) window += uint256::bit(scalar, position + i) << i;
      carry = window >> (width - 1);
      digits_[position] = static_cast<std::int8_t>(window - (carry << width));
      position += width;
    }
  }

  void add_digit(Jacobian& sum, std::size_t position) const {
    const std::int8_t digit = digits_[position];
    if (digit == 0) return;
    Affine addend = odd_multiples_[(digit < 0 ? -digit : digit) / 2];
    if (digit < 0) uint256::subtract(addend.y, prime.value, addend.y);
    add_any(sum, addend);
  }

  static constexpr std::size_t positions = 257;

 private:
  const Affine* odd_multiples_;
  std::array<std::int8_t, positions> digits_{};
};

// Not inlined, so that its frame and that of compute_odd_multiples() share their stack.
[[gnu::noinline]] void accumulate(Jacobian& sum, const Scalar& base_scalar, const Scalar& scalar,
                                  const Table& multiples) {
  const Term base_term{base_scalar, odd_base_multiples};
  const Term term{scalar, multiples};
  sum = {};
  for (std::size_t position = Term::positions; position-- != 0;) {
    if (!is_zero(sum.z)) ferrule_p256_double(sum);
    term.add_digit(sum, position);
    base_term.add_digit(sum, position);
  }
}

}  // namespace

void combine_public(Jacobian& sum, const Scalar& base_scalar, const Scalar& scalar,
                    const Affine& point) {
  Table multiples;
  compute_odd_multiples(multiples, point);
  accumulate(sum, base_scalar, scalar, multiples);
}

}  // namespace ferrule::kernel::p256
