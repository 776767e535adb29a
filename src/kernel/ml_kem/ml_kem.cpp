#include "kernel/ml_kem/ml_kem.hpp"

#include "base/memory.hpp"
#include "kernel/keccak/keccak.hpp"
#include "kernel/lattice/scratch.hpp"
#include "kernel/ml_kem/field.hpp"
#include "kernel/ml_kem/ntt.hpp"

namespace ferrule::kernel::ml_kem {
namespace {

using lattice::Scratch;

constexpr std::size_t max_compressed_bits = 11;
constexpr unsigned eta2 = 2;

// Estimates for steps. An entry of the matrix seldom takes a fourth permutation.
constexpr std::size_t permutation_cycles = 11500;
constexpr std::size_t transform_cycles = 7000;
constexpr std::size_t pass_cycles = 5000;  // Over a polynomial, to multiply or encode it.
constexpr std::size_t entry_cycles = 3 * permutation_cycles + 2 * pass_cycles;
constexpr std::size_t noise_cycles(unsigned eta) {
  return (eta - 1) * permutation_cycles + pass_cycles;
}
constexpr std::size_t hashing_cycles(std::size_t size) {
  return permutation_cycles / 136 * (size + 68);
}

// A vector in the transformed domain, and its product with one row of something.
class Workspace {
 public:
  Workspace(const MlKemParameters& parameters, State& kept, Steps& own_steps)
      : set{parameters}, state{kept}, steps{own_steps} {}

  void derive_seeds(Bytes first, Bytes second) {
    if (steps.due(permutation_cycles)) Sha3<64>::of({first, second}, state.seeds);
  }
  Bytes front_seed() const { return Bytes{state.seeds}.first(32); }
  Bytes back_seed() const { return Bytes{state.seeds}.last(32); }

  void sample_vector() {
    steps.repeat(set.k, noise_cycles(set.eta1) + transform_cycles, [&](std::size_t i) {
      sample_noise(state.vector[i], set.eta1, back_seed(), static_cast<std::uint8_t>(i));
      ferrule_ml_kem_ntt(state.vector[i].data());
    });
  }

  // `load(i)` puts entry i of the row in `term`.
  template <class Load>
  void multiply(std::size_t cycles, Load load) {
    steps.repeat(set.k, cycles, [&](std::size_t i) {
      if (i == 0) wipe(state.sum.data(), sizeof(Polynomial));
      load(static_cast<std::uint8_t>(i));
      ferrule_ml_kem_multiply_add(state.sum.data(), term.data(), state.vector[i].data());
    });
  }

  void multiply_by_encoded(Bytes row) {
    multiply(2 * pass_cycles, [&](std::uint8_t i) { decode(term, &row[i * encoded_size]); });
  }

  void add_term() {
    for (std::size_t i = 0; i < lattice::degree; ++i) {
      state.sum[i] = static_cast<std::int16_t>(state.sum[i] + term[i]);
    }
  }

