// Modular exponentiation with a public exponent and modulus. The base may be secret.
#pragma once

#include "kernel/bignum/montgomery.hpp"

namespace ferrule::kernel::bignum {

constexpr std::size_t modexp_workspace_limbs(std::size_t modulus_size) {
  return PreparedModulus::limbs_needed(limbs_for(modulus_size)) + limbs_for(modulus_size);
}

// All are big-endian. The modulus is odd and above 1, neither it nor the exponent is empty or has a
// leading zero, and the base and the result are as long as the modulus. The caller wipes the
// workspace.
void modexp_public(Bytes base, Bytes exponent, Bytes modulus, MutableBytes result, Limb* workspace);

}  // namespace ferrule::kernel::bignum
