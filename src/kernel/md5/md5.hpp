// The compression function of MD5 (RFC 1321).
#pragma once

#include <cstddef>
#include <cstdint>

// Blocks have any alignment, and there is at least one.
extern "C" void ferrule_md5_compress(std::uint32_t chain[4], const std::uint8_t* blocks,
                                     std::size_t count);
extern "C" const std::uint32_t ferrule_md5_sines[64];

namespace ferrule::kernel {

inline constexpr std::uint32_t md5_initial_chain[4] = {0x67452301, 0xefcdab89, 0x98badcfe,
                                                       0x10325476};

}  // namespace ferrule::kernel
