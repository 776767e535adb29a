#include "base/memory.hpp"
#include "kernel/lattice/scratch.hpp"
#include "kernel/ml_dsa/ntt.hpp"
#include "kernel/ml_dsa/workspace.hpp"

namespace ferrule::kernel::ml_dsa {
namespace {

using lattice::Scratch;
using KeyParts = PrivateKeyParts<const std::uint8_t>;

// FIPS 204, algorithms 15 and 31, straight into the packed form, which is eta less the coefficient.
void sample_small(Packing packing, Bytes seed, std::uint8_t index, std::uint8_t* packed) {
  const std::uint8_t counter[] = {index, 0};
  Shake256 stream;
  stream.absorb(seed);
  stream.absorb(counter);

  const bool is_modulo_5 = packing.top == 2;
  lattice::BitPacker packer{packed, packing.bits};
  Scratch<4> word;
  std::uint32_t nibbles = 0;
  for (std::size_t count = 0, drawn = 0; count < lattice::degree; ++drawn, nibbles >>= 4) {
    if (drawn % 8 == 0) {
      stream.squeeze(word);
      nibbles = load_le32(word.data());
    }
    const std::uint32_t nibble = nibbles & 15;
    // That a nibble is dropped says nothing of those that are kept.
    if (is_negative((is_modulo_5 ? 14 : 8) - nibble).declassify()) continue;
    packer.put(is_modulo_5 ? nibble - 5 * (nibble * 13 >> 6) : nibble);
    ++count;
  }
}

// Writes the public key, and leaves t0 in w (algorithms 22 and 35).
void derive(Workspace& work, const KeyParts& key, MutableBytes public_key) {
  copy_bytes(key.rho, public_key);
  lattice::BitPacker t1{&public_key[key.rho.size()], t1_bits};
  work.multiply_by_matrix(key.rho, key.s1);
  for (std::size_t row = 0; row < work.w.size(); ++row) {
    Polynomial& t = work.w[row];
    ferrule_ml_dsa_inverse_ntt(t.data());
    work.unpack(key.s2, row);
    for (std::size_t i = 0; i < t.size(); ++i) {
      const std::uint32_t value = canonical(canonical(t[i] + work.term[i]) - q);
      const std::uint32_t high = (value + key.t0.packing.top - 1) >> dropped_bits;
      t1.put(high);
      t[i] = value - (high << dropped_bits);
    }
  }
}

}  // namespace

// Algorithm 6.
void generate(const MlDsaParameters& set, Bytes seed, MutableBytes private_key,
              MutableBytes public_key, Polynomial* workspace) {
  const PrivateKeyParts<std::uint8_t> key{set, private_key};
  const std::uint8_t shape[] = {set.k, set.l};
  Scratch<128> seeds;
  Shake256::of({seed, shape}, seeds);
  copy_bytes(Bytes{seeds}.first(32), key.rho);
  copy_bytes(Bytes{seeds}.last(32), key.signing_seed);
  // s2 follows s1, in the key as in the numbering.
  for (std::uint8_t i = 0; i < set.l + set.k; ++i) {
    sample_small(key.s1.packing, Bytes{seeds}.subspan(32, 64), i, key.s1.at(i));
  }

  Workspace work{set, workspace};
  derive(work, KeyParts{set, private_key}, public_key);
  lattice::BitPacker t0{key.t0.bytes, dropped_bits};
  for (const Polynomial& row : work.w) {
    for (const std::uint32_t value : row) t0.put(key.t0.packing.top - value);
  }
  Shake256::of({public_key}, key.tr);
}

bool check_key(const MlDsaParameters& set, Bytes private_key, MutableBytes public_key,
               Polynomial* workspace) {
  const KeyParts key{set, private_key};
  Workspace work{set, workspace};
  NormCheck range{set.eta + 1U};
  for (std::size_t i = 0; i < std::size_t{set.l} + set.k; ++i) {
    work.unpack(key.s1, i);
    for (const std::uint32_t value : work.term) range.see(value);
  }

  derive(work, key, public_key);
  std::uint32_t differences = 0;
  for (std::size_t row = 0; row < set.k; ++row) {
    work.unpack(key.t0, row);
    for (std::size_t i = 0; i < lattice::degree; ++i) differences |= work.term[i] ^ work.w[row][i];
  }
  Scratch<MlDsaParameters::hash_size> tr;
  Shake256::of({public_key}, tr);
  // The caller is told whether the key is valid, but not where it is wrong.
  return (~range.failed() & ct::Mask::is_zero(differences) & ct::equal(tr, key.tr)).declassify();
}

}  // namespace ferrule::kernel::ml_dsa
