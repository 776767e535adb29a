// Modular exponentiation. The base may always be secret.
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

// The same in a time that depends on lengths alone, and with its own workspace, which it wipes. The
// exponent may have leading zeros and the base may be shorter. The modulus has at most 1024 bytes.
void modexp_secret(Bytes base, Bytes exponent, Bytes modulus, MutableBytes result);

}  // namespace ferrule::kernel::bignum
