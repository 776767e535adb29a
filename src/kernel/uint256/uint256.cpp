#include "kernel/uint256/uint256.hpp"

#include "base/memory.hpp"
#include "base/multiply.hpp"

namespace ferrule::kernel::uint256 {
namespace {

// Adds number * factor to the eight limbs at `sum`, and returns the limb that is carried out.
std::uint32_t add_multiple(std::uint32_t* sum, const Number& number, std::uint32_t factor) {
  std::uint32_t carry = 0;
  for (std::size_t i = 0; i < limbs; ++i) {
    const ct::Wide column = ct::multiply_wide(number[i], factor) + sum[i] + carry;
    sum[i] = static_cast<std::uint32_t>(column);
    carry = static_cast<std::uint32_t>(column >> 32);
  }
  return carry;
}

}  // namespace

void load_big_endian(Number& number, FixedBytes<32> bytes) {
  for (std::size_t i = 0; i < limbs; ++i) number[limbs - 1 - i] = load_be32(&bytes[4 * i]);
}

void store_big_endian(MutableFixedBytes<32> bytes, const Number& number) {
  for (std::size_t i = 0; i < limbs; ++i) store_be32(&bytes[4 * i], number[limbs - 1 - i]);
}

[[gnu::noinline]] void copy_apart(Number& to, const Number& from) { to = from; }

ct::Mask is_zero(const Number& number) {
  std::uint32_t any = 0;
  for (const std::uint32_t limb : number) any |= limb;
  return ct::Mask::is_zero(any);
}

ct::Mask is_below(const Number& left, const Number& right) {
  Number difference;
  return ct::Mask::from_bit(subtract(difference, left, right));
}

void copy_if(ct::Mask condition, Number& to, const Number& from) {
  for (std::size_t i = 0; i < limbs; ++i) to[i] = condition.select(from[i], to[i]);
}

std::uint32_t add(Number& sum, const Number& left, const Number& right) {
  std::uint32_t carry = 0;
  for (std::size_t i = 0; i < limbs; ++i) {
    const ct::Wide column = ct::Wide{left[i]} + right[i] + carry;
    sum[i] = static_cast<std::uint32_t>(column);
    carry = static_cast<std::uint32_t>(column >> 32);
  }
  return carry;
}

std::uint32_t subtract(Number& difference, const Number& left, const Number& right) {
  std::uint32_t borrow = 0;
  for (std::size_t i = 0; i < limbs; ++i) {
    const ct::Wide column = ct::Wide{left[i]} - right[i] - borrow;
    difference[i] = static_cast<std::uint32_t>(column);
    borrow = ct::borrow_of(column);
  }
  return borrow;
}

void multiply(Product& product, const Number& left, const Number& right) {
  for (std::size_t i = 0; i < limbs; ++i) product[i] = 0;
  for (std::size_t i = 0; i < limbs; ++i) {
    product[limbs + i] = add_multiple(&product[i], left, right[i]);
  }
}

void reduce_once(Number& number, const Modulus& modulus, std::uint32_t carry) {
  Number reduced;
  const std::uint32_t borrow = subtract(reduced, number, modulus.value);
  copy_if(ct::Mask::equal(carry, borrow), number, reduced);
}

void add(Number& sum, const Number& left, const Number& right, const Modulus& modulus) {
  reduce_once(sum, modulus, add(sum, left, right));
}

void subtract(Number& difference, const Number& left, const Number& right, const Modulus& modulus) {
  const ct::Mask negative = ct::Mask::from_bit(subtract(difference, left, right));
  Number raised;
  add(raised, difference, modulus.value);
  copy_if(negative, difference, raised);
}

void montgomery_multiply(Number& result, const Number& left, const Number& right,
                         const Modulus& modulus) {
  Product product;
  multiply(product, left, right);
  std::uint32_t carry = 0;
  for (std::size_t i = 0; i < limbs; ++i) {
    const std::uint32_t factor = product[i] * modulus.negated_inverse;
    const std::uint32_t top = add_multiple(&product[i], modulus.value, factor);
    const ct::Wide column = ct::Wide{product[limbs + i]} + top + carry;
    product[limbs + i] = static_cast<std::uint32_t>(column);
    carry = static_cast<std::uint32_t>(column >> 32);
  }
  for (std::size_t i = 0; i < limbs; ++i) result[i] = product[limbs + i];
  reduce_once(result, modulus, carry);
}

}  // namespace ferrule::kernel::uint256
