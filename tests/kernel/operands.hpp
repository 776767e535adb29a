// Operands that lie where carries begin and end. Random ones almost never do.
#pragma once

#include "base/memory.hpp"
#include "kernel/bignum/numbers.hpp"

namespace ferrule::test {

// Bytes whose 32-bit limbs are mostly near 0, 2^31 or 2^32.
inline Buffer edge_limbs(Seeded& seeded, std::size_t count) {
  constexpr std::uint32_t edges[] = {0,          0,          0,          1,          2,
                                     4,          5,          0x80000000, 0xfffffffa, 0xfffffffb,
                                     0xfffffffe, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff};
  Buffer bytes = seeded.bytes(4 * count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t pick = seeded.below(std::size(edges) + 1);
    if (pick < std::size(edges)) store_le32(&bytes[4 * i], edges[pick]);
  }
  return bytes;
}

// A number below `limit`, for arithmetic modulo `modulus`: a neighbour of a multiple of the modulus
// or of a power of 2^32, a run of ones, limbs at their edges among the modulus' own, or any.
inline Integer awkward(Seeded& seeded, const Integer& modulus, const Integer& limit) {
  const auto bits = std::size_t(BN_num_bits((limit - 1).get()));
  const std::size_t count = (bits + 31) / 32;
  const int nudge = seeded.below(2) == 0 ? int(seeded.below(5)) - 2 : int(seeded.below(81)) - 40;
  const auto place = [&] { return power_of_two(32 * seeded.below(count + 1)); };
  const std::size_t kind = seeded.below(10);
  switch (kind) {
    case 0: return (modulus * int(seeded.below(3)) + nudge) % limit;
    case 1: return (place() + nudge) % limit;
    case 2: return (modulus - place() + nudge) % limit;
    case 3: {
      const Integer top = place();
      return (top - place()) % limit;
    }
    case 4: return any_below(seeded, limit);
    default: break;
  }
  Buffer limbs = edge_limbs(seeded, count);
  const Buffer own = limbs_of(modulus, count + 1);
  for (std::size_t at = 0; kind < 7 && at < limbs.size(); at += 4) {
    if (seeded.below(2) == 0) store_le32(&limbs[at], load_le32(&own[at]));
  }
  return from_limbs(limbs) % power_of_two(bits) % limit;
}

inline Integer awkward(Seeded& seeded, const Integer& modulus) {
  return awkward(seeded, modulus, modulus);
}

// The same, but never zero.
inline Integer awkward_unit(Seeded& seeded, const Integer& prime) {
  const Integer residue = awkward(seeded, prime);
  return residue == 0 ? Integer{1} : residue;
}

// Every neighbour of a power of 2^32, counted from zero and from `limit`. A correction that ripples
// through many limbs is too rare to be left to chance.
inline std::vector<Integer> limb_borders(const Integer& limit) {
  std::vector<Integer> borders;
  for (Integer place = 1; place < limit; place = place << 32) {
    for (int nudge = -2; nudge <= 2; ++nudge) {
      borders.insert(borders.end(), {(place + nudge) % limit, (limit - place + nudge) % limit});
    }
  }
  return borders;
}

// Odd and above 1.
inline Integer awkward_modulus(Seeded& seeded, std::size_t count) {
  Buffer limbs = edge_limbs(seeded, count);
  limbs[0] |= 3;
  return from_limbs(limbs);
}

// For the arithmetic of 256 bits: any such number, and a residue.
inline Number awkward_number(Seeded& seeded, const Number& modulus) {
  return awkward(seeded, modulus, power_of_two(256)).number();
}
inline Number awkward_residue(Seeded& seeded, const Number& modulus) {
  return awkward(seeded, modulus).number();
}

// Two residues; half the time it is their product, not the second, that is awkward once it
// is divided by 2^shift.
inline std::array<Number, 2> awkward_factors(Seeded& seeded, const Number& modulus, int shift) {
  const Integer first = awkward_unit(seeded, modulus);
  Integer second = awkward(seeded, modulus);
  if (seeded.below(2) == 0) second = (second << shift) * first.inverse(modulus) % modulus;
  return {first.number(), second.number()};
}

}  // namespace ferrule::test
