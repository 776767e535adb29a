#include "kernel/bignum/modexp.hpp"

#include <bit>

#include "kernel/bignum/workspace.hpp"

namespace ferrule::kernel::bignum {
namespace {

// Zero past the number's end.
Limb bits_at(Bytes number, std::size_t position, std::size_t width) {
  Limb pair = 0;
  for (const std::size_t place : {position / 8 + 1, position / 8}) {
    pair = pair << 8 | (place < number.size() ? number[number.size() - 1 - place] : 0);
  }
  return pair >> position % 8 & ((Limb{1} << width) - 1);
}

// Every window costs the same squarings, one pass over the whole table, and one multiplication.
void raise_by_windows(Bytes base, Bytes exponent, Bytes modulus, MutableBytes result,
                      std::size_t window, Limb* workspace) {
  const std::size_t count = limbs_for(modulus.size());
  const Limb entries = Limb{1} << window;
  Limb* const factor = workspace;
  Limb* const table = factor + count;
  const PreparedModulus prepared{modulus, table + entries * count, KeptSecret{}};

  set_small(table, count, 1);
  ferrule_montgomery_multiply(table, table, prepared.r_squared, &prepared);
  load(factor, count, base);
  ferrule_montgomery_multiply(table + count, factor, prepared.r_squared, &prepared);
  for (Limb entry = 2; entry < entries; ++entry) {
    ferrule_montgomery_multiply(table + entry * count, table + entry / 2 * count,
                                table + (entry + 1) / 2 * count, &prepared);
  }

  std::size_t position = 0;
  while (position + window < 8 * exponent.size()) position += window;
  Limb* const power = prepared.r_squared;
  look_up(power, table, count, entries, bits_at(exponent, position, window));
  while (position != 0) {
    position -= window;
    for (std::size_t i = 0; i < window; ++i) {
      ferrule_montgomery_multiply(power, power, power, &prepared);
    }
    look_up(factor, table, count, entries, bits_at(exponent, position, window));
    ferrule_montgomery_multiply(power, power, factor, &prepared);
  }

  set_small(factor, count, 1);
  ferrule_montgomery_multiply(power, power, factor, &prepared);
  store(power, result);
}

template <std::size_t MaxSize, std::size_t Window>
void raise(Bytes base, Bytes exponent, Bytes modulus, MutableBytes result) {
  with_workspace<modexp_workspace_limbs(MaxSize) + (limbs_for(MaxSize) << Window)>(
      [&](std::span<Limb> workspace) {
        raise_by_windows(base, exponent, modulus, result, Window, workspace.data());
      });
}

}  // namespace

// Longer moduli get narrower windows, which keeps the table to 4 KiB.
void modexp_secret(Bytes base, Bytes exponent, Bytes modulus, MutableBytes result) {
  if (modulus.size() <= 128) return raise<128, 4>(base, exponent, modulus, result);
  if (modulus.size() <= 256) return raise<256, 4>(base, exponent, modulus, result);
  if (modulus.size() <= 512) return raise<512, 3>(base, exponent, modulus, result);
  raise<1024, 2>(base, exponent, modulus, result);
}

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
