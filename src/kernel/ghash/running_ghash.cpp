// Carry-less products from integer ones. With every fourth bit kept, at most eight ones meet in a
// column, so their carries stay within the three unused bits above it.
#include "kernel/ghash/running_ghash.hpp"

#include <algorithm>

#include "base/constant_time.hpp"
#include "base/memory.hpp"
#include "base/multiply.hpp"

namespace ferrule::kernel {
namespace {

constexpr std::uint32_t every_fourth = 0x11111111;

using Quarters = std::array<std::uint32_t, 4>;

// Two levels of Karatsuba: the low, high and middle term of the low, high and middle half.
std::array<std::uint32_t, 9> karatsuba_terms(const Quarters& w) {
  const std::uint32_t even = w[0] ^ w[2], odd = w[1] ^ w[3];
  return {w[0], w[1], w[0] ^ w[1], w[2], w[3], w[2] ^ w[3], even, odd, even ^ odd};
}

// A function of its own, since the compiler would spill most of nine inlined ones.
[[gnu::noinline]] std::uint64_t carryless_product(std::uint32_t word, const std::uint32_t* sets) {
  std::uint64_t product = 0;
#pragma GCC unroll 4
  for (unsigned set = 0; set < 4; ++set) {
    std::uint64_t columns = 0;
#pragma GCC unroll 4
    for (unsigned i = 0; i < 4; ++i) {
      columns ^= static_cast<std::uint64_t>(
          ct::multiply_wide(word & every_fourth << i, sets[(set - i) % 4]));
    }
    product |= columns & (std::uint64_t{every_fourth} << 32 | every_fourth) << set;
  }
  return product;
}

// The product of two halves, from their three terms.
[[gnu::always_inline]] inline Quarters half_product(const std::uint32_t* terms,
                                                    const std::uint32_t* sets) {
  const std::uint64_t low = carryless_product(terms[0], sets);
  const std::uint64_t high = carryless_product(terms[1], sets + 4);
  const std::uint64_t middle = carryless_product(terms[2], sets + 8) ^ low ^ high;
  return {static_cast<std::uint32_t>(low), static_cast<std::uint32_t>(low >> 32 ^ middle),
          static_cast<std::uint32_t>(high ^ middle >> 32), static_cast<std::uint32_t>(high >> 32)};
}

// By bytes, since these cores have neither unaligned loads nor an instruction to swap bytes.
[[gnu::always_inline]] inline std::uint32_t word_at(const std::uint8_t* bytes) {
  std::uint32_t word = 0;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < 4; ++i) word = word << 8 | ct::opaque(bytes[i]);
  return word;
}

}  // namespace

// The product of two reversed polynomials has 255 bits, and so lies one place too low. Dividing the
// subkey by x makes up for that.
RunningGhash::RunningGhash(FixedBytes<block_size> subkey) {
  add(subkey);
  const std::uint32_t wraps = ct::Mask::from_top_bit(sum_[3]).bits();
  const auto terms = karatsuba_terms({sum_[0] << 1 | (wraps & 1), sum_[1] << 1 | sum_[0] >> 31,
                                      sum_[2] << 1 | sum_[1] >> 31,
                                      (sum_[3] << 1 | sum_[2] >> 31) ^ (wraps & 0xc2000000)});
  for (std::size_t i = 0; i < terms.size(); ++i) {
#pragma GCC unroll 4
    for (std::size_t set = 0; set < 4; ++set)
      factors_[4 * i + set] = terms[i] & every_fourth << set;
  }
  sum_.fill(0);
}

void RunningGhash::add(Bytes block) {
  if (block.size() == block_size) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i) sum_[3 - i] ^= word_at(&block[4 * i]);
    return;
  }
  for (std::size_t i = 0; i < block.size(); ++i) {
    sum_[3 - i / 4] ^= std::uint32_t{block[i]} << (24 - 8 * (i % 4));
  }
}

// SP 800-38D, 6.3.
void RunningGhash::multiply() {
  const auto terms = karatsuba_terms(sum_);
  const Quarters low = half_product(terms.data(), factors_.data());
  const Quarters high = half_product(&terms[3], &factors_[12]);
  const Quarters middle = half_product(&terms[6], &factors_[24]);
  std::array<std::uint32_t, 8> product{low[0],  low[1],  low[2],  low[3],
                                       high[0], high[1], high[2], high[3]};
#pragma GCC unroll 4
  for (std::size_t i = 0; i < 4; ++i) product[i + 2] ^= middle[i] ^ low[i] ^ high[i];
#pragma GCC unroll 4
  for (std::size_t i = 0; i < 4; ++i) {
    // x^128 = 1 + x + x^2 + x^7.
    const std::uint32_t word = product[i];
    product[i + 4] ^= word ^ word >> 1 ^ word >> 2 ^ word >> 7;
    product[i + 3] ^= word << 31 ^ word << 30 ^ word << 25;
  }
#pragma GCC unroll 4
  for (std::size_t i = 0; i < 4; ++i) sum_[i] = product[i + 4];
}

void RunningGhash::absorb(Bytes data) {
  for (std::size_t at = 0; at < data.size(); at += block_size) {
    add(data.subspan(at, std::min(block_size, data.size() - at)));
    multiply();
  }
}

void RunningGhash::store(MutableFixedBytes<block_size> sum) const {
  for (std::size_t i = 0; i < 4; ++i) store_be32(&sum[4 * i], sum_[3 - i]);
}

}  // namespace ferrule::kernel
