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

// G's two halves.
struct Seeds : Scratch<64> {
  Seeds(Bytes first, Bytes second) { Sha3<64>::of({first, second}, *this); }
  Bytes front() const { return Bytes{*this}.first(32); }
  Bytes back() const { return Bytes{*this}.last(32); }
};

// A vector in the transformed domain, and its product with one row of something.
class Workspace {
 public:
  Workspace(const MlKemParameters& parameters, Polynomial* memory)
      : set{parameters}, polynomials_{memory} {}

  Polynomial& sum() { return polynomials_[0]; }
  Polynomial& term() { return polynomials_[1]; }
  Polynomial& vector(std::size_t index) { return polynomials_[2 + index]; }

  void sample_vector(Bytes seed) {
    for (std::uint8_t i = 0; i < set.k; ++i) {
      sample_noise(vector(i), set.eta1, seed, i);
      ferrule_ml_kem_ntt(vector(i).data());
    }
  }

  // `load(i)` puts entry i of the row in term().
  template <class Load>
  void multiply(Load load) {
    wipe(sum().data(), sizeof(Polynomial));
    for (std::uint8_t i = 0; i < set.k; ++i) {
      load(i);
      ferrule_ml_kem_multiply_add(sum().data(), term().data(), vector(i).data());
    }
  }

  void multiply_by_encoded(Bytes row) {
    multiply([&](std::uint8_t i) { decode(term(), &row[i * encoded_size]); });
  }

  void add_term() {
    for (std::size_t i = 0; i < lattice::degree; ++i) {
      sum()[i] = static_cast<std::int16_t>(sum()[i] + term()[i]);
    }
  }

  const MlKemParameters& set;

 private:
  Polynomial* polynomials_;
};

// Algorithm 14. The ciphertext comes in k + 1 parts, so that comparing it takes little memory.
class Encryption {
 public:
  Encryption(Workspace& work, Bytes public_key, Bytes message, Bytes seed)
      : work_{work}, public_key_{public_key}, message_{message}, seed_{seed} {
    work.sample_vector(seed);
  }

  // Returns the part's size.
  std::size_t write_part(std::uint8_t part, std::uint8_t* output) {
    const MlKemParameters& set = work_.set;
    const bool is_last = part == set.k;
    if (is_last) {
      work_.multiply_by_encoded(public_key_);
    } else {
      const Bytes rho = public_key_.last(32);
      work_.multiply([&](std::uint8_t row) { sample_uniform(work_.term(), rho, row, part); });
    }
    ferrule_ml_kem_inverse_ntt(work_.sum().data());
    sample_noise(work_.term(), eta2, seed_, static_cast<std::uint8_t>(set.k + part));
    work_.add_term();
    if (is_last) {
      decode_compressed(work_.term(), 1, message_.data());
      work_.add_term();
    }
    const unsigned bits = is_last ? set.dv : set.du;
    encode_compressed(work_.sum(), bits, output);
    return 32 * bits;
  }

 private:
  Workspace& work_;
  Bytes public_key_, message_, seed_;
};

// Algorithm 15.
void decrypt(Workspace& work, Bytes private_key, Bytes ciphertext, MutableBytes message) {
  const MlKemParameters& set = work.set;
  for (std::size_t i = 0; i < set.k; ++i, ciphertext = ciphertext.subspan(32 * set.du)) {
    decode_compressed(work.vector(i), set.du, ciphertext.data());
    ferrule_ml_kem_ntt(work.vector(i).data());
  }
  work.multiply_by_encoded(private_key);
  ferrule_ml_kem_inverse_ntt(work.sum().data());
  for (std::int16_t& value : work.sum()) value = static_cast<std::int16_t>(-value);
  decode_compressed(work.term(), set.dv, ciphertext.data());
  work.add_term();
  encode_compressed(work.sum(), 1, message.data());
}

}  // namespace

// Algorithms 13 and 16.
void generate(const MlKemParameters& set, Bytes seed, MutableBytes private_key,
              Polynomial* workspace) {
  constexpr std::uint32_t restore = factor(radix);
  const MutableBytes public_key = private_key.subspan(set.public_key_at(), set.public_key_size());
  const Seeds seeds{seed.first(32), {&set.k, 1}};
  const Bytes rho = seeds.front(), sigma = seeds.back();
  const Field field;
  Workspace work{set, workspace};
  work.sample_vector(sigma);
  for (std::uint8_t row = 0; row < set.k; ++row) {
    encode(work.vector(row), &private_key[row * encoded_size]);
    work.multiply([&](std::uint8_t column) { sample_uniform(work.term(), rho, row, column); });
    for (std::int16_t& value : work.sum()) {
      value = static_cast<std::int16_t>(field.times(value, restore));
    }
    sample_noise(work.term(), set.eta1, sigma, static_cast<std::uint8_t>(set.k + row));
    ferrule_ml_kem_ntt(work.term().data());
    work.add_term();
    encode(work.sum(), &public_key[row * encoded_size]);
  }
  copy_bytes(rho, public_key.last(32));
  Sha3<32>::of({public_key}, private_key.subspan(set.hash_at(), MlKemParameters::hash_size));
  copy_bytes(seed.last(32), private_key.last(32));
}

// Algorithm 17.
void encapsulate(const MlKemParameters& set, Bytes public_key, Bytes public_key_hash, Bytes message,
                 MutableBytes ciphertext, MutableBytes secret, Polynomial* workspace) {
  const Seeds seeds{message, public_key_hash};
  Workspace work{set, workspace};
  Encryption encryption{work, public_key, message, seeds.back()};
  for (std::uint8_t part = 0; part <= set.k; ++part) {
    ciphertext = ciphertext.subspan(encryption.write_part(part, ciphertext.data()));
  }
  copy_bytes(seeds.front(), secret);
}

// Algorithm 18. Whether the ciphertext was genuine stays secret.
void decapsulate(const MlKemParameters& set, Bytes private_key, Bytes ciphertext,
                 MutableBytes secret, Polynomial* workspace) {
  Workspace work{set, workspace};
  Scratch<32> message;
  decrypt(work, private_key, ciphertext, message);
  const Seeds seeds{message, private_key.subspan(set.hash_at(), MlKemParameters::hash_size)};
  Shake256::of({private_key.last(32), ciphertext}, secret);

  const Bytes public_key = private_key.subspan(set.public_key_at(), set.public_key_size());
  Encryption encryption{work, public_key, message, seeds.back()};
  Scratch<32 * max_compressed_bits> again;
  ct::Mask genuine = ct::Mask::from_bit(1);
  for (std::uint8_t part = 0; part <= set.k; ++part) {
    const std::size_t size = encryption.write_part(part, again.data());
    genuine = genuine & ct::equal({again.data(), size}, ciphertext.first(size));
    ciphertext = ciphertext.subspan(size);
  }
  for (std::size_t i = 0; i < secret.size(); ++i) {
    secret[i] = static_cast<std::uint8_t>(genuine.select(seeds[i], secret[i]));
  }
}

}  // namespace ferrule::kernel::ml_kem
