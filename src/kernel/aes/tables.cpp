// A column is a little-endian word. A table gives what a byte of row 0 adds to its column after
// SubBytes and MixColumns; the other rows' shares are rotations of that.
#include "kernel/aes/tables.hpp"

#include "kernel/aes/aes.hpp"
#include "kernel/aes/planes.hpp"
#include "kernel/aes/s_box.hpp"
#include "kernel/wipe_stack.hpp"

namespace ferrule::kernel::aes {
namespace {

constexpr std::size_t inverse_keys_at = table_schedule_words / 2, table_stack_to_wipe = 128;

using ByteTable = std::array<std::uint8_t, 256>;
using ColumnTable = std::array<std::uint32_t, 256>;

consteval ByteTable make_inverse_s_box() {
  const ByteTable box = make_s_box();
  ByteTable inverse{};
  for (std::size_t i = 0; i < 256; ++i) inverse[box[i]] = static_cast<std::uint8_t>(i);
  return inverse;
}

consteval ColumnTable make_columns(const ByteTable& box, std::array<std::uint8_t, 4> factors) {
  ColumnTable table{};
  for (std::size_t i = 0; i < 256; ++i) {
    for (std::size_t row = 0; row < 4; ++row) {
      table[i] |= std::uint32_t{field_product(box[i], factors[row])} << 8 * row;
    }
  }
  return table;
}

// `used` keeps the compiler from moving them to flash, whose cache would show the index.
[[gnu::used]] constinit ColumnTable mixed_columns = make_columns(make_s_box(), {2, 1, 1, 3});
[[gnu::used]] constinit ColumnTable unmixed_columns =
    make_columns(make_inverse_s_box(), {14, 9, 13, 11});
[[gnu::used]] constinit ByteTable inverse_s_box = make_inverse_s_box();

// FIPS 197, 5.1.
struct Forward {
  static constexpr std::size_t row_shift = 1;
  static std::uint32_t mixed(std::uint32_t byte) { return mixed_columns[byte]; }
  static std::uint32_t substituted(std::uint32_t byte) { return mixed(byte) >> 8 & 0xff; }
};

// FIPS 197, 5.3.5.
struct Backward {
  static constexpr std::size_t row_shift = 3;
  static std::uint32_t mixed(std::uint32_t byte) { return unmixed_columns[byte]; }
  static std::uint32_t substituted(std::uint32_t byte) { return inverse_s_box[byte]; }
};

using TableState = std::array<std::uint32_t, 4>;

template <class Way, std::uint32_t (*LookUp)(std::uint32_t)>
[[gnu::always_inline]] inline TableState table_round(const TableState& state,
                                                     const std::uint32_t* key) {
  TableState next;
#pragma GCC unroll 4
  for (std::size_t column = 0; column < 4; ++column) {
    next[column] = key[column];
#pragma GCC unroll 4
    for (std::size_t row = 0; row < 4; ++row) {
      const std::uint32_t byte = state[(column + Way::row_shift * row) % 4] >> 8 * row & 0xff;
      next[column] ^= std::rotl(LookUp(byte), static_cast<int>(8 * row));
    }
  }
  return next;
}

template <class Way>
void crypt_by_tables(const std::uint32_t* keys, std::size_t rounds, const std::uint8_t* input,
                     std::uint8_t* output, std::size_t blocks) {
  run_and_wipe_stack<table_stack_to_wipe>([=] {
    const std::uint32_t* const last_key = keys + 4 * rounds;
    for (std::size_t at = 0; at < blocks * block_size; at += block_size) {
      TableState state;
#pragma GCC unroll 4
      for (std::size_t i = 0; i < 4; ++i) state[i] = load_le32(&input[at + 4 * i]) ^ keys[i];
      for (const std::uint32_t* key = keys + 4; key != last_key; key += 4) {
        state = table_round<Way, Way::mixed>(state, key);
      }
      state = table_round<Way, Way::substituted>(state, last_key);
#pragma GCC unroll 4
      for (std::size_t i = 0; i < 4; ++i) store_le32(&output[at + 4 * i], state[i]);
    }
  });
}

std::uint32_t doubled_bytes(std::uint32_t word) {
  return (word << 1 & in_each_byte(0xfe)) ^ (word >> 7 & in_each_byte(1)) * reduction;
}

// InvMixColumns, as MixColumns after a product with 04 x^2 + 05. It needs no table, so firmware
// that only encrypts links none for decryption.
std::uint32_t unmix_column(std::uint32_t column) {
  column ^= doubled_bytes(doubled_bytes(column ^ std::rotr(column, 16)));
  const std::uint32_t next = std::rotr(column, 8), sum = column ^ next;
  return next ^ doubled_bytes(sum) ^ std::rotr(sum, 16);
}

}  // namespace

void expand_table_key(std::uint32_t* schedule, const std::uint8_t* key, std::size_t key_size) {
  run_and_wipe_stack<stack_to_wipe>([=] {
    expand_to_columns(schedule, key, key_size);
    const std::size_t rounds = rounds_for(key_size);
    for (std::size_t i = 0; i < 4 * (rounds + 1); ++i) {
      const std::size_t round = i / 4;
      const std::uint32_t column = schedule[4 * (rounds - round) + i % 4];
      schedule[inverse_keys_at + i] = round == 0 || round == rounds ? column : unmix_column(column);
    }
  });
}

void encrypt_by_tables(const std::uint32_t* schedule, std::size_t rounds, const std::uint8_t* input,
                       std::uint8_t* output, std::size_t blocks) {
  crypt_by_tables<Forward>(schedule, rounds, input, output, blocks);
}

void decrypt_by_tables(const std::uint32_t* schedule, std::size_t rounds, const std::uint8_t* input,
                       std::uint8_t* output, std::size_t blocks) {
  crypt_by_tables<Backward>(schedule + inverse_keys_at, rounds, input, output, blocks);
}

}  // namespace ferrule::kernel::aes
