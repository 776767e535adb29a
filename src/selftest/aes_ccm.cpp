#include "ferrule/crypto/ccm.hpp"
#include "selftest/aead.hpp"

namespace ferrule::selftest {
namespace {

// CAVP VTT128.rsp, VTT192.rsp and VTT256.rsp: the first case with a 16-byte tag.
constexpr auto ccm_key_128 = hex_literal("4189351b5caea375a0299e81c621bf43");
constexpr auto ccm_nonce_128 = hex_literal("48c0906930561e0ab0ef4cd972");
constexpr auto ccm_data_128 =
    hex_literal("40a27c1d1e23ea3dbe8056b2774861a4a201cce49f19997d19206d8c8a343951");
constexpr auto ccm_plaintext_128 = hex_literal("4535d12b4377928a7c0a61c9f825a48671ea05910748c8ef");
constexpr auto ccm_ciphertext_128 = hex_literal("26c56961c035a7e452cce61bc6ee220d77b3f94d18fd10b6");
constexpr auto ccm_tag_128 = hex_literal("d80e8bf80f4a46cab06d4313f0db9be9");

constexpr auto ccm_key_192 = hex_literal("a7177fd129674c6c91c1c89f4408139afe187026b8114893");
constexpr auto ccm_nonce_192 = hex_literal("31bb28f0e1e63c36ca3959dd18");
constexpr auto ccm_data_192 =
    hex_literal("2529a834668187213f5342a1f3deea0dc2765478c7d71c9c21b9eb1351a5f6cb");
constexpr auto ccm_plaintext_192 = hex_literal("2cea0f7304860a4f40a28c8b890db60f3891b9982478495e");
constexpr auto ccm_ciphertext_192 = hex_literal("5bb7aa6ab9c02a5712d62343fbe61f774e598d6b87545612");
constexpr auto ccm_tag_192 = hex_literal("380ea23dcffc9574f672bca92e306411");

constexpr auto ccm_key_256 =
    hex_literal("60823b64e0b2da3a7eb772bd5941c534e6ff94ea96b564e2b38f82c78bb54522");
constexpr auto ccm_nonce_256 = hex_literal("48526f1bffc97dd65e42906983");
constexpr auto ccm_data_256 =
    hex_literal("fab62b3e5deda7a9c1128663cc81c44b74ab1bfe70bc1c9dec7c7fd08173b80a");
constexpr auto ccm_plaintext_256 = hex_literal("a8be794613835c4366e75817d228438f011a2ec8a86f9797");
constexpr auto ccm_ciphertext_256 = hex_literal("cc3efe04d84a4ec5cb6a6c28dc2c2d386a359d9550dbdec9");
constexpr auto ccm_tag_256 = hex_literal("63ddd56464aed6d0613159d1aa181dcb");

Status check_ccm(Route route, Bytes key, const AeadAnswer& known) {
  std::array<std::uint8_t, ccm_plaintext_128.size()> output{};
  return check_aead<ccm_seal<Aes>, ccm_open<Aes>>(AesKey{key, route}, known, output);
}

}  // namespace

Status aes_ccm(Route route) {
  FERRULE_TRY(
      check_ccm(route, ccm_key_128,
                {ccm_nonce_128, ccm_data_128, ccm_plaintext_128, ccm_ciphertext_128, ccm_tag_128}));
  FERRULE_TRY(
      check_ccm(route, ccm_key_192,
                {ccm_nonce_192, ccm_data_192, ccm_plaintext_192, ccm_ciphertext_192, ccm_tag_192}));
  return check_ccm(
      route, ccm_key_256,
      {ccm_nonce_256, ccm_data_256, ccm_plaintext_256, ccm_ciphertext_256, ccm_tag_256});
}

}  // namespace ferrule::selftest
