// AES (FIPS 197) on tables in RAM that secrets index. Buffers have any alignment; input and output
// are one buffer, or do not overlap.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ferrule::kernel::aes {

// The round keys of encryption, and then those of decryption.
inline constexpr std::size_t table_schedule_words = 2 * 60;

void expand_table_key(std::uint32_t* schedule, const std::uint8_t* key, std::size_t key_size);

void encrypt_by_tables(const std::uint32_t* schedule, std::size_t rounds, const std::uint8_t* input,
                       std::uint8_t* output, std::size_t blocks);
void decrypt_by_tables(const std::uint32_t* schedule, std::size_t rounds, const std::uint8_t* input,
                       std::uint8_t* output, std::size_t blocks);

}  // namespace ferrule::kernel::aes
