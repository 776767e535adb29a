#include "kernel/bignum/natural.hpp"

#include <algorithm>

#include "base/wide.hpp"
#include "kernel/bignum/montgomery.hpp"
#include "kernel/bignum/workspace.hpp"

namespace ferrule::kernel::natural {
namespace {

using bignum::Limb;
using bignum::limb_bits;
using bignum::limbs_for;
using bignum::with_workspace;

constexpr std::size_t max_limbs = limbs_for(max_size);

// Places count from the least significant byte.
std::uint32_t byte_at(Bytes number, std::size_t place) {
  return place < number.size() ? number[number.size() - 1 - place] : 0;
}

void set_byte(MutableBytes number, std::size_t place, std::uint32_t value) {
  if (place < number.size()) number[number.size() - 1 - place] = static_cast<std::uint8_t>(value);
}

void store_padded(const Limb* number, std::size_t count, MutableBytes bytes) {
  wipe(bytes);
  bignum::store(number, bytes.last(std::min(bytes.size(), count * sizeof(Limb))));
}

void copy_masked(ct::Mask condition, Limb* to, const Limb* from, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) to[i] = from[i] & condition.bits();
}

void swap_if(ct::Mask condition, Limb* left, Limb* right, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    const Limb difference = (left[i] ^ right[i]) & condition.bits();
    left[i] ^= difference;
    right[i] ^= difference;
  }
}

// `top` is the bit that comes in.
void shift_right(Limb* number, std::size_t count, Limb top) {
  for (std::size_t i = count; i-- > 0;) {
    const Limb limb = number[i];
    number[i] = top << (limb_bits - 1) | limb >> 1;
    top = limb;
  }
}

// Not a sum of the number and itself: GCC makes that a long multiply, which ends early on the M3.
void shift_left(Limb* number, std::size_t count, Limb bottom) {
  for (std::size_t i = 0; i < count; ++i) {
    const Limb limb = number[i];
    number[i] = limb << 1 | bottom;
    bottom = limb >> (limb_bits - 1);
  }
}

// One step of a long division in base two. Returns the quotient's bit.
Limb bring_down(Limb bit, Limb* remainder, const Limb* divisor, std::size_t count) {
  shift_left(remainder, count, bit);
  const ct::Mask fits = ~bignum::is_less(remainder, divisor, count);
  Limb borrow = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const ct::Wide difference = ct::Wide{remainder[i]} - (divisor[i] & fits.bits()) - borrow;
    remainder[i] = static_cast<Limb>(difference);
    borrow = ct::borrow_of(difference);
  }
  return fits.bits() & 1;
}

// Horner's rule in base R brings `left`, of any length, into Montgomery form.
void multiply_prepared(Bytes left, Bytes right, const bignum::PreparedModulus& modulus,
                       MutableBytes product, Limb* term, Steps& steps) {
  const std::size_t count = modulus.count;
  const std::size_t digit_size = count * sizeof(Limb);
  const std::size_t cycles = bignum::product_cycles(count);
  Limb* const sum = modulus.r_squared + count;
  if (steps.due(5 * count)) bignum::set_small(sum, count, 0);
  while (!left.empty()) {
    std::size_t size = left.size();
    while (size > digit_size) size -= digit_size;
    if (steps.due(cycles)) {
      bignum::load(term, count, left.first(size));
      ferrule_montgomery_multiply(term, term, modulus.r_squared, &modulus);
      ferrule_modular_add(sum, sum, term, &modulus);
    }
    left = left.subspan(size);
    if (!left.empty() && steps.due(cycles))
      ferrule_montgomery_multiply(sum, sum, modulus.r_squared, &modulus);
  }
  if (!steps.due(cycles)) return;
  bignum::load(term, count, right);
  ferrule_montgomery_multiply(sum, sum, term, &modulus);
  store_padded(sum, count, product);
}

static_assert(kept_words == bignum::PreparedModulus::kept_limbs(max_limbs));

template <class... Secrecy>
void multiply_modulo(Bytes left, Bytes right, Bytes modulus, MutableBytes product, Limb* kept,
                     Steps& steps, Secrecy... secrecy) {
  with_workspace<max_limbs + bignum::PreparedModulus::passing_limbs(max_limbs)>([&](std::span<Limb>
                                                                                        memory) {
    const bignum::PreparedModulus prepared{modulus, &memory[max_limbs], kept, steps, secrecy...};
    multiply_prepared(left, right, prepared, product, memory.data(), steps);
  });
}

}  // namespace

Bytes trimmed(Bytes number) {
  while (!number.empty() && ct::Mask::is_zero(number.front()).declassify()) {
    number = number.subspan(1);
  }
  return number;
}

void assign(MutableBytes to, Bytes from) {
  for (std::size_t place = 0; place < to.size(); ++place) set_byte(to, place, byte_at(from, place));
}

ct::Mask is_equal(Bytes left, Bytes right) {
  return ~(is_less(left, right) | is_less(right, left));
}

ct::Mask is_less(Bytes left, Bytes right) {
  std::uint32_t borrow = 0;
  for (std::size_t place = 0; place < std::max(left.size(), right.size()); ++place) {
    borrow = ct::top_bit(byte_at(left, place) - byte_at(right, place) - borrow);
  }
  return ct::Mask::from_bit(borrow);
}

