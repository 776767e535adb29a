// The rounds of table-driven AES, in either direction. A `Way` has:
//   row_shift           How far ShiftRows moves row 1.
//   mixed(byte)         The entry of its ColumnTable.
//   substituted(byte)   Its S-box.
#pragma once

#include <bit>

#include "base/memory.hpp"
#include "kernel/aes/tables.hpp"

namespace ferrule::kernel::aes {

#ifdef __thumb2__
inline constexpr std::size_t table_stack_to_wipe = 160;
#else
inline constexpr std::size_t table_stack_to_wipe = 56 * sizeof(void*);
#endif

using TableState = std::array<std::uint32_t, 4>;

[[gnu::always_inline]] inline TableState load_state(const std::uint8_t* from) {
  return {load_le32(from), load_le32(from + 4), load_le32(from + 8), load_le32(from + 12)};
}

[[gnu::always_inline]] inline void store_state(std::uint8_t* to, const TableState& state) {
#pragma GCC unroll 4
  for (std::size_t i = 0; i < 4; ++i) store_le32(to + 4 * i, state[i]);
}

[[gnu::always_inline]] inline TableState sum_of(const TableState& left,
                                                const std::uint32_t* right) {
  return {left[0] ^ right[0], left[1] ^ right[1], left[2] ^ right[2], left[3] ^ right[3]};
}

template <bool IsLast, class Way>
[[gnu::always_inline]] inline TableState table_round(Way way, const TableState& state,
                                                     const std::uint32_t* key) {
  TableState next;
#pragma GCC unroll 4
  for (std::size_t column = 0; column < 4; ++column) {
    next[column] = key[column];
#pragma GCC unroll 4
    for (std::size_t row = 0; row < 4; ++row) {
      const std::uint32_t byte = state[(column + Way::row_shift * row) % 4] >> 8 * row & 0xff;
      next[column] ^= IsLast ? way.substituted(byte) << 8 * row
                             : std::rotl(way.mixed(byte), static_cast<int>(8 * (row + 1)));
    }
  }
  return next;
}

template <class Way>
[[gnu::always_inline]] inline TableState table_rounds(Way way, const std::uint32_t* keys,
                                                      std::size_t rounds, TableState state) {
  const std::uint32_t* const last_key = keys + 4 * rounds;
  state = sum_of(state, keys);
  for (keys += 4; keys != last_key; keys += 4) state = table_round<false>(way, state, keys);
  return table_round<true>(way, state, last_key);
}

}  // namespace ferrule::kernel::aes
