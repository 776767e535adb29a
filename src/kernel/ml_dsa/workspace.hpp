// The steps that ML-DSA's key generation, signing and verification share.
#pragma once

#include "kernel/keccak/keccak.hpp"
#include "kernel/lattice/bits.hpp"
#include "kernel/ml_dsa/field.hpp"
#include "kernel/ml_dsa/ml_dsa.hpp"

namespace ferrule::kernel::ml_dsa {

inline constexpr unsigned dropped_bits = 13, t1_bits = 10;

// FIPS 204, algorithm 17: a coefficient is stored as `top` less itself.
struct Packing {
  unsigned bits;
  std::uint32_t top;

  std::size_t size() const { return 32 * std::size_t{bits}; }
};

// Polynomials in a row of bytes.
template <class Byte>
struct PackedVector {
  Packing packing;
  Byte* bytes;

  Byte* at(std::size_t index) const { return bytes + index * packing.size(); }
  operator PackedVector<const Byte>() const { return {packing, bytes}; }
};
using Packed = PackedVector<const std::uint8_t>;

// Algorithm 24.
template <class Byte>
struct PrivateKeyParts {
  PrivateKeyParts(const MlDsaParameters& set, std::span<Byte> key)
      : rho{key.first(32)},
        signing_seed{key.subspan(32, 32)},
        tr{key.subspan(set.hash_at(), set.hash_size)},
        s1{{set.eta == 2 ? 3U : 4U, set.eta}, tr.data() + tr.size()},
        s2{s1.packing, s1.at(set.l)},
        t0{{dropped_bits, 1U << (dropped_bits - 1)}, s2.at(set.k)} {}

  std::span<Byte> rho, signing_seed, tr;
  PackedVector<Byte> s1, s2, t0;
};

// Algorithm 26.
template <class Byte>
struct SignatureParts {
  SignatureParts(const MlDsaParameters& set, std::span<Byte> signature)
      : commitment_hash{signature.first(set.commitment_hash_size)},
        z{{set.log2_gamma1 + 1U, 1U << set.log2_gamma1}, &signature[commitment_hash.size()]},
        hint_places{z.at(set.l), set.omega},
        hint_ends{signature.last(set.k)} {}

  std::span<Byte> commitment_hash;
  PackedVector<Byte> z;
  std::span<Byte> hint_places, hint_ends;
};

// A vector w of k polynomials, a challenge, and a term to work on.
class Workspace {
 public:
  Workspace(const MlDsaParameters& parameters, Polynomial* memory)
      : set{parameters}, term{memory[0]}, challenge{memory[1]}, w{memory + 2, parameters.k} {}

  std::uint32_t beta() const { return std::uint32_t{set.tau} * set.eta; }

  // term = vector[index]
  void unpack(Packed vector, std::size_t index);

  // w = A * vector / radix, transformed (algorithms 30 and 32).
  void multiply_by_matrix(Bytes rho, Packed vector);

  // Sets the challenge, transformed and below q (algorithm 29).
  void sample_challenge(Bytes commitment_hash);

  // term = challenge * term / radix, transformed.
  void multiply_by_challenge();

  // Absorbs the high bits of one of w, moved by the hints at `hint_places` (algorithms 28 and 40).
  void absorb_high_bits(Shake256& hash, std::size_t row, Bytes hint_places) const;

  const MlDsaParameters& set;
  Polynomial& term;
  Polynomial& challenge;
  const std::span<Polynomial> w;
};

}  // namespace ferrule::kernel::ml_dsa