void add_if(ct::Mask condition, MutableBytes sum, Bytes addend) {
  std::uint32_t column = 0;
  for (std::size_t place = 0; place < sum.size(); ++place) {
    column = (column >> 8) + byte_at(sum, place) + (byte_at(addend, place) & condition.bits());
    set_byte(sum, place, column);
  }
}

ct::Mask subtract(MutableBytes difference, Bytes subtrahend) {
  std::uint32_t column = 0;
  for (std::size_t place = 0; place < difference.size(); ++place) {
    column = byte_at(difference, place) - byte_at(subtrahend, place) - ct::top_bit(column);
    set_byte(difference, place, column);
  }
  return ct::Mask::from_top_bit(column);
}

void halve(MutableBytes number) {
  for (std::size_t place = 0; place < number.size(); ++place) {
    set_byte(number, place, byte_at(number, place + 1) << 7 | byte_at(number, place) >> 1);
  }
}

std::size_t remove_twos(MutableBytes number) {
  std::size_t twos = 0;
  for (; ct::declassify(number.back() & 1U) == 0; ++twos) halve(number);
  return twos;
}

void multiply(Bytes left, Bytes right, MutableBytes product) {
  constexpr std::size_t most = limbs_for(max_size + 32) + bignum::block_limbs;
  with_workspace<2 * most>([&](std::span<Limb> memory) {
    const std::size_t rows = limbs_for(left.size());
    const std::size_t columns = limbs_for(right.size());
    Limb* const factors = memory.data();
    Limb* const sum = factors + most;
    bignum::load(factors, rows, left);
    bignum::load(factors + rows, columns, right);
    bignum::multiply(sum, factors, rows, factors + rows, columns);
    store_padded(sum, rows + columns, product);
  });
}

void divide(Bytes dividend, Bytes divisor, MutableBytes quotient, MutableBytes remainder) {
  with_workspace<2 * limbs_for(2 * max_size + 1)>([&](std::span<Limb> memory) {
    const std::size_t count = divisor.size() / sizeof(Limb) + 1;
    Limb* const rest = memory.data();
    bignum::load(rest + count, count, divisor);
    // What is shorter than the divisor gives no quotient.
    const bool is_padded = ct::Mask::is_zero(divisor[0]).declassify();
    const std::size_t head = is_padded ? 0 : std::min(divisor.size() - 1, dividend.size());
    bignum::load(rest, count, dividend.first(head));
    wipe(quotient);
    for (std::size_t place = dividend.size() - head; place-- > 0;) {
      std::uint32_t bits = 0;
      for (int bit = 7; bit >= 0; --bit) {
        bits |= bring_down(byte_at(dividend, place) >> bit & 1, rest, rest + count, count) << bit;
      }
      set_byte(quotient, place, bits);
    }
    store_padded(rest, count, remainder);
  });
}

// The binary Euclidean algorithm, for as many steps as any input needs. Throughout, b is odd, and
// a = u * number and b = v * number modulo the modulus.
ct::Mask invert(Bytes number, Bytes modulus, MutableBytes inverse, MutableBytes divisor) {
  ct::Mask coprime = ct::Mask::from_bit(0);
  with_workspace<6 * max_limbs>([&](std::span<Limb> memory) {
    const std::size_t count = limbs_for(modulus.size());
    Limb* const a = memory.data();
    Limb* const b = a + count;
    Limb* const u = b + count;
    Limb* const v = u + count;
    Limb* const term = v + count;
    Limb* const m = term + count;
    const bignum::Modulus ring{m, count, 0, nullptr};
    bignum::load(a, count, number);
    bignum::load(b, count, modulus);
    bignum::load(m, count, modulus);
    u[0] = 1;
    for (std::size_t step = 0; step < 16 * modulus.size(); ++step) {
      const ct::Mask odd = ct::Mask::from_bit(a[0] & 1);
      const ct::Mask swap = odd & bignum::is_less(a, b, count);
      swap_if(swap, a, b, count);
      copy_masked(odd, term, b, count);
      bignum::subtract(a, a, term, count);
      shift_right(a, count, 0);
      if (inverse.empty()) continue;
      swap_if(swap, u, v, count);
      copy_masked(odd, term, v, count);
      ferrule_modular_subtract(u, u, term, &ring);
      copy_masked(ct::Mask::from_bit(u[0] & 1), term, m, count);
      shift_right(u, count, bignum::add(u, u, term, count));
    }
    store_padded(v, count, inverse);
    store_padded(b, count, divisor);
    b[0] ^= 1;
    coprime = bignum::is_zero(b, count);
  });
  return coprime;
}

void multiply_modulo_secret(Bytes left, Bytes right, Bytes modulus, MutableBytes product,
                            Limb* kept, Steps& steps) {
  multiply_modulo(left, right, modulus, product, kept, steps, bignum::KeptSecret{});
}

void multiply_modulo_secret(Bytes left, Bytes right, Bytes modulus, MutableBytes product) {
  Secret<kept_words, Limb> kept;
  Steps steps;
  multiply_modulo_secret(left, right, modulus, product, kept.data(), steps);
}

void multiply_modulo_public(Bytes left, Bytes right, Bytes modulus, MutableBytes product,
                            Limb* kept, Steps& steps) {
  multiply_modulo(left, right, modulus, product, kept, steps);
}

void multiply_modulo_public(Bytes left, Bytes right, Bytes modulus, MutableBytes product) {
  Secret<kept_words, Limb> kept;
  Steps steps;
  multiply_modulo_public(left, right, modulus, product, kept.data(), steps);
}

}  // namespace ferrule::kernel::natural
