// Sampling and encoding ML-KEM's polynomials (FIPS 203, 4.2).
#pragma once

#include <array>

#include "ferrule/base/bytes.hpp"
#include "kernel/lattice/transform.hpp"

namespace ferrule::kernel::ml_kem {

using Polynomial = std::array<std::int16_t, lattice::degree>;
inline constexpr std::size_t encoded_size = 384;

// Algorithm 7, for the matrix entry in that row and column. The seed is public.
void sample_uniform(Polynomial& entry, Bytes rho, std::uint8_t row, std::uint8_t column);

// Algorithm 8, on PRF(seed, counter). Eta is 2 or 3.
void sample_noise(Polynomial& noise, unsigned eta, Bytes seed, std::uint8_t counter);

// Algorithms 5 and 6, with 12 bits.
void encode(const Polynomial& polynomial, std::uint8_t* bytes);
void decode(Polynomial& polynomial, const std::uint8_t* bytes);

// The same with fewer bits, and so with compression. They take 32 * bits bytes.
void encode_compressed(const Polynomial& polynomial, unsigned bits, std::uint8_t* bytes);
void decode_compressed(Polynomial& polynomial, unsigned bits, const std::uint8_t* bytes);

}  // namespace ferrule::kernel::ml_kem
