#include "ferrule/crypto/ctr_drbg.hpp"
#include "selftest/known_answer.hpp"

namespace ferrule::selftest {
namespace {

// CAVP CTR_DRBG.rsp without prediction resistance: the first case of AES-256 with the derivation
// function and every input.
constexpr auto ctr_drbg_seed =
    hex_literal("174b46250051a9e3d80c56ae7163dafe7e54481a56cafd3b8625f99bbb29c442");
constexpr auto ctr_drbg_seed_nonce = hex_literal("98ffd99c466e0e94a45da7e0e82dbc6b");
constexpr auto ctr_drbg_label =
    hex_literal("7095268e99938b3e042734b9176c9aa051f00a5f8d2a89ada214b89beef18ebf");
constexpr auto ctr_drbg_second_seed =
    hex_literal("e88be1967c5503f65d23867bbc891bd679db03b4878663f6c877592df25f0d9a");
constexpr auto ctr_drbg_second_seed_extra =
    hex_literal("cdf6ad549e45b6aa5cd67d024931c33cd133d52d5ae500c3015020beb30da063");
constexpr auto ctr_drbg_first_extra =
    hex_literal("c7228e90c62f896a09e11684530102f926ec90a3255f6c21b857883c75800143");
constexpr auto ctr_drbg_second_extra =
    hex_literal("76a94f224178fe4cbf9e2b8acc53c9dc3e50bb613aac8936601453cda3293b17");
constexpr auto ctr_drbg_answer = hex_literal(
    "1a6d8dbd642076d13916e5e23038b60b26061f13dd4e006277e0268698ffb2c8"
    "7e453bae1251631ac90c701a9849d933995e8b0221fe9aca1985c546c2079027");

}  // namespace

// All three functions, as SP 800-90A, 11.3 asks.
Status ctr_drbg_aes256(Route route) {
  CtrDrbg drbg{32, CtrDrbg::DerivationFunction::on, route};
  std::array<std::uint8_t, ctr_drbg_answer.size()> output{};
  FERRULE_TRY(drbg.instantiate(ctr_drbg_seed, ctr_drbg_seed_nonce, ctr_drbg_label));
  FERRULE_TRY(drbg.reseed(ctr_drbg_second_seed, ctr_drbg_second_seed_extra));
  FERRULE_TRY(drbg.generate(output, ctr_drbg_first_extra));
  FERRULE_TRY(drbg.generate(output, ctr_drbg_second_extra));
  return expect(output, ctr_drbg_answer);
}

}  // namespace ferrule::selftest
