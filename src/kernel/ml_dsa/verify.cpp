// FIPS 204, algorithm 8.
#include "base/memory.hpp"
#include "kernel/ml_dsa/ntt.hpp"
#include "kernel/ml_dsa/workspace.hpp"

namespace ferrule::kernel::ml_dsa {
namespace {

using Signature = SignatureParts<const std::uint8_t>;

// Algorithm 21: hints have one encoding, or a signature could be changed and stay valid.
bool has_canonical_hints(const Signature& signature) {
  const Bytes places = signature.hint_places;
  std::size_t start = 0;
  for (const std::size_t end : signature.hint_ends) {
    if (end < start || end > places.size()) return false;
    for (std::size_t i = start + 1; i < end; ++i) {
      if (places[i - 1] >= places[i]) return false;
    }
    start = end;
  }
  return ct::is_zero(places.subspan(start)).declassify();  // All is public here.
}

bool has_short_response(Workspace& work, const Signature& signature) {
  NormCheck norm{signature.z.packing.top - work.beta()};
  for (std::size_t column = 0; column < work.set.l; ++column) {
    work.unpack(signature.z, column);
    for (const std::uint32_t value : work.term) norm.see(value);
  }
  return !norm.failed().declassify();
}

}  // namespace

bool verify(const MlDsaParameters& set, Bytes public_key, Bytes mu, Bytes signature,
            Polynomial* workspace) {
  const Signature parts{set, signature};
  Workspace work{set, workspace};
  if (!has_canonical_hints(parts) || !has_short_response(work, parts)) return false;

  work.multiply_by_matrix(public_key.first(32), parts.z);
  work.sample_challenge(parts.commitment_hash);
  const Packed minus_t1{{t1_bits, 0}, &public_key[32]};
  Shake256 hash;
  hash.absorb(mu);
  for (std::size_t row = 0, start = 0; row < set.k; start = parts.hint_ends[row++]) {
    work.unpack(minus_t1, row);
    for (std::uint32_t& value : work.term) value <<= dropped_bits;
    work.multiply_by_challenge();
    Polynomial& w = work.w[row];
    for (std::size_t i = 0; i < w.size(); ++i) w[i] += work.term[i];
    ferrule_ml_dsa_inverse_ntt(w.data());
    work.absorb_high_bits(hash, row, parts.hint_places.first(parts.hint_ends[row]).subspan(start));
  }

  std::uint8_t buffer[64];
  const MutableBytes commitment_hash{buffer, set.commitment_hash_size};
  hash.squeeze(commitment_hash);
  return same_bytes(commitment_hash, parts.commitment_hash);
}

}  // namespace ferrule::kernel::ml_dsa
