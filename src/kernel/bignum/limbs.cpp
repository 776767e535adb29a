#include "kernel/bignum/limbs.hpp"

#include "base/memory.hpp"
#include "base/wide.hpp"

namespace ferrule::kernel::bignum {

void load(Limb* number, std::size_t count, Bytes bytes) {
  std::size_t left = bytes.size();
  for (std::size_t i = 0; i < count; ++i) {
    if (left >= sizeof(Limb)) {
      left -= sizeof(Limb);
      number[i] = load_be32(&bytes[left]);
    } else {
      number[i] = 0;
      for (const std::uint8_t byte : bytes.first(left)) number[i] = number[i] << 8 | byte;
      left = 0;
    }
  }
}

void store(const Limb* number, MutableBytes bytes) {
  std::size_t left = bytes.size();
  for (; left >= sizeof(Limb); left -= sizeof(Limb)) {
    store_be32(&bytes[left - sizeof(Limb)], *number++);
  }
  for (std::size_t i = 0; i < left; ++i) {
    bytes[left - 1 - i] = static_cast<std::uint8_t>(*number >> 8 * i);
  }
}

void set_small(Limb* number, std::size_t count, Limb value) {
  number[0] = value;
  for (std::size_t i = 1; i < count; ++i) number[i] = 0;
}

void copy(Limb* to, const Limb* from, std::size_t count) {
  // The barrier keeps this from becoming the C library's memmove, which may go a byte at a time.
  for (std::size_t i = 0; i < count; ++i) to[i] = ct::opaque(from[i]);
}

void copy_if(ct::Mask condition, Limb* to, const Limb* from, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) to[i] = condition.select(from[i], to[i]);
}

ct::Mask is_zero(const Limb* number, std::size_t count) {
  Limb any = 0;
  for (std::size_t i = 0; i < count; ++i) any |= number[i];
  return ct::Mask::is_zero(any);
}

ct::Mask is_less(const Limb* left, const Limb* right, std::size_t count) {
  Limb borrow = 0;
  for (std::size_t i = 0; i < count; ++i) {
    borrow = ct::borrow_of(ct::Wide{left[i]} - right[i] - borrow);
  }
  return ct::Mask::from_bit(borrow);
}

Limb add(Limb* result, const Limb* left, const Limb* right, std::size_t count) {
  ct::Wide sum = 0;
  for (std::size_t i = 0; i < count; ++i) {
    sum = (sum >> limb_bits) + left[i] + right[i];
    result[i] = static_cast<Limb>(sum);
  }
  return static_cast<Limb>(sum >> limb_bits);
}

Limb subtract(Limb* result, const Limb* left, const Limb* right, std::size_t count) {
  Limb borrow = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const ct::Wide difference = ct::Wide{left[i]} - right[i] - borrow;
    result[i] = static_cast<Limb>(difference);
    borrow = ct::borrow_of(difference);
  }
  return borrow;
}

}  // namespace ferrule::kernel::bignum
