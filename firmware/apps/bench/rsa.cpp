#include "ferrule/crypto/rsa.hpp"
#include "firmware/apps/bench/inputs.hpp"
#include "firmware/apps/bench/row.hpp"
#include "firmware/apps/bench/rsa_inputs.hpp"

namespace ferrule::app::bench {
namespace {

template <const auto& Modulus, const auto& Signatures>
Status verify(Meter& meter, std::uint32_t /*expected*/) {
  static_assert(Signatures.size() == public_key_inputs * Modulus.size());
  static constexpr std::uint8_t exponent[] = {1, 0, 1};
  const RsaPublicKey key{Modulus, exponent, meter.route()};
  for (std::uint32_t i = 0; i < public_key_inputs; ++i) {
    const Buffer<32> digest{Input::message, i};
    const Bytes signature = Bytes{Signatures}.subspan(i * Modulus.size(), Modulus.size());
    FERRULE_TRY(meter.time([&] { return rsa_pkcs1_verify(key, sha256, digest, signature); }));
  }
  return Status::ok;
}

constexpr Row rows[] = {
    {"rsa2048-public", 0, verify<rsa2048_modulus, rsa2048_signatures>},
    {"rsa4096-public", 0, verify<rsa4096_modulus, rsa4096_signatures>},
};

}  // namespace

std::span<const Row> rsa_rows() { return rows; }

}  // namespace ferrule::app::bench
