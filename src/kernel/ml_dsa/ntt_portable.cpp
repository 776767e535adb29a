#include <array>

#include "kernel/ml_dsa/field.hpp"
#include "kernel/ml_dsa/ntt.hpp"

namespace ferrule::kernel::ml_dsa {
namespace {

constexpr std::uint32_t times_radix(std::uint64_t value) {
  return static_cast<std::uint32_t>(value * radix % q);
}

// FIPS 204, appendix B.
consteval std::array<std::uint32_t, 256> make_zetas() {
  std::array<std::uint32_t, 256> zetas{};
  for (std::uint32_t i = 0; i < zetas.size(); ++i) {
    zetas[i] = times_radix(lattice::power(1753, lattice::reverse_bits(i, 8), q));
  }
  return zetas;
}

struct Ring : Field {
  using Coefficient = std::uint32_t;
  using Word = std::uint32_t;
  static constexpr std::array<std::uint32_t, 256> zetas = make_zetas();

  [[gnu::always_inline]] void forward(Word& low, Word& high, std::uint32_t zeta) const {
    const Word product = times(high, zeta);
    high = low - product;
    low += product;
  }

  // Words start below 2q and at most double in a layer; 512q still fits.
  [[gnu::always_inline]] void inverse(Word& low, Word& high, std::uint32_t zeta) const {
    const Word difference = high + 256 * q - low;
    low += high;
    high = times(difference, zeta);
  }
};

}  // namespace

using lattice::Direction;

extern "C" void ferrule_ml_dsa_ntt(std::uint32_t* polynomial) {
  const Ring ring;
  // Each of the eight layers takes away less than 2q, so this keeps every word positive.
  const auto lift = [](std::uint32_t word, unsigned) { return word + 17 * q; };
  lattice::pass<Direction::forward, 0, 2>(ring, polynomial, lift);
  lattice::pass<Direction::forward, 2, 2>(ring, polynomial);
  lattice::pass<Direction::forward, 4, 2>(ring, polynomial);
  lattice::pass<Direction::forward, 6, 2>(ring, polynomial);
}

extern "C" void ferrule_ml_dsa_inverse_ntt(std::uint32_t* polynomial) {
  constexpr std::uint32_t scale = times_radix(times_radix(lattice::power(256, q - 2, q)));
  const Ring ring;
  const auto shrink = [&](std::uint32_t word, unsigned) { return ring.shrink(word); };
  const auto finish = [&](std::uint32_t word, unsigned) {
    return canonical(ring.times(word, scale) - q);
  };
  lattice::pass<Direction::inverse, 6, 2>(ring, polynomial, shrink);
  lattice::pass<Direction::inverse, 4, 2>(ring, polynomial);
  lattice::pass<Direction::inverse, 2, 2>(ring, polynomial);
  lattice::pass<Direction::inverse, 0, 2>(ring, polynomial, lattice::Unchanged{}, finish);
}

}  // namespace ferrule::kernel::ml_dsa
