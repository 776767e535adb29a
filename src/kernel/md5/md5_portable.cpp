// RFC 1321, 3.4.
#include "base/memory.hpp"
#include "kernel/md5/md5.hpp"
#include "kernel/wipe_stack.hpp"

namespace {

constexpr std::size_t stack_to_wipe = 368;  // Covers all frames on the 32-bit cores.

constexpr int rotations[4][4] = {{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};

// Step i of a round takes the block's word (first + stride * i) mod 16.
constexpr unsigned first_word[4] = {0, 1, 5, 0}, word_stride[4] = {1, 5, 3, 7};

[[gnu::always_inline]] inline std::uint32_t mix(unsigned round, std::uint32_t x, std::uint32_t y,
                                                std::uint32_t z) {
  if (round == 0) return z ^ (x & (y ^ z));
  if (round == 1) return y ^ (z & (x ^ y));
  return round == 2 ? x ^ y ^ z : y ^ (x | ~z);
}

void compress(std::uint32_t chain[4], const std::uint8_t* blocks, std::size_t count) {
  for (; count != 0; --count, blocks += 64) {
    std::uint32_t a = chain[0], b = chain[1], c = chain[2], d = chain[3];
#pragma GCC unroll 64
    for (unsigned step = 0; step < 64; ++step) {
      const unsigned round = step / 16;
      const unsigned word = (first_word[round] + word_stride[round] * step) % 16;
      // Each word is read again, or the compiler would keep copies of the block on the stack.
      asm("" : "+r"(blocks));
      const std::uint32_t sum =
          a + mix(round, b, c, d) + ferrule::load_le32(blocks + 4 * word) + ferrule_md5_sines[step];
      a = d, d = c, c = b, b += std::rotl(sum, rotations[round][step % 4]);
    }
    chain[0] += a, chain[1] += b, chain[2] += c, chain[3] += d;
  }
}

}  // namespace

void ferrule_md5_compress(std::uint32_t chain[4], const std::uint8_t* blocks, std::size_t count) {
  ferrule::kernel::run_and_wipe_stack<stack_to_wipe>([=] { compress(chain, blocks, count); });
}
