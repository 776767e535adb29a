// The generic Montgomery arithmetic, on values of a size and a modulus known at compile time. It is
// constant-time, and any result may be an operand.
#pragma once

#include "base/hex_literal.hpp"
#include "base/memory.hpp"
#include "kernel/bignum/montgomery.hpp"

namespace ferrule::kernel::edwards {

using bignum::Limb;

template <std::size_t Limbs>
using Number = std::array<Limb, Limbs>;

template <std::size_t Size>
constexpr auto from_big_endian(const std::array<std::uint8_t, Size>& bytes) {
  Number<bignum::limbs_for(Size)> number{};
  for (std::size_t i = 0; i < Size; ++i) number[i / 4] |= Limb{bytes[Size - 1 - i]} << 8 * (i % 4);
  return number;
}

template <std::size_t Size>
constexpr auto literal(const char (&digits)[Size]) {
  return from_big_endian(hex_literal(digits));
}

// From and to little-endian bytes, which must be no more than the limbs hold.
template <std::size_t Limbs>
void load(Number<Limbs>& number, Bytes bytes) {
  bignum::set_small(number.data(), Limbs, 0);
  copy_bytes(bytes, {reinterpret_cast<std::uint8_t*>(number.data()), sizeof number});
}
template <std::size_t Limbs>
void store(MutableBytes bytes, const Number<Limbs>& number) {
  copy_bytes({reinterpret_cast<const std::uint8_t*>(number.data()), bytes.size()}, bytes);
}

template <std::size_t Limbs>
struct Prime {
  Number<Limbs> value;
  Number<Limbs> r_squared;  // R is 2^(32 * Limbs).
};

// Its scratch is left holding secrets, for the caller to wipe with the stack.
template <std::size_t Limbs>
class Residues {
 public:
  using Element = Number<Limbs>;

  explicit Residues(const Prime<Limbs>& prime)
      : modulus_{prime.value.data(), Limbs, bignum::negated_inverse(prime.value[0]), scratch_},
        r_squared_{prime.r_squared} {}
  Residues(const Residues&) = delete;
  Residues& operator=(const Residues&) = delete;

  void multiply(Element& result, const Element& left, const Element& right) const {
    ferrule_montgomery_multiply(result.data(), left.data(), right.data(), &modulus_);
  }
  void square(Element& result, const Element& element) const { multiply(result, element, element); }
  void add(Element& result, const Element& left, const Element& right) const {
    ferrule_modular_add(result.data(), left.data(), right.data(), &modulus_);
  }
  void subtract(Element& result, const Element& left, const Element& right) const {
    ferrule_modular_subtract(result.data(), left.data(), right.data(), &modulus_);
  }

  // Into Montgomery form and out of it. Any number may go in, and is reduced.
  void enter(Element& number) const { multiply(number, number, r_squared_); }
  void leave(Element& element) const { multiply(element, element, plain_one); }

  // The plain residue of a little-endian number of up to twice an element's size.
  void reduce(Element& residue, Bytes bytes) const {
    const Bytes low = bytes.size() > sizeof residue ? bytes.first(sizeof residue) : bytes;
    load(residue, low);
    enter(residue);
    leave(residue);
    Element high;
    load(high, bytes.subspan(low.size()));
    enter(high);
    add(residue, residue, high);
  }

 private:
  static constexpr Element plain_one{1};

  bignum::Modulus modulus_;
  const Element& r_squared_;
  mutable Limb scratch_[Limbs + bignum::scratch_margin];
};

}  // namespace ferrule::kernel::edwards
