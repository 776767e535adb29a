#include "ferrule/crypto/hmac_drbg.hpp"
#include "selftest/known_answer.hpp"

namespace ferrule::selftest {
namespace {

// CAVP HMAC_DRBG.rsp without prediction resistance: the first SHA-256 case with every input.
constexpr auto drbg_entropy =
    hex_literal("cdb0d9117cc6dbc9ef9dcb06a97579841d72dc18b2d46a1cb61e314012bdf416");
constexpr auto drbg_nonce = hex_literal("d0c0d01d156016d0eb6b7e9c7c3c8da8");
constexpr auto personalization =
    hex_literal("6f0fb9eab3f9ea7ab0a719bfa879bf0aaed683307fda0c6d73ce018b6e34faaa");
constexpr auto reseed_entropy =
    hex_literal("8ec6f7d5a8e2e88f43986f70b86e050d07c84b931bcf18e601c5a3eee3064c82");
constexpr auto reseed_input =
    hex_literal("1ab4ca9014fa98a55938316de8ba5a68c629b0741bdd058c4d70c91cda5099b3");
constexpr auto first_input =
    hex_literal("16e2d0721b58d839a122852abd3bf2c942a31c84d82fca74211871880d7162ff");
constexpr auto second_input =
    hex_literal("53686f042a7b087d5d2eca0d2a96de131f275ed7151189f7ca52deaa78b79fb2");
constexpr auto second_output = hex_literal(
    "dda04a2ca7b8147af1548f5d086591ca4fd951a345ce52b3cd49d47e84aa31a1"
    "83e31fbc42a1ff1d95afec7143c8008c97bc2a9c091df0a763848391f68cb4a3"
    "66ad89857ac725a53b303ddea767be8dc5f605b1b95f6d24c9f06be65a973a08"
    "9320b3cc42569dcfd4b92b62a993785b0301b3fc452445656fce22664827b88f");

}  // namespace

// All three functions, as SP 800-90A, 11.3 asks.
Status hmac_drbg_sha256(Route route) {
  HmacDrbg drbg{ferrule::sha256, route};
  std::array<std::uint8_t, second_output.size()> output{};
  FERRULE_TRY(drbg.instantiate(drbg_entropy, drbg_nonce, personalization));
  FERRULE_TRY(drbg.reseed(reseed_entropy, reseed_input));
  FERRULE_TRY(drbg.generate(output, first_input));
  FERRULE_TRY(drbg.generate(output, second_input));
  return expect(output, second_output);
}

}  // namespace ferrule::selftest
