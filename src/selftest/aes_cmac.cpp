#include "ferrule/crypto/cmac.hpp"
#include "selftest/known_answer.hpp"

namespace ferrule::selftest {
namespace {

// SP 800-38B, appendix D: examples 2 and 11. They end on a whole block and on a partial one.
constexpr auto cmac_key_128 = hex_literal("2b7e151628aed2a6abf7158809cf4f3c");
constexpr auto cmac_key_256 =
    hex_literal("603deb1015ca71be2b73aef0857d77811f352c073b6108d72d9810a30914dff4");
constexpr auto cmac_text = hex_literal(
    "6bc1bee22e409f96e93d7e117393172aae2d8a571e03ac9c9eb76fac45af8e51"
    "30c81c46a35ce411");
constexpr auto cmac_tag_128 = hex_literal("070a16b46b4d4144f79bdd9dd04a287c");
constexpr auto cmac_tag_256 = hex_literal("aaf3d8f1de5640c232f5b169b9c911e6");

Status check_cmac(const AesKey& key, Bytes message, const std::array<std::uint8_t, 16>& answer) {
  std::array<std::uint8_t, 16> output{};
  FERRULE_TRY(cmac(key, message, output));
  FERRULE_TRY(expect(output, answer));
  FERRULE_TRY(expect_acceptance(cmac_verify(key, message, answer), Status::tag_mismatch));
  return expect_refusal(cmac_verify(key, message, spoilt(answer)), Status::tag_mismatch);
}

}  // namespace

Status aes_cmac(Route route) {
  FERRULE_TRY(check_cmac(AesKey{cmac_key_128, route}, Bytes{cmac_text}.first(16), cmac_tag_128));
  return check_cmac(AesKey{cmac_key_256, route}, cmac_text, cmac_tag_256);
}

}  // namespace ferrule::selftest
