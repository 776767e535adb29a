// GB/T 32905-2016, 5.3.
#include "base/memory.hpp"
#include "ferrule/base/secret.hpp"
#include "kernel/sm3/sm3.hpp"
#include "kernel/wipe_stack.hpp"

namespace {

constexpr std::size_t stack_to_wipe = 448;  // Covers all frames on the 32-bit cores.

using std::rotl;

void expand(const std::uint8_t* block, std::uint32_t* words) {
  for (unsigned j = 0; j < 16; ++j) words[j] = ferrule::load_be32(block + 4 * j);
#pragma GCC unroll 4
  for (unsigned j = 16; j < 68; ++j) {
    const std::uint32_t x = words[j - 16] ^ words[j - 9] ^ rotl(words[j - 3], 15);
    words[j] = x ^ rotl(x, 15) ^ rotl(x, 23) ^ rotl(words[j - 13], 7) ^ words[j - 6];
  }
}

void run_rounds(std::uint32_t* chain, const std::uint32_t* words) {
  std::uint32_t a = chain[0], b = chain[1], c = chain[2], d = chain[3];
  std::uint32_t e = chain[4], f = chain[5], g = chain[6], h = chain[7];
#pragma GCC unroll 2
  for (const bool early : {true, false}) {
    std::uint32_t constant = early ? 0x79cc4519 : rotl(0x7a879d8aU, 16);
    for (const std::uint32_t* end = words + (early ? 16 : 48); words != end; words += 4) {
#pragma GCC unroll 4  // Four rounds bring every variable back to its register.
      for (unsigned j = 0; j < 4; ++j, constant = rotl(constant, 1)) {
        const std::uint32_t ss1 = rotl(rotl(a, 12) + e + constant, 7), ss2 = ss1 ^ rotl(a, 12);
        const std::uint32_t ff = early ? a ^ b ^ c : b ^ ((a ^ b) & (b ^ c));
        const std::uint32_t gg = early ? e ^ f ^ g : g ^ (e & (f ^ g));
        const std::uint32_t tt1 = ff + d + ss2 + (words[j] ^ words[j + 4]);
        const std::uint32_t tt2 = gg + h + ss1 + words[j];
        d = c, c = rotl(b, 9), b = a, a = tt1;
        h = g, g = rotl(f, 19), f = e, e = tt2 ^ rotl(tt2, 9) ^ rotl(tt2, 17);
      }
    }
  }
  chain[0] ^= a, chain[1] ^= b, chain[2] ^= c, chain[3] ^= d;
  chain[4] ^= e, chain[5] ^= f, chain[6] ^= g, chain[7] ^= h;
}

void compress(std::uint32_t chain[8], const std::uint8_t* blocks, std::size_t count) {
  std::uint32_t words[68];
  for (; count != 0; --count, blocks += 64) {
    expand(blocks, words);
    run_rounds(chain, words);
  }
  ferrule::wipe(words, sizeof words);
}

}  // namespace

void ferrule_sm3_compress(std::uint32_t chain[8], const std::uint8_t* blocks, std::size_t count) {
  ferrule::kernel::run_and_wipe_stack<stack_to_wipe>([=] { compress(chain, blocks, count); });
}
