#include "ferrule/crypto/hkdf.hpp"
#include "selftest/known_answer.hpp"

namespace ferrule::selftest {
namespace {

// RFC 5869, A.1.
constexpr auto hkdf_secret = hex_literal("0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b");
constexpr auto hkdf_salt = hex_literal("000102030405060708090a0b0c");
constexpr auto hkdf_info = hex_literal("f0f1f2f3f4f5f6f7f8f9");
constexpr auto hkdf_derived = hex_literal(
    "3cb25f25faacd57a90434f64d0362f2a2d2d0a90cf1a5a4c5db02d56ecc4c5bf"
    "34007208d5b887185865");

}  // namespace

Status hkdf_sha256(Route route) {
  std::array<std::uint8_t, hkdf_derived.size()> output{};
  FERRULE_TRY(hkdf(ferrule::sha256, hkdf_salt, hkdf_secret, hkdf_info, output, route));
  return expect(output, hkdf_derived);
}

}  // namespace ferrule::selftest
