#include "kernel/ml_kem/field.hpp"
#include "kernel/ml_kem/ntt.hpp"

namespace ferrule::kernel::ml_kem {
namespace {

consteval std::array<std::uint32_t, 130> make_zetas() {
  const auto zeta = [](std::uint32_t i) {
    return lattice::power(17, lattice::reverse_bits(i, 7), q);
  };
  std::array<std::uint32_t, 130> zetas{};
  for (std::uint32_t i = 0; i < 128; ++i) zetas[i] = factor(zeta(i));
  const std::uint32_t scale = lattice::power(128, q - 2, q) * radix % q;
  zetas[128] = factor(scale);
  zetas[129] = factor(scale * zeta(1));
  return zetas;
}

}  // namespace
}  // namespace ferrule::kernel::ml_kem

constinit const std::array<std::uint32_t, 130> ferrule_ml_kem_zetas =
    ferrule::kernel::ml_kem::make_zetas();
