// RFC 1321, 3.4.
#include "base/memory.hpp"
#include "kernel/md5/md5.hpp"

namespace {

constexpr std::uint32_t sines[64] = {
    0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
    0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
    0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
    0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
    0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
    0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
    0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
    0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391};
constexpr int rotations[4][4] = {{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};

// Step i of a round takes the block's word (first + stride * i) mod 16.
constexpr unsigned first_word[4] = {0, 1, 5, 0}, word_stride[4] = {1, 5, 3, 7};

[[gnu::always_inline]] inline std::uint32_t mix(unsigned round, std::uint32_t x, std::uint32_t y,
                                                std::uint32_t z) {
  if (round == 0) return z ^ (x & (y ^ z));
  if (round == 1) return y ^ (z & (x ^ y));
  return round == 2 ? x ^ y ^ z : y ^ (x | ~z);
}

}  // namespace

void ferrule_md5_compress(std::uint32_t chain[4], const std::uint8_t* blocks, std::size_t count) {
  for (; count != 0; --count, blocks += 64) {
    std::uint32_t a = chain[0], b = chain[1], c = chain[2], d = chain[3];
#pragma GCC unroll 64
    for (unsigned step = 0; step < 64; ++step) {
      const unsigned round = step / 16;
      const unsigned word = (first_word[round] + word_stride[round] * step) % 16;
      // Each word is read again, or the compiler would keep copies of the block on the stack.
      asm("" : "+r"(blocks));
      const std::uint32_t sum =
          a + mix(round, b, c, d) + ferrule::load_le32(blocks + 4 * word) + sines[step];
      a = d, d = c, c = b, b += std::rotl(sum, rotations[round][step % 4]);
    }
    chain[0] += a, chain[1] += b, chain[2] += c, chain[3] += d;
  }
}
