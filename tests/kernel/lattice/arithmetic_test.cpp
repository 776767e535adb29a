// The shortcuts that avoid division, against the standards' definitions.
#include "kernel/lattice/polynomials.hpp"
#include "kernel/ml_dsa/field.hpp"
#include "kernel/ml_dsa/ntt.hpp"
#include "kernel/ml_kem/field.hpp"
#include "kernel/ml_kem/ntt.hpp"
#include "support/testing.hpp"

namespace ferrule::test {
namespace {

namespace dsa = kernel::ml_dsa;
namespace kem = kernel::ml_kem;

TEST_CASE("ML-KEM compresses every value as FIPS 203 rounds it") {
  std::size_t wrong = 0;
  for (const unsigned bits : {1U, 4U, 5U, 10U, 11U}) {
    for (std::int32_t value = INT16_MIN; value <= INT16_MAX; ++value) {
      const std::int64_t rounded = ((modulo(value, kem::q) << (bits + 1)) + kem::q) / (2 * kem::q);
      wrong += kem::compress(value, bits) != rounded % (1 << bits);
    }
  }
  CHECK_EQ(wrong, 0);
}

TEST_CASE("ML-KEM reduces every 16-bit value") {
  const kem::Field field;
  std::size_t wrong = 0;
  for (std::int32_t value = INT16_MIN; value <= INT16_MAX; ++value) {
    wrong += field.canonical(value) != modulo(value, kem::q);
  }
  CHECK_EQ(wrong, 0);
}

// The quotient changes only at odd multiples of gamma2, and it never falls as the value rises.
TEST_CASE("ML-DSA decomposes as FIPS 204 does, on both sides of every border") {
  for (const std::uint32_t high_values : {16U, 44U}) {
    const dsa::Decomposer decomposer = dsa::Decomposer::with(high_values);
    const std::int64_t gamma2 = (dsa::q - 1) / (2 * high_values);
    for (std::int64_t border = 0; border < dsa::q; border += gamma2) {
      for (const std::int64_t step : {-1, 0, 1, 2}) {
        const std::int64_t value = modulo(border + step, dsa::q);
        std::int64_t low = value % (2 * gamma2);
        if (low > gamma2) low -= 2 * gamma2;
        const bool wraps = value - low == dsa::q - 1;
        const auto parts = decomposer.split(static_cast<std::uint32_t>(value));
        CHECK_EQ(parts.high, wraps ? 0 : (value - low) / (2 * gamma2));
        CHECK_EQ(static_cast<std::int32_t>(parts.low), wraps ? low - 1 : low);
      }
    }
  }
}

TEST_CASE("ML-DSA's norm check refuses its bound, of either sign") {
  for (const int value : {-101, -100, -99, 0, 99, 100, 101}) {
    dsa::NormCheck norm{100};
    norm.see(static_cast<std::uint32_t>(value));
    norm.see(0);
    CHECK_EQ(norm.failed().declassify(), value <= -100 || value >= 100);
  }
}

TEST_CASE("ML-KEM's transform multiplies polynomials, at the limits of its inputs") {
  const std::vector<Numbers> inputs = extreme_polynomials(kem::q);
  for (const Numbers& input : inputs) {
    auto left = narrowed<std::int16_t>(inputs.back()), right = narrowed<std::int16_t>(input);
    ferrule_ml_kem_ntt(left.data());
    ferrule_ml_kem_ntt(right.data());
    for (std::int16_t& value : left) value = static_cast<std::int16_t>(modulo(value, kem::q));
    std::vector<std::int16_t> sum(degree);
    for (int i = 0; i < 4; ++i) ferrule_ml_kem_multiply_add(sum.data(), left.data(), right.data());
    ferrule_ml_kem_inverse_ntt(sum.data());

    const Numbers expected = schoolbook_product(inputs.back(), input, kem::q);
    for (std::size_t i = 0; i < degree; ++i) {
      REQUIRE_EQ(modulo(sum[i] - 4 * expected[i], kem::q), 0);
    }
  }
}

TEST_CASE("ML-DSA's transform multiplies polynomials, at the limits of its inputs") {
  const std::vector<Numbers> inputs = extreme_polynomials(dsa::q - 1);
  const dsa::Field field;
  for (const Numbers& input : inputs) {
    auto left = narrowed<std::uint32_t>(inputs.back()), right = narrowed<std::uint32_t>(input);
    ferrule_ml_dsa_ntt(left.data());
    ferrule_ml_dsa_ntt(right.data());
    for (std::size_t i = 0; i < degree; ++i) {
      right[i] = field.times(right[i], left[i] % dsa::q) + 510 * dsa::q;
    }
    ferrule_ml_dsa_inverse_ntt(right.data());
    CHECK(right == narrowed<std::uint32_t>(schoolbook_product(inputs.back(), input, dsa::q)));
  }
}

}  // namespace
}  // namespace ferrule::test
