// The compression function of SHA-1 (FIPS 180-4).
#pragma once

#include <cstddef>
#include <cstdint>

// Blocks have any alignment, and there is at least one.
extern "C" void ferrule_sha1_compress(std::uint32_t chain[5], const std::uint8_t* blocks,
                                      std::size_t count);

namespace ferrule::kernel {

inline constexpr std::uint32_t sha1_initial_chain[5] = {0x67452301, 0xefcdab89, 0x98badcfe,
                                                        0x10325476, 0xc3d2e1f0};

}  // namespace ferrule::kernel
