// One rotation of a half puts the inputs of the even S-boxes in the low six bits of its bytes, and
// another those of the odd ones. The round key sets a byte's top two bits, which pick the box.
#include "kernel/des/network.hpp"

namespace ferrule::kernel::des {
namespace {

using BoxTable = std::array<std::uint32_t, 256>;

// Every second box from `first`, with P applied.
consteval BoxTable make_box_table(unsigned first) {
  BoxTable table{};
  for (unsigned index = 0; index < 256; ++index) {
    const std::uint32_t digit = s_box_digit(first + 2 * (index / 64), index % 64);
    table[index] = static_cast<std::uint32_t>(select_bits(digit, 32, permutation_p));
  }
  return table;
}

// `used` keeps the compiler from moving them to flash, whose cache would show the index.
[[gnu::used]] constinit BoxTable even_boxes = make_box_table(0);
[[gnu::used]] constinit BoxTable odd_boxes = make_box_table(1);

struct LookUps {
  static void store_key(std::uint64_t key, std::uint32_t* words) {
    words[0] = words[1] = 0;
    for (unsigned box = 0; box < 8; ++box) {
      words[box % 2] = words[box % 2] << 8 | box / 2 << 6 | bits_for(box, key);
    }
  }

  [[gnu::always_inline]] static std::uint32_t apply(std::uint32_t half, const std::uint32_t* key) {
    return four_boxes(even_boxes, std::rotr(half, 3), key[0]) ^
           four_boxes(odd_boxes, std::rotl(half, 1), key[1]);
  }

  [[gnu::always_inline]] static std::uint32_t four_boxes(const BoxTable& table,
                                                         std::uint32_t inputs, std::uint32_t key) {
    const std::uint32_t indices = (inputs & aes::in_each_byte(63)) ^ key;
    return table[indices & 0xff] ^ table[indices >> 8 & 0xff] ^ table[indices >> 16 & 0xff] ^
           table[indices >> 24];
  }
};

}  // namespace

void expand_table_key(std::uint32_t* schedule, std::size_t passes, const std::uint8_t* key,
                      std::size_t key_size) {
  expand_passes<LookUps>(schedule, passes, {key, key_size});
}

void crypt_by_tables(const std::uint32_t* schedule, std::size_t passes, bool decrypts,
                     const std::uint8_t* input, std::uint8_t* output, std::size_t blocks) {
  crypt_blocks<LookUps>(schedule, passes, decrypts, input, output, blocks);
}

}  // namespace ferrule::kernel::des
