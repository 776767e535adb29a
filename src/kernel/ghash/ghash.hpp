// GHASH (SP 800-38D, 6.4) without tables indexed by secrets.
#pragma once

#include <cstddef>
#include <cstdint>

extern "C" {

// Folds `size` bytes, zero-padded to whole blocks, into the 16-byte state. Any alignment.
void ferrule_ghash(std::uint8_t* state, const std::uint8_t* subkey, const std::uint8_t* data,
                   std::size_t size);
}
