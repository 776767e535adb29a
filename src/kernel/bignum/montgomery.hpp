// Arithmetic modulo an odd number of any size (Montgomery, 1985), with R = 2^(32 * count). The
// functions with C linkage are constant-time, and their result may be any of their operands.
#pragma once

#include "kernel/bignum/limbs.hpp"
#include "kernel/steps.hpp"

namespace ferrule::kernel::bignum {

// The assembly relies on the order of these.
struct Modulus {
  const Limb* value;
  std::size_t count;  // A multiple of four.
  Limb inverse;       // -1 / value, modulo 2^32.
  Limb* scratch;      // count + scratch_margin limbs, left holding secrets.
};

inline constexpr std::size_t scratch_margin = 5;

// Estimates for steps, on a Cortex-M4.
constexpr std::size_t product_cycles(std::size_t count) { return count * (4 * count + 26) + 90; }
constexpr std::size_t square_cycles(std::size_t count) { return count * (3 * count + 36) + 90; }

// Newton's iteration doubles the correct bits, and an odd number is its own inverse modulo 8.
constexpr Limb negated_inverse(Limb odd) {
  Limb inverse = odd;
  for (int round = 0; round < 4; ++round) inverse *= 2 - odd * inverse;
  return 0 - inverse;
}

struct KeptSecret {};

// A modulus with its constants, in memory that the caller owns and wipes.
struct PreparedModulus : Modulus {
  static constexpr std::size_t limbs_needed(std::size_t limbs) {
    return 3 * limbs + scratch_margin;
  }

  // `bytes` is odd, above 1 and has no leading zero. It is public: the time taken depends on it.
  PreparedModulus(Bytes bytes, Limb* memory);
  // Slower, in a time that depends on the length alone.
  PreparedModulus(Bytes bytes, Limb* memory, KeptSecret tag);

  // The same in steps. `passing` need last only for this call; `kept` begins with r_squared.
  static constexpr std::size_t passing_limbs(std::size_t limbs) {
    return 2 * limbs + scratch_margin;
  }
  static constexpr std::size_t kept_limbs(std::size_t limbs) { return 2 * limbs + 4; }
  PreparedModulus(Bytes bytes, Limb* passing, Limb* kept, Steps& steps);
  // This one keeps nothing but r_squared.
  PreparedModulus(Bytes bytes, Limb* passing, Limb* kept, Steps& steps, KeptSecret tag);

  Limb* r_squared;  // R^2 modulo the value. Nothing here reads it again.
};

extern "C" {

// left * right / R. One operand is below the modulus; the other may be anything.
void ferrule_montgomery_multiply(Limb* result, const Limb* left, const Limb* right,
                                 const Modulus* modulus);

// Both operands are below the modulus.
void ferrule_modular_add(Limb* result, const Limb* left, const Limb* right, const Modulus* modulus);
void ferrule_modular_subtract(Limb* result, const Limb* left, const Limb* right,
                              const Modulus* modulus);

// number -= factor * modulus. Returns what must still be taken from the next limb up.
Limb ferrule_subtract_multiple(Limb* number, Limb factor, const Modulus* modulus);
}

}  // namespace ferrule::kernel::bignum
