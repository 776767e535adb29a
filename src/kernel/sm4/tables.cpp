// The table gives the round function of a word's lowest byte. The linear step commutes with
// rotation, so it serves the other bytes too.
#include "base/memory.hpp"
#include "kernel/aes/s_box.hpp"
#include "kernel/sm4/round_function.hpp"
#include "kernel/sm4/sm4.hpp"
#include "kernel/wipe_stack.hpp"

namespace ferrule::kernel::sm4 {
namespace {

constexpr std::size_t table_stack_to_wipe = 128;

constexpr unsigned image_of(const Affine& map, unsigned byte) {
  unsigned image = map.constant;
  for (std::size_t i = 0; i < map.rows.size(); ++i) {
    image ^= static_cast<unsigned>(std::popcount(map.rows[i] & byte) % 2) << i;
  }
  return image;
}

consteval std::array<std::uint32_t, 256> make_round_table() {
  const auto aes_box = aes::make_s_box();
  std::array<std::uint32_t, 256> table{};
  for (unsigned byte = 0; byte < 256; ++byte) {
    const unsigned inner = aes_box[image_of(into_aes, byte)];
    table[byte] = diffused(image_of(from_aes, inner ^ aes::s_box_constant));
  }
  return table;
}

// `used` keeps the compiler from moving it to flash, whose cache would show the index.
[[gnu::used]] constinit std::array<std::uint32_t, 256> round_table = make_round_table();

[[gnu::always_inline]] inline std::uint32_t looked_up(std::uint32_t word) {
  return round_table[word & 0xff] ^ std::rotl(round_table[word >> 8 & 0xff], 8) ^
         std::rotl(round_table[word >> 16 & 0xff], 16) ^ std::rotl(round_table[word >> 24], 24);
}

}  // namespace

// 7.1 and 7.2.
void crypt_by_tables(const std::uint32_t* schedule, bool decrypts, const std::uint8_t* input,
                     std::uint8_t* output, std::size_t blocks) {
  run_and_wipe_stack<table_stack_to_wipe>([=] {
    const std::size_t reversal = decrypts ? rounds - 1 : 0;
    for (std::size_t at = 0; at < blocks * block_size; at += block_size) {
      std::array<std::uint32_t, 4> words;
#pragma GCC unroll 4
      for (std::size_t i = 0; i < 4; ++i) words[i] = load_be32(&input[at + 4 * i]);
#pragma GCC unroll 4
      for (std::size_t round = 0; round < rounds; ++round) {
        const std::uint32_t sum = words[1] ^ words[2] ^ words[3] ^ schedule[round ^ reversal];
        words = {words[1], words[2], words[3], words[0] ^ looked_up(sum)};
      }
#pragma GCC unroll 4
      for (std::size_t i = 0; i < 4; ++i) store_be32(&output[at + 4 * i], words[3 - i]);
    }
  });
}

}  // namespace ferrule::kernel::sm4
