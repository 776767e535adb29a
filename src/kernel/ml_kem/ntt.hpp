// ML-KEM's transform and product (FIPS 203, 4.3), on 256 signed coefficients.
#pragma once

#include <array>
#include <cstdint>

extern "C" {
// Prepared for Field::times(): the 128 of FIPS 203, appendix A; the factor that ends the inverse
// transform; and its product with the last zeta used.
extern const std::array<std::uint32_t, 130> ferrule_ml_kem_zetas;

// From coefficients within q to coefficients within 5q.
void ferrule_ml_kem_ntt(std::int16_t* polynomial);

// sum += left * right / radix, with `left` in [0, 4096). Each coefficient moves by at most
// (q + 1) / 2.
void ferrule_ml_kem_multiply_add(std::int16_t* sum, const std::int16_t* left,
                                 const std::int16_t* right);

// Also multiplies by the radix, so it takes a sum of up to four products.
// The result is within (q + 1) / 2.
void ferrule_ml_kem_inverse_ntt(std::int16_t* polynomial);
}
