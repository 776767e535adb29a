#include "kernel/ml_kem/field.hpp"
#include "kernel/ml_kem/ntt.hpp"

namespace ferrule::kernel::ml_kem {
namespace {

struct Ring : Field {
  using Coefficient = std::int16_t;
  using Word = std::int32_t;
  static constexpr const auto& zetas = ferrule_ml_kem_zetas;

  [[gnu::always_inline]] void forward(Word& low, Word& high, std::uint32_t zeta) const {
    const Word product = times(high, zeta);
    high = low - product;
    low += product;
  }

  [[gnu::always_inline]] void inverse(Word& low, Word& high, std::uint32_t zeta) const {
    const Word difference = high - low;
    low += high;
    high = times(difference, zeta);
  }

  // FIPS 203, algorithm 12.
  [[gnu::always_inline]] void multiply_add(Coefficient* sum, const Coefficient* left,
                                           const Coefficient* right, std::uint32_t gamma) const {
    const Word even = left[0] * right[0] + times(left[1], gamma) * right[1];
    const Word odd = left[0] * right[1] + left[1] * right[0];
    sum[0] = static_cast<Coefficient>(sum[0] + reduce(even));
    sum[1] = static_cast<Coefficient>(sum[1] + reduce(odd));
  }
};

}  // namespace

using lattice::Direction;

extern "C" void ferrule_ml_kem_ntt(std::int16_t* polynomial) {
  const Ring ring;
  lattice::pass<Direction::forward, 0, 3>(ring, polynomial);
  lattice::pass<Direction::forward, 3, 2>(ring, polynomial);
  lattice::pass<Direction::forward, 5, 2>(ring, polynomial);
}

extern "C" void ferrule_ml_kem_multiply_add(std::int16_t* sum, const std::int16_t* left,
                                            const std::int16_t* right) {
  const Ring ring;
  // The gammas are the last layer's zetas, each followed by its negative.
  for (unsigned i = 64; i < 128; ++i, sum += 4, left += 4, right += 4) {
    ring.multiply_add(sum, left, right, Ring::zetas[i]);
    ring.multiply_add(sum + 2, left + 2, right + 2, 0 - Ring::zetas[i]);
  }
}

extern "C" void ferrule_ml_kem_inverse_ntt(std::int16_t* polynomial) {
  const std::uint32_t scale = Ring::zetas[128];
  const Ring ring;
  // Only the first word of a pass is a sum that was never multiplied.
  const auto shrink = [&](std::int32_t word, unsigned index) {
    return index == 0 ? ring.times(word, Ring::one) : word;
  };
  const auto finish = [&](std::int32_t word, unsigned) { return ring.times(word, scale); };
  lattice::pass<Direction::inverse, 5, 2>(ring, polynomial, lattice::Unchanged{}, shrink);
  lattice::pass<Direction::inverse, 3, 2>(ring, polynomial, lattice::Unchanged{}, shrink);
  lattice::pass<Direction::inverse, 0, 3>(ring, polynomial, lattice::Unchanged{}, finish);
}

}  // namespace ferrule::kernel::ml_kem
