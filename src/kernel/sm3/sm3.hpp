// The compression function of SM3 (GB/T 32905-2016).
#pragma once

#include <cstddef>
#include <cstdint>

// Blocks have any alignment, and there is at least one.
extern "C" void ferrule_sm3_compress(std::uint32_t chain[8], const std::uint8_t* blocks,
                                     std::size_t count);

namespace ferrule::kernel {

inline constexpr std::uint32_t sm3_initial_chain[8] = {
    0x7380166f, 0x4914b2b9, 0x172442d7, 0xda8a0600, 0xa96f30bc, 0x163138aa, 0xe38dee4d, 0xb0fb0e4e};

}  // namespace ferrule::kernel
