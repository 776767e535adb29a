// The lattices' polynomials by their definition.
#pragma once

#include "kernel/lattice/transform.hpp"
#include "support/testing.hpp"

namespace ferrule::test {

using kernel::lattice::degree;
using Numbers = std::vector<std::int64_t>;

inline std::int64_t modulo(std::int64_t value, std::int64_t q) { return (value % q + q) % q; }

// Modulo X^256 + 1.
inline Numbers schoolbook_product(const Numbers& left, const Numbers& right, std::int64_t q) {
  Numbers product(degree);
  for (std::size_t i = 0; i < degree; ++i) {
    for (std::size_t j = 0; j < degree; ++j) {
      product[(i + j) % degree] += (i + j < degree ? 1 : -1) * left[i] * right[j];
    }
  }
  for (std::int64_t& value : product) value = modulo(value, q);
  return product;
}

// Sums grow fastest when every coefficient is at its limit, as those of real keys never are.
inline std::vector<Numbers> extreme_polynomials(std::int64_t limit) {
  Seeded seeded{1};
  std::vector<Numbers> all{Numbers(degree, limit), Numbers(degree, -limit), {}, {}};
  for (std::size_t i = 0; i < degree; ++i) {
    all[2].push_back(seeded.below(2) == 0 ? limit : -limit);
    all[3].push_back(static_cast<std::int64_t>(seeded.next() >> 1) % limit);
  }
  return all;
}

template <class Coefficient>
std::vector<Coefficient> narrowed(const Numbers& numbers) {
  std::vector<Coefficient> result;
  for (const std::int64_t value : numbers) result.push_back(static_cast<Coefficient>(value));
  return result;
}

}  // namespace ferrule::test
