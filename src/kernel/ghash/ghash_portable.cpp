// Carry-less products from integer ones. Only 32-bit products are used: on the Cortex-M0+ and M3 a
// longer one takes a time that depends on its operands.
#include <array>

#include "base/memory.hpp"
#include "ferrule/base/secret.hpp"
#include "kernel/ghash/ghash.hpp"
#include "kernel/wipe_stack.hpp"

namespace ferrule::kernel {
namespace {

constexpr std::size_t block_size = 16;
constexpr std::size_t stack_to_wipe = 384;  // Covers all frames on the 32-bit cores.

// Each factor is split into three sets of every third bit. At most six ones then meet in a column
// of an integer product, so their carries stay within the two unused bits above it.
[[gnu::always_inline]] inline std::uint32_t multiply_halves(std::uint32_t left,
                                                            std::uint32_t right) {
  constexpr std::uint32_t set0 = 0x49249249, set1 = set0 << 1, set2 = set0 << 2;
  const std::uint32_t l0 = left & set0, l1 = left & set1, l2 = left & set2;
  const std::uint32_t r0 = right & set0, r1 = right & set1, r2 = right & set2;
  return (((l0 * r0) ^ (l1 * r2) ^ (l2 * r1)) & set0) |
         (((l0 * r1) ^ (l1 * r0) ^ (l2 * r2)) & set1) |
         (((l0 * r2) ^ (l1 * r1) ^ (l2 * r0)) & set2);
}

// Karatsuba's product of polynomials, low word first. It needs 4 * (Words - 1) words of scratch.
template <std::size_t Words>
void multiply(const std::uint32_t* left, const std::uint32_t* right, std::uint32_t* product,
              std::uint32_t* scratch) {
  if constexpr (Words == 1) {
    const std::uint32_t l0 = *left & 0xffff, l1 = *left >> 16;
    const std::uint32_t r0 = *right & 0xffff, r1 = *right >> 16;
    const std::uint32_t low = multiply_halves(l0, r0), high = multiply_halves(l1, r1);
    const std::uint32_t middle = multiply_halves(l0 ^ l1, r0 ^ r1) ^ low ^ high;
    product[0] = low ^ middle << 16;
    product[1] = high ^ middle >> 16;
  } else {
    constexpr std::size_t half = Words / 2;
    std::uint32_t* const middle = scratch + Words;
    std::uint32_t* const rest = middle + Words;
    for (std::size_t i = 0; i < half; ++i) {
      scratch[i] = left[i] ^ left[half + i];
      scratch[half + i] = right[i] ^ right[half + i];
    }
    multiply<half>(scratch, scratch + half, middle, rest);
    multiply<half>(left, right, product, rest);
    multiply<half>(left + half, right + half, product + Words, rest);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < Words; ++i) middle[i] ^= product[i] ^ product[Words + i];
#pragma GCC unroll 4
    for (std::size_t i = 0; i < Words; ++i) product[half + i] ^= middle[i];
  }
}

// Blocks are read as big-endian numbers, which reverses their polynomials.
struct Workspace {
  std::array<std::uint32_t, 4> sum, subkey;
  std::array<std::uint32_t, 8> product;
  std::array<std::uint32_t, 12> scratch;
  std::array<std::uint8_t, block_size> padded;
};

void add_block(std::array<std::uint32_t, 4>& words, const std::uint8_t* block) {
  for (std::size_t i = 0; i < 4; ++i) words[3 - i] ^= load_be32(block + 4 * i);
}

// SP 800-38D, 6.3.
void multiply_by_subkey(Workspace& work) {
  auto& product = work.product;
  multiply<4>(work.sum.data(), work.subkey.data(), product.data(), work.scratch.data());
  // The product of two reversed polynomials has 255 bits, and so lies one place too low.
  for (std::size_t i = 7; i != 0; --i) product[i] = product[i] << 1 | product[i - 1] >> 31;
  product[0] <<= 1;
  // x^128 = 1 + x + x^2 + x^7.
  for (std::size_t i = 0; i < 4; ++i) {
    const std::uint32_t word = product[i];
    product[i + 4] ^= word ^ word >> 1 ^ word >> 2 ^ word >> 7;
    product[i + 3] ^= word << 31 ^ word << 30 ^ word << 25;
  }
  for (std::size_t i = 0; i < 4; ++i) work.sum[i] = product[i + 4];
}

void hash(std::uint8_t* state, const std::uint8_t* subkey, const std::uint8_t* data,
          std::size_t size) {
  Workspace work{};
  add_block(work.sum, state);
  add_block(work.subkey, subkey);
  for (std::size_t done = 0; done < size; done += block_size) {
    const std::uint8_t* block = data + done;
    if (size - done < block_size) {
      copy_bytes({block, size - done}, work.padded);
      block = work.padded.data();
    }
    add_block(work.sum, block);
    multiply_by_subkey(work);
  }
  for (std::size_t i = 0; i < 4; ++i) store_be32(state + 4 * i, work.sum[3 - i]);
  wipe(&work, sizeof work);
}

}  // namespace

extern "C" void ferrule_ghash(std::uint8_t* state, const std::uint8_t* subkey,
                              const std::uint8_t* data, std::size_t size) {
  run_and_wipe_stack<stack_to_wipe>([=] { hash(state, subkey, data, size); });
}

}  // namespace ferrule::kernel
