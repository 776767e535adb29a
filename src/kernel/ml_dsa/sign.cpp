// FIPS 204, algorithm 7. Whether an attempt is rejected, and for which polynomial, is made public:
// rejection is there to make just that independent of the key. The values themselves stay secret.
#include "kernel/lattice/scratch.hpp"
#include "kernel/ml_dsa/ntt.hpp"
#include "kernel/ml_dsa/workspace.hpp"

namespace ferrule::kernel::ml_dsa {
namespace {

// Appendix C: so many rejections in a row have a chance below 2^-256.
constexpr unsigned max_attempts = 814;

class Signer {
 public:
  Signer(const MlDsaParameters& set, Bytes private_key, Bytes mu, Bytes randomness,
         MutableBytes signature, Polynomial* workspace)
      : work_{set, workspace},
        key_{set, private_key},
        signature_{set, signature},
        decomposer_{Decomposer::with(set.high_values)},
        mu_{mu} {
    Shake256::of({key_.signing_seed, randomness, mu}, mask_seed_);
  }

  bool attempt() {
    commit();
    // The check that fails most often comes first.
    if (!subtract_s2() || !respond() || !make_hints()) return false;
    write_hints();
    return true;
  }

 private:
  // Lines 11 to 17. The mask y is packed as z will be, so it waits in z's place.
  void commit() {
    for (std::size_t i = 0; i < work_.set.l; ++i, ++masks_) {
      const std::uint8_t counter[] = {static_cast<std::uint8_t>(masks_),
                                      static_cast<std::uint8_t>(masks_ >> 8)};
      Shake256::of({mask_seed_, counter}, {signature_.z.at(i), signature_.z.packing.size()});
    }
    work_.multiply_by_matrix(key_.rho, signature_.z);
    Shake256 hash;
    hash.absorb(mu_);
    for (std::size_t row = 0; row < work_.w.size(); ++row) {
      ferrule_ml_dsa_inverse_ntt(work_.w[row].data());
      work_.absorb_high_bits(hash, row, {});
    }
    hash.squeeze(signature_.commitment_hash);
    work_.sample_challenge(signature_.commitment_hash);
  }

  // In [0, q).
  Polynomial& challenge_times(Packed vector, std::size_t index) {
    work_.unpack(vector, index);
    work_.multiply_by_challenge();
    ferrule_ml_dsa_inverse_ntt(work_.term.data());
    return work_.term;
  }

  // Lines 19, 21 and 23: w becomes w - c s2.
  bool subtract_s2() {
    const Decomposer decomposer = decomposer_;
    for (std::size_t row = 0; row < work_.w.size(); ++row) {
      const Polynomial& product = challenge_times(key_.s2, row);
      Polynomial& w = work_.w[row];
      NormCheck norm{decomposer.gamma2() - work_.beta()};
      for (std::size_t i = 0; i < w.size(); ++i) {
        w[i] = canonical(w[i] - product[i]);
        norm.see(decomposer.split(w[i]).low);
      }
      if (norm.failed().declassify()) return false;
    }
    return true;
  }

  // Lines 18, 20 and 23: y becomes z. Writing never overtakes reading.
  bool respond() {
    const Packing packing = signature_.z.packing;
    for (std::size_t column = 0; column < work_.set.l; ++column) {
      lattice::BitUnpacker mask{signature_.z.at(column), packing.bits};
      lattice::BitPacker response{signature_.z.at(column), packing.bits};
      NormCheck norm{packing.top - work_.beta()};
      for (const std::uint32_t product : challenge_times(key_.s1, column)) {
        const std::uint32_t z = packing.top - mask.take() + centred(product);
        norm.see(z);
        response.put(packing.top - z);
      }
      if (norm.failed().declassify()) return false;
    }
    return true;
  }

  // Lines 25 to 28: w becomes the hints.
  bool make_hints() {
    const Decomposer decomposer = decomposer_;
    NormCheck norm{decomposer.gamma2()};
    std::uint32_t count = 0;
    for (std::size_t row = 0; row < work_.w.size(); ++row) {
      const Polynomial& product = challenge_times(key_.t0, row);
      Polynomial& w = work_.w[row];
      for (std::size_t i = 0; i < w.size(); ++i) {
        norm.see(centred(product[i]));
        const std::uint32_t moved = decomposer.split(canonical(w[i] + product[i] - q)).high;
        w[i] = ~ct::Mask::equal(moved, decomposer.split(w[i]).high).bits() & 1;
        count += w[i];
      }
    }
    return !(norm.failed() | is_negative(work_.set.omega - count)).declassify();
  }

  // Algorithm 20. The attempt has been accepted, so the hints are public.
  void write_hints() {
    ct::declassify({reinterpret_cast<const std::uint8_t*>(work_.w.data()), work_.w.size_bytes()});
    wipe(signature_.hint_places);
    std::uint8_t count = 0;
    for (std::size_t row = 0; row < work_.w.size(); ++row) {
      for (std::size_t i = 0; i < lattice::degree; ++i) {
        if (work_.w[row][i] != 0) signature_.hint_places[count++] = static_cast<std::uint8_t>(i);
      }
      signature_.hint_ends[row] = count;
    }
  }

  Workspace work_;
  PrivateKeyParts<const std::uint8_t> key_;
  SignatureParts<std::uint8_t> signature_;
  Decomposer decomposer_;
  Bytes mu_;
  lattice::Scratch<64> mask_seed_;
  unsigned masks_ = 0;
};

}  // namespace

bool sign(const MlDsaParameters& set, Bytes private_key, Bytes mu, Bytes randomness,
          MutableBytes signature, Polynomial* workspace) {
  Signer signer{set, private_key, mu, randomness, signature, workspace};
  bool accepted = false;
  for (unsigned count = 0; count < max_attempts && !accepted; ++count) accepted = signer.attempt();
  if (!accepted) wipe(signature);
  return accepted;
}

}  // namespace ferrule::kernel::ml_dsa
