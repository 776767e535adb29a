#include "ferrule/crypto/chacha20_poly1305.hpp"
#include "selftest/aead.hpp"

namespace ferrule::selftest {
namespace {

// RFC 8439, 2.8.2.
constexpr auto sunscreen_secret =
    hex_literal("808182838485868788898a8b8c8d8e8f909192939495969798999a9b9c9d9e9f");
constexpr auto sunscreen_nonce = hex_literal("070000004041424344454647");
constexpr auto sunscreen_associated_data = hex_literal("50515253c0c1c2c3c4c5c6c7");
constexpr auto sunscreen_plaintext = hex_literal(
    "4c616469657320616e642047656e746c656d656e206f662074686520636c6173"
    "73206f66202739393a204966204920636f756c64206f6666657220796f75206f"
    "6e6c79206f6e652074697020666f7220746865206675747572652c2073756e73"
    "637265656e20776f756c642062652069742e");
constexpr auto sunscreen_ciphertext = hex_literal(
    "d31a8d34648e60db7b86afbc53ef7ec2a4aded51296e08fea9e2b5a736ee62d6"
    "3dbea45e8ca9671282fafb69da92728b1a71de0a9e060b2905d6a5b67ecd3b36"
    "92ddbd7f2d778b8c9803aee328091b58fab324e4fad675945585808b4831d7bc"
    "3ff4def08e4b7a9de576d26586cec64b6116");
constexpr auto sunscreen_tag = hex_literal("1ae10b594f09e26a7e902ecbd0600691");

}  // namespace

Status chacha20_poly1305(Route route) {
  const ChaCha20Key key{sunscreen_secret, route};
  std::array<std::uint8_t, sunscreen_plaintext.size()> output{};
  return check_aead<chacha20_poly1305_seal, chacha20_poly1305_open>(
      key,
      {sunscreen_nonce, sunscreen_associated_data, sunscreen_plaintext, sunscreen_ciphertext,
       sunscreen_tag},
      output);
}

}  // namespace ferrule::selftest
