// ML-DSA's transform (FIPS 204, 7.5), on 256 coefficients.
#pragma once

#include <cstdint>

extern "C" {
// From signed coefficients within q to positive ones below 35q.
void ferrule_ml_dsa_ntt(std::uint32_t* polynomial);

// From any words to [0, q). It also multiplies by the radix, so it takes a sum of products.
void ferrule_ml_dsa_inverse_ntt(std::uint32_t* polynomial);
}
