// Finding the message in a decrypted RSA block. Any sign of where the padding went wrong would let
// an attacker decrypt (Bleichenbacher, 1998; Manger, 2001), so no branch or address depends on the
// block. A message is the end of its block.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ferrule::ct {

inline constexpr std::uint32_t no_message = UINT32_MAX;
inline constexpr std::size_t pkcs1_overhead = 11;
inline constexpr std::size_t length_candidates_size = 256;

extern "C" {

// The message's length in 00 | seed | label_hash | 00 .. 00 01 | message, already unmasked (RFC
// 8017, 7.1.2), or no_message.
std::uint32_t ferrule_oaep_unpad(const std::uint8_t* block, std::size_t size,
                                 const std::uint8_t* label_hash, std::size_t hash_size);

// The same for 00 02 | eight or more bytes that are not zero | 00 | message (7.2.2).
std::uint32_t ferrule_pkcs1_unpad(const std::uint8_t* block, std::size_t size);

// Implicit rejection: a block with no message is replaced by `alternative`, and its length is the
// last of the 16-bit `candidates` that a message could have.
std::uint32_t ferrule_pkcs1_unpad_or_replace(std::uint8_t* block, std::size_t size,
                                             const std::uint8_t* alternative,
                                             const std::uint8_t* candidates);
}

}  // namespace ferrule::ct
