// The compression functions and constants of SHA-2 (FIPS 180-4).
//
// A chaining value is held as 32-bit words in the digest's order, so each of SHA-512's words is its
// high half and then its low half. Blocks have any alignment, and there is at least one.
#pragma once

#include <cstddef>
#include <cstdint>

extern "C" {
void ferrule_sha256_compress(std::uint32_t chain[8], const std::uint8_t* blocks, std::size_t count);
void ferrule_sha512_compress(std::uint32_t chain[16], const std::uint8_t* blocks,
                             std::size_t count);
}

// The linter cannot see that these are initialised with constants.
// NOLINTBEGIN(bugprone-dynamic-static-initializers)
extern "C" {
extern const std::uint32_t ferrule_sha256_round_constants[64];
extern const std::uint64_t ferrule_sha512_round_constants[80];
}

namespace ferrule::kernel {

extern const std::uint32_t sha224_and_256_initial_chains[2][8];
extern const std::uint32_t sha384_initial_chain[16], sha512_initial_chain[16];
extern const std::uint32_t sha512_224_initial_chain[16], sha512_256_initial_chain[16];

}  // namespace ferrule::kernel
// NOLINTEND(bugprone-dynamic-static-initializers)
