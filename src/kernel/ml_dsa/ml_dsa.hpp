// ML-DSA's internal algorithms (FIPS 204, section 6). Sizes have been checked, and no output
// overlaps an input. The matrix is made a coefficient at a time, and never kept.
#pragma once

#include <array>

#include "ferrule/base/bytes.hpp"
#include "ferrule/base/lattice_parameters.hpp"

namespace ferrule::kernel::ml_dsa {

using Polynomial = std::array<std::uint32_t, 256>;

// What each function needs. The caller wipes it, and the stack.
constexpr std::size_t workspace_polynomials(std::size_t k) { return k + 2; }

void generate(const MlDsaParameters& set, Bytes seed, MutableBytes private_key,
              MutableBytes public_key, Polynomial* workspace);

// Writes the public key, and says whether the private key is in range and agrees with it.
[[nodiscard]] bool check_key(const MlDsaParameters& set, Bytes private_key, MutableBytes public_key,
                             Polynomial* workspace);

// `signature` holds secrets on the way. False if every attempt was rejected, which takes a fault.
[[nodiscard]] bool sign(const MlDsaParameters& set, Bytes private_key, Bytes mu, Bytes randomness,
                        MutableBytes signature, Polynomial* workspace);

[[nodiscard]] bool verify(const MlDsaParameters& set, Bytes public_key, Bytes mu, Bytes signature,
                          Polynomial* workspace);

}  // namespace ferrule::kernel::ml_dsa
