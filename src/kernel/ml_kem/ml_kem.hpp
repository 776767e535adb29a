// ML-KEM's internal algorithms (FIPS 203, section 6). Sizes and keys have been checked, and no
// output overlaps an input. The matrix is made an entry at a time, and never kept.
#pragma once

#include "ferrule/base/bytes.hpp"
#include "ferrule/base/lattice_parameters.hpp"
#include "kernel/lattice/scratch.hpp"
#include "kernel/ml_kem/polynomial.hpp"
#include "kernel/steps.hpp"

namespace ferrule::kernel::ml_kem {

// One polynomial is on the stack, above the frames that ML-DSA has too.
inline constexpr std::size_t stack_words = lattice::stack_words + sizeof(Polynomial) / 4;

// What lasts from one step to the next. Only the first k entries of the vector need exist. The
// caller wipes it, and the stack.
struct State {
  static constexpr std::size_t size_for(std::size_t k) {
    return sizeof(State) - (4 - k) * sizeof(Polynomial);
  }

  std::array<std::uint8_t, 64> seeds;  // G's two halves.
  std::array<std::uint8_t, 32> message;
  std::uint32_t genuine;  // A mask.
  Polynomial sum;
  Polynomial vector[4];
};

void generate(const MlKemParameters& set, Bytes seed, MutableBytes private_key, State* state,
              Steps& steps);

void encapsulate(const MlKemParameters& set, Bytes public_key, Bytes public_key_hash, Bytes message,
                 MutableBytes ciphertext, MutableBytes secret, State* state, Steps& steps);

void decapsulate(const MlKemParameters& set, Bytes private_key, Bytes ciphertext,
                 MutableBytes secret, State* state, Steps& steps);

}  // namespace ferrule::kernel::ml_kem
