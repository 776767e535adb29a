#include "ferrule/crypto/chacha20.hpp"
#include "selftest/known_answer.hpp"

namespace ferrule::selftest {
namespace {

// RFC 8439, 2.3.2.
constexpr auto chacha20_block_key =
    hex_literal("000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f");
constexpr auto chacha20_block_nonce = hex_literal("000000090000004a00000000");
constexpr auto chacha20_block = hex_literal(
    "10f1e7e4d13b5915500fdd1fa32071c4c7d1f4c733c068030422aa9ac3d46c4e"
    "d2826446079faa0914c2d705d98b02a2b5129cd1de164eb9cbd083e8a2503c4e");

}  // namespace

Status chacha20(Route route) {
  std::array<std::uint8_t, chacha20_block.size()> output{};
  FERRULE_TRY(chacha20_crypt(ChaCha20Key{chacha20_block_key, route}, chacha20_block_nonce, 1,
                             output, output));
  return expect(output, chacha20_block);
}

}  // namespace ferrule::selftest
