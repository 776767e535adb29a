// ML-KEM's internal algorithms (FIPS 203, section 6). Sizes and keys have been checked, and no
// output overlaps an input. The matrix is made an entry at a time, and never kept.
#pragma once

#include "ferrule/base/bytes.hpp"
#include "ferrule/base/lattice_parameters.hpp"
#include "kernel/ml_kem/polynomial.hpp"

namespace ferrule::kernel::ml_kem {

// What each function needs, for any parameter set. The caller wipes it, and the stack.
inline constexpr std::size_t workspace_polynomials = 6;

void generate(const MlKemParameters& set, Bytes seed, MutableBytes private_key,
              Polynomial* workspace);

void encapsulate(const MlKemParameters& set, Bytes public_key, Bytes public_key_hash, Bytes message,
                 MutableBytes ciphertext, MutableBytes secret, Polynomial* workspace);

void decapsulate(const MlKemParameters& set, Bytes private_key, Bytes ciphertext,
                 MutableBytes secret, Polynomial* workspace);

}  // namespace ferrule::kernel::ml_kem
