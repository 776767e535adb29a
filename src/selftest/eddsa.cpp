#include "ferrule/crypto/eddsa.hpp"
#include "selftest/known_answer.hpp"

namespace ferrule::selftest {
namespace {

// RFC 8032, 7.1, test 2.
struct Ed25519Answer {
  using Curve = Ed25519;
  static constexpr auto seed =
      hex_literal("4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb");
  static constexpr auto public_key =
      hex_literal("3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c");
  static constexpr auto message = hex_literal("72");
  static constexpr Bytes context{};
  static constexpr auto signature = hex_literal(
      "92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da"
      "085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00");
};

// RFC 8032, 7.4, "1 octet (with context)".
struct Ed448Answer {
  using Curve = Ed448;
  static constexpr auto seed = hex_literal(
      "c4eab05d357007c632f3dbb48489924d552b08fe0c353a0d4a1f00acd"
      "a2c463afbea67c5e8d2877c5e3bc397a659949ef8021e954e0a12274e");
  static constexpr auto public_key = hex_literal(
      "43ba28f430cdff456ae531545f7ecd0ac834a55d9358c0372bfa0c6c6"
      "798c0866aea01eb00742802b8438ea4cb82169c235160627b4c3a9480");
  static constexpr auto message = hex_literal("03");
  static constexpr auto context = hex_literal("666f6f");
  static constexpr auto signature = hex_literal(
      "d4f8f6131770dd46f40867d6fd5d5055de43541f8c5e35abbcd001b32a89f7d2151f7647f11d"
      "8ca2ae279fb842d607217fce6e042f6815ea000c85741de5c8da1144a6a1aba7f96de42505d7"
      "a7298524fda538fccbbb754f578c1cad10d54d0d5428407e85dcbc98a49155c13764e66c3c00");
};

template <class Known, class Curve = typename Known::Curve>
Status check_eddsa(Route route) {
  const EddsaPrivateKey<Curve> key{Known::seed, route};
  std::array<std::uint8_t, Curve::signature_size> signature{};
  FERRULE_TRY(eddsa_sign(key, Known::message, signature, Known::context));
  FERRULE_TRY(expect(signature, Known::signature));

  const EddsaPublicKey<Curve> public_key{Known::public_key, route};
  FERRULE_TRY(
      expect_acceptance(eddsa_verify(public_key, Known::message, Known::signature, Known::context),
                        Status::signature_mismatch));
  return expect_refusal(
      eddsa_verify(public_key, spoilt(Known::message), Known::signature, Known::context),
      Status::signature_mismatch);
}

}  // namespace

Status ed25519(Route route) { return check_eddsa<Ed25519Answer>(route); }
Status ed448(Route route) { return check_eddsa<Ed448Answer>(route); }

}  // namespace ferrule::selftest
