#include "kernel/ml_dsa/workspace.hpp"

#include "base/memory.hpp"
#include "kernel/lattice/scratch.hpp"
#include "kernel/ml_dsa/ntt.hpp"

namespace ferrule::kernel::ml_dsa {
namespace {

// sum += A[row][column] * factor / radix. What is rejected depends on the public seed alone.
void add_product(Polynomial& sum, const Polynomial& factor, Bytes rho, std::uint8_t row,
                 std::uint8_t column) {
  const std::uint8_t place[] = {column, row};
  Shake128 stream;
  stream.absorb(rho);
  stream.absorb(place);

  std::uint8_t block[Shake128::rate + 1];
  block[Shake128::rate] = 0;
  const Field field;
  const std::uint32_t* from = factor.data();
  for (std::uint32_t *to = sum.data(), *const end = to + sum.size();;) {
    stream.squeeze({block, Shake128::rate});
    for (const std::uint8_t* next = block; next != block + Shake128::rate; next += 3) {
      const std::uint32_t entry = load_le32(next) & 0x7fffff;
      if (entry >= q) continue;
      *to++ += field.times(*from++, entry);
      if (to == end) return;
    }
  }
}

}  // namespace

void Workspace::unpack(Packed vector, std::size_t index) {
  lattice::BitUnpacker unpacker{vector.at(index), vector.packing.bits};
  for (std::uint32_t& value : term) value = vector.packing.top - unpacker.take();
}

void Workspace::multiply_by_matrix(Bytes rho, Packed vector) {
  ct::declassify(rho);  // It is part of the public key.
  wipe(w.data(), w.size_bytes());
  for (std::uint8_t column = 0; column < set.l; ++column) {
    unpack(vector, column);
    ferrule_ml_dsa_ntt(term.data());
    for (std::uint8_t row = 0; row < set.k; ++row) add_product(w[row], term, rho, row, column);
  }
}

// The hash is treated as public, that of a rejected attempt too: it comes from the commitment,
// which does not depend on s1 or s2.
void Workspace::sample_challenge(Bytes commitment_hash) {
  ct::declassify(commitment_hash);
  Shake256 stream;
  stream.absorb(commitment_hash);
  std::uint8_t signs[8];
  stream.squeeze(signs);

  wipe(challenge.data(), sizeof challenge);
  std::uint8_t places[8];
  std::size_t drawn = 0;
  for (std::size_t count = 0; count < set.tau; ++drawn) {
    if (drawn % sizeof places == 0) stream.squeeze(places);
    const std::size_t place = places[drawn % sizeof places];
    const std::size_t last = challenge.size() - set.tau + count;
    if (place > last) continue;
    challenge[last] = challenge[place];
    challenge[place] = 1 - 2 * (std::uint32_t{signs[count / 8]} >> count % 8 & 1);
    ++count;
  }

  ferrule_ml_dsa_ntt(challenge.data());
  const Field field;
  for (std::uint32_t& value : challenge) value = canonical(field.shrink(value) - q);
}

void Workspace::multiply_by_challenge() {
  ferrule_ml_dsa_ntt(term.data());
  const Field field;
  for (std::size_t i = 0; i < term.size(); ++i) term[i] = field.times(term[i], challenge[i]);
}

// Only verification has hints, and all that it handles is public.
void Workspace::absorb_high_bits(Shake256& hash, std::size_t row, Bytes hint_places) const {
  const Decomposer decomposer = Decomposer::with(set.high_values);
  const unsigned bits = set.high_values == 44 ? 6 : 4;
  const std::uint32_t largest = set.high_values - 1U;
  lattice::Scratch<32 * 6> encoded;
  lattice::BitPacker packer{encoded.data(), bits};
  const Polynomial& polynomial = w[row];
  for (std::size_t i = 0; i < polynomial.size(); ++i) {
    Decomposer::Parts parts = decomposer.split(polynomial[i]);
    if (!hint_places.empty() && hint_places.front() == i) {
      hint_places = hint_places.subspan(1);
      if (static_cast<std::int32_t>(parts.low) > 0) {
        parts.high = parts.high == largest ? 0 : parts.high + 1;
      } else {
        parts.high = parts.high == 0 ? largest : parts.high - 1;
      }
    }
    packer.put(parts.high);
  }
  hash.absorb({encoded.data(), 32 * bits});
}

}  // namespace ferrule::kernel::ml_dsa
