#include "kernel/bignum/modexp.hpp"

#include <bit>

namespace ferrule::kernel::bignum {

// Square and multiply, from the top bit down. Public exponents are too short for windows to pay.
void modexp_public(Bytes base, Bytes exponent, Bytes modulus, MutableBytes result,
                   Limb* workspace) {
  const std::size_t count = limbs_for(modulus.size());
  const PreparedModulus prepared{modulus, workspace + count};
  const auto is_set = [&](std::size_t bit) {
    return (exponent[exponent.size() - 1 - bit / 8] >> bit % 8 & 1) != 0;
  };
  const std::size_t top_bit =
      8 * exponent.size() - 1 - static_cast<std::size_t>(std::countl_zero(exponent[0]));

  Limb* const factor = workspace;
  load(factor, count, base);
  ferrule_montgomery_multiply(factor, factor, prepared.r_squared, &prepared);

  Limb* const power = prepared.r_squared;
  copy(power, factor, count);
  for (std::size_t bit = top_bit; bit-- > 0;) {
    ferrule_montgomery_multiply(power, power, power, &prepared);
    if (bit != 0 && is_set(bit)) ferrule_montgomery_multiply(power, power, factor, &prepared);
  }

  // The last factor is not in Montgomery form, so neither is the product.
  if (top_bit != 0 && is_set(0)) {
    load(factor, count, base);
  } else {
    set_small(factor, count, 1);
  }
  ferrule_montgomery_multiply(power, power, factor, &prepared);
  store(power, result);
}

}  // namespace ferrule::kernel::bignum
