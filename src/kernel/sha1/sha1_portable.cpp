// FIPS 180-4, 6.1.2.
#include "base/memory.hpp"
#include "ferrule/base/secret.hpp"
#include "kernel/sha1/sha1.hpp"
#include "kernel/wipe_stack.hpp"

namespace {

constexpr std::size_t stack_to_wipe = 448;  // Covers all frames on the 32-bit cores.

constexpr std::uint32_t stage_constants[4] = {0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6};

[[gnu::always_inline]] inline std::uint32_t mix(unsigned stage, std::uint32_t x, std::uint32_t y,
                                                std::uint32_t z) {
  if (stage == 0) return z ^ (x & (y ^ z));
  return stage == 2 ? (x & y) + (z & (x ^ y)) : x ^ y ^ z;
}

void expand(const std::uint8_t* block, std::uint32_t* words) {
#pragma GCC unroll 4
  for (unsigned t = 0; t < 16; ++t) words[t] = ferrule::load_be32(block + 4 * t);
#pragma GCC unroll 8
  for (unsigned t = 16; t < 80; ++t) {
    words[t] = std::rotl(words[t - 3] ^ words[t - 8] ^ words[t - 14] ^ words[t - 16], 1);
  }
}

void run_rounds(std::uint32_t* chain, const std::uint32_t* words) {
  std::uint32_t a = chain[0], b = chain[1], c = chain[2], d = chain[3], e = chain[4];
#pragma GCC unroll 4
  for (unsigned stage = 0; stage < 4; ++stage) {
    for (const std::uint32_t* end = words + 20; words != end; words += 5) {
#pragma GCC unroll 5  // Five rounds bring every variable back to its register.
      for (unsigned i = 0; i < 5; ++i) {
        const std::uint32_t sum =
            e + words[i] + stage_constants[stage] + mix(stage, b, c, d) + std::rotl(a, 5);
        e = d, d = c, c = std::rotl(b, 30), b = a, a = sum;
      }
    }
  }
  chain[0] += a, chain[1] += b, chain[2] += c, chain[3] += d, chain[4] += e;
}

void compress(std::uint32_t chain[5], const std::uint8_t* blocks, std::size_t count) {
  std::uint32_t words[80];
  for (; count != 0; --count, blocks += 64) {
    expand(blocks, words);
    run_rounds(chain, words);
  }
  ferrule::wipe(words, sizeof words);
}

}  // namespace

void ferrule_sha1_compress(std::uint32_t chain[5], const std::uint8_t* blocks, std::size_t count) {
  ferrule::kernel::run_and_wipe_stack<stack_to_wipe>([=] { compress(chain, blocks, count); });
}
