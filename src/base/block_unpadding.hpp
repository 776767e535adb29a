// Checking the padding of what a block cipher has decrypted. Any sign of where it went wrong would
// let an attacker decrypt (Vaudenay, 2002), so no branch or address depends on the data.
#pragma once

#include <cstdint>

namespace ferrule::ct {

inline constexpr std::uint32_t bad_padding = UINT32_MAX;

extern "C" {

// RFC 5652, 6.3: how many bytes of the last block come before its padding, or bad_padding. It
// zeroes the rest, which is the whole block if the padding is bad.
std::uint32_t ferrule_pkcs7_unpad(std::uint8_t* block, std::uint32_t size);

// SP 800-38F, algorithm 6: the secret's size, or zero. `header` is the 8-byte integrity value, and
// `size` is a multiple of 8.
std::uint32_t ferrule_kwp_unpad(const std::uint8_t* header, const std::uint8_t* padded,
                                std::uint32_t size);
}

// What a KWP header starts with.
inline constexpr std::uint32_t kwp_constant = 0xa65959a6;

}  // namespace ferrule::ct
