#include "ferrule/base/secret.hpp"
#include "kernel/aes/aes.hpp"
#include "kernel/aes/planes.hpp"

namespace ferrule::kernel::aes {
namespace {

constexpr std::uint32_t sbox_constant = in_each_byte(0x63);

// Only the lowest bit of each byte of a plane is used.
std::uint32_t substitute_word(std::uint32_t word, Planes& planes) {
#pragma GCC unroll 8
  for (std::size_t i = 0; i < plane_count; ++i) planes[i] = word >> i;
  ferrule_aes_substitute(planes.data());
  std::uint32_t result = sbox_constant;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < plane_count; ++i) result ^= (planes[i] & in_each_byte(1)) << i;
  return result;
}

// FIPS 197, 5.2.
void expand_to_columns(Bytes key, std::uint32_t* columns, Planes& scratch) {
  const std::size_t key_words = key.size() / 4;
  const std::size_t count = 4 * (rounds_for(key.size()) + 1);
  for (std::size_t i = 0; i < key_words; ++i) columns[i] = load_le32(&key[4 * i]);

  std::uint32_t round_constant = 1;
  std::uint32_t word = columns[key_words - 1];
  for (std::size_t i = key_words, place = 0; i < count; ++i) {
    if (place == 0 || (place == 4 && key_words == 8)) word = substitute_word(word, scratch);
    if (place == 0) {
      word = std::rotr(word, 8) ^ round_constant;
      round_constant = round_constant == 0x80 ? reduction : round_constant << 1;
    }
    word ^= columns[i - key_words];
    columns[i] = word;
    if (++place == key_words) place = 0;
  }
}

// Lets the rows lag as the state's do, and adds the constant that the S-box leaves out.
void slice_round_key(const std::uint32_t* columns, std::size_t round, Planes& planes) {
  for (std::size_t column = 0; column < 4; ++column) {
    std::uint32_t word = round == 0 ? 0 : sbox_constant;
#pragma GCC unroll 4
    for (std::size_t row = 0; row < 4; ++row) {
      word ^= columns[(column - row * round) % 4] & 0xffU << 8 * row;
    }
    planes[2 * column] = planes[2 * column + 1] = word;
  }
  transpose(planes);
}

}  // namespace

void expand_key(Bytes key, std::span<std::uint32_t, schedule_words> schedule) {
  Secret<plane_count, std::uint32_t> planes;
  expand_to_columns(key, schedule.data(), planes);
  // A round key doubles in size, so going backwards overwrites only those that are done.
  for (std::size_t round = rounds_for(key.size()) + 1; round-- != 0;) {
    slice_round_key(&schedule[4 * round], round, planes);
    for (std::size_t i = 0; i < plane_count; ++i) schedule[plane_count * round + i] = planes[i];
  }
}

}  // namespace ferrule::kernel::aes