  const MlKemParameters& set;
  State& state;
  Steps& steps;
  Scratch<lattice::degree, std::int16_t> term;  // It lasts for one step.
};

// Algorithm 14, after sample_vector(). The ciphertext comes in k + 1 parts, so that comparing it
// takes little memory. Returns the part's size in the step that writes it, and otherwise zero.
std::size_t encrypt_part(Workspace& work, Bytes public_key, Bytes message, std::uint8_t part,
                         std::uint8_t* output) {
  const MlKemParameters& set = work.set;
  const bool is_last = part == set.k;
  if (is_last) {
    work.multiply_by_encoded(public_key);
  } else {
    const Bytes rho = public_key.last(32);
    work.multiply(entry_cycles,
                  [&](std::uint8_t row) { sample_uniform(work.term, rho, row, part); });
  }
  if (!work.steps.due(transform_cycles + noise_cycles(eta2) + 3 * pass_cycles)) return 0;
  ferrule_ml_kem_inverse_ntt(work.state.sum.data());
  sample_noise(work.term, eta2, work.back_seed(), static_cast<std::uint8_t>(set.k + part));
  work.add_term();
  if (is_last) {
    decode_compressed(work.term, 1, message.data());
    work.add_term();
  }
  const unsigned bits = is_last ? set.dv : set.du;
  encode_compressed(work.state.sum, bits, output);
  return 32 * bits;
}

// Algorithm 15.
void decrypt(Workspace& work, Bytes private_key, Bytes ciphertext) {
  const MlKemParameters& set = work.set;
  State& state = work.state;
  work.steps.repeat(set.k, pass_cycles + transform_cycles, [&](std::size_t i) {
    decode_compressed(state.vector[i], set.du, &ciphertext[i * 32 * set.du]);
    ferrule_ml_kem_ntt(state.vector[i].data());
  });
  work.multiply_by_encoded(private_key);
  if (!work.steps.due(transform_cycles + 4 * pass_cycles)) return;
  ferrule_ml_kem_inverse_ntt(state.sum.data());
  for (std::int16_t& value : state.sum) value = static_cast<std::int16_t>(-value);
  decode_compressed(work.term, set.dv, ciphertext.last(32 * set.dv).data());
  work.add_term();
  encode_compressed(state.sum, 1, state.message.data());
}

}  // namespace

// Algorithms 13 and 16.
void generate(const MlKemParameters& set, Bytes seed, MutableBytes private_key, State* state,
              Steps& steps) {
  constexpr std::uint32_t restore = factor(radix);
  const MutableBytes public_key = private_key.subspan(set.public_key_at(), set.public_key_size());
  const Field field;
  Workspace work{set, *state, steps};
  work.derive_seeds(seed.first(32), {&set.k, 1});
  const Bytes rho = work.front_seed(), sigma = work.back_seed();
  work.sample_vector();
  for (std::uint8_t row = 0; row < set.k; ++row) {
    work.multiply(entry_cycles,
                  [&](std::uint8_t column) { sample_uniform(work.term, rho, row, column); });
    if (!steps.due(noise_cycles(set.eta1) + transform_cycles + 3 * pass_cycles)) continue;
    encode(state->vector[row], &private_key[row * encoded_size]);
    for (std::int16_t& value : state->sum) {
      value = static_cast<std::int16_t>(field.times(value, restore));
    }
    sample_noise(work.term, set.eta1, sigma, static_cast<std::uint8_t>(set.k + row));
    ferrule_ml_kem_ntt(work.term.data());
    work.add_term();
    encode(state->sum, &public_key[row * encoded_size]);
  }
  if (!steps.due(hashing_cycles(public_key.size()))) return;
  copy_bytes(rho, public_key.last(32));
  Sha3<32>::of({public_key}, private_key.subspan(set.hash_at(), MlKemParameters::hash_size));
  copy_bytes(seed.last(32), private_key.last(32));
}

// Algorithm 17.
void encapsulate(const MlKemParameters& set, Bytes public_key, Bytes public_key_hash, Bytes message,
                 MutableBytes ciphertext, MutableBytes secret, State* state, Steps& steps) {
  Workspace work{set, *state, steps};
  work.derive_seeds(message, public_key_hash);
  work.sample_vector();
  for (std::uint8_t part = 0; part <= set.k; ++part) {
    encrypt_part(work, public_key, message, part, &ciphertext[part * 32U * set.du]);
  }
  if (!steps.has_stopped()) copy_bytes(work.front_seed(), secret);
}

// Algorithm 18. Whether the ciphertext was genuine stays secret.
void decapsulate(const MlKemParameters& set, Bytes private_key, Bytes ciphertext,
                 MutableBytes secret, State* state, Steps& steps) {
  Workspace work{set, *state, steps};
  decrypt(work, private_key, ciphertext);
  work.derive_seeds(state->message, private_key.subspan(set.hash_at(), MlKemParameters::hash_size));
  if (steps.due(hashing_cycles(32 + ciphertext.size()))) {
    Shake256::of({private_key.last(32), ciphertext}, secret);
    state->genuine = ct::Mask::from_bit(1).bits();
  }

  const Bytes public_key = private_key.subspan(set.public_key_at(), set.public_key_size());
  work.sample_vector();
  Scratch<32 * max_compressed_bits> again;
  for (std::uint8_t part = 0; part <= set.k; ++part) {
    const std::size_t size = encrypt_part(work, public_key, state->message, part, again.data());
    if (size == 0) continue;
    state->genuine &=
        ct::equal({again.data(), size}, ciphertext.subspan(part * 32U * set.du, size)).bits();
  }
  if (steps.has_stopped()) return;
  const ct::Mask genuine = ct::Mask::from_bit(state->genuine & 1);
  for (std::size_t i = 0; i < secret.size(); ++i) {
    secret[i] = static_cast<std::uint8_t>(genuine.select(state->seeds[i], secret[i]));
  }
}

}  // namespace ferrule::kernel::ml_kem
