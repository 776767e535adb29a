#include "ferrule/crypto/ecdh.hpp"
#include "selftest/brainpool_keys.hpp"
#include "selftest/known_answer.hpp"

namespace ferrule::selftest {
namespace {

// CAVP KAS_ECC_CDH_PrimitiveTest.txt: the first case of each curve.
constexpr auto own_scalar_256 =
    hex_literal("7d7dc5f71eb29ddaf80d6214632eeae03d9058af1fb6d22ed80badb62bc1a534");
constexpr auto own_256 = hex_literal(
    "04"
    "ead218590119e8876b29146ff89ca61770c4edbbf97d38ce385ed281d8a6b230"
    "28af61281fd35e2fa7002523acc85a429cb06ee6648325389f59edfce1405141");
constexpr auto peer_256 = hex_literal(
    "04"
    "700c48f77f56584c5cc632ca65640db91b6bacce3a4df6b42ce7cc838833d287"
    "db71e509e3fd9b060ddb20ba5c51dcc5948d46fbf640dfe0441782cab85fa4ac");
constexpr auto secret_256 =
    hex_literal("46fc62106420ff012e54a434fbdd2d25ccc5852060561e68040dd7778997bd7b");

constexpr auto own_scalar_384 = hex_literal(
    "3cc3122a68f0d95027ad38c067916ba0eb8c38894d22e1b15618b6818a661774"
    "ad463b205da88cf699ab4d43c9cf98a1");
constexpr auto own_384 = hex_literal(
    "04"
    "9803807f2f6d2fd966cdd0290bd410c0190352fbec7ff6247de1302df86f25d3"
    "4fe4a97bef60cff548355c015dbb3e5fba26ca69ec2f5b5d9dad20cc9da71138"
    "3a9dbe34ea3fa5a2af75b46502629ad54dd8b7d73a8abb06a3a3be47d650cc99");
constexpr auto peer_384 = hex_literal(
    "04"
    "a7c76b970c3b5fe8b05d2838ae04ab47697b9eaf52e764592efda27fe7513272"
    "734466b400091adbf2d68c58e0c50066ac68f19f2e1cb879aed43a9969b91a08"
    "39c4c38a49749b661efedf243451915ed0905a32b060992b468c64766fc8437a");
constexpr auto secret_384 = hex_literal(
    "5f9d29dc5e31a163060356213669c8ce132e22f57c9a04f40ba7fcead493b457"
    "e5621e766c40a2e3d4d6a04b25e533f1");

constexpr auto own_scalar_521 = hex_literal(
    "017eecc07ab4b329068fba65e56a1f8890aa935e57134ae0ffcce802735151f4ea"
    "c6564f6ee9974c5e6887a1fefee5743ae2241bfeb95d5ce31ddcb6f9edb4d6fc47");
constexpr auto own_521 = hex_literal(
    "04"
    "00602f9d0cf9e526b29e22381c203c48a886c2b0673033366314f1ffbcba240ba4"
    "2f4ef38a76174635f91e6b4ed34275eb01c8467d05ca80315bf1a7bbd945f550a5"
    "01b7c85f26f5d4b2d7355cf6b02117659943762b6d1db5ab4f1dbc44ce7b2946eb"
    "6c7de342962893fd387d1b73d7a8672d1f236961170b7eb3579953ee5cdc88cd2d");
constexpr auto peer_521 = hex_literal(
    "04"
    "00685a48e86c79f0f0875f7bc18d25eb5fc8c0b07e5da4f4370f3a949034085433"
    "4b1e1b87fa395464c60626124a4e70d0f785601d37c09870ebf176666877a2046d"
    "01ba52c56fc8776d9e8f5db4f0cc27636d0b741bbe05400697942e80b739884a83"
    "bde99e0f6716939e632bc8986fa18dccd443a348b6c3e522497955a4f3c302f676");
constexpr auto secret_521 = hex_literal(
    "005fc70477c3e63bc3954bd0df3ea0d1f41ee21746ed95fc5e1fdf90930d5e1366"
    "72d72cc770742d1711c3c3a4c334a0ad9759436a4d3c5bf6e74b9578fac148c831");

// RFC 7027, appendix A: B's public keys, and the secrets.
constexpr auto brainpool256_peer = hex_literal(
    "04"
    "8d2d688c6cf93e1160ad04cc4429117dc2c41825e1e9fca0addd34e6f1b39f7b"
    "990c57520812be512641e47034832106bc7d3e8dd0e4c7f1136d7006547cec6a");
constexpr auto brainpool256_secret =
    hex_literal("89afc39d41d3b327814b80940b042590f96556ec91e6ae7939bce31f3a18bf2b");

constexpr auto brainpool384_peer = hex_literal(
    "04"
    "4d44326f269a597a5b58bba565da5556ed7fd9a8a9eb76c25f46db69d19dc8ce"
    "6ad18e404b15738b2086df37e71d1eb462d692136de56cbe93bf5fa3188ef58b"
    "c8a3a0ec6c1e151a21038a42e9185329b5b275903d192f8d4e1f32fe9cc78c48");
constexpr auto brainpool384_secret = hex_literal(
    "0bd9d3a7ea0b3d519d09d8e48d0785fb744a6b355e6304bc51c229fbbce239bb"
    "adf6403715c35d4fb2a5444f575d4f42");

constexpr auto brainpool512_peer = hex_literal(
    "04"
    "9d45f66de5d67e2e6db6e93a59ce0bb48106097ff78a081de781cdb31fce8ccb"
    "aaea8dd4320c4119f1e9cd437a2eab3731fa9668ab268d871deda55a5473199f"
    "2fdc313095bcdd5fb3a91636f07a959c8e86b5636a1e930e8396049cb481961d"
    "365cc11453a06c719835475b12cb52fc3c383bce35e27ef194512b71876285fa");
constexpr auto brainpool512_secret = hex_literal(
    "a7927098655f1f9976fa50a9d566865dc530331846381c87256baf3226244b76"
    "d36403c024d7bbf0aa0803eaff405d3d24f11a9b5c0bef679fe1454b21c4cd1f");

template <class Curve>
Status check(Route route, Bytes scalar, Bytes own,
             const std::array<std::uint8_t, Curve::public_key_size>& peer, Bytes secret) {
  const EcPrivateKey<Curve> key{scalar, route};
  EcPublicKey<Curve> point;
  FERRULE_TRY(point.derive(key));
  if (!same_bytes(point.bytes(), own)) return Status::self_test_failed;

  std::array<std::uint8_t, Curve::shared_secret_size> output{};
  FERRULE_TRY(expect_acceptance(point.set(peer, route), Status::point_not_on_curve));
  FERRULE_TRY(ecdh(key, point, output));
  FERRULE_TRY(expect(output, secret));
  return expect_refusal(point.set(spoilt(peer), route), Status::point_not_on_curve);
}

}  // namespace

Status ecdh_p256(Route route) {
  return check<P256>(route, own_scalar_256, own_256, peer_256, secret_256);
}

Status ecdh_p384(Route route) {
  return check<P384>(route, own_scalar_384, own_384, peer_384, secret_384);
}

Status ecdh_p521(Route route) {
  return check<P521>(route, own_scalar_521, own_521, peer_521, secret_521);
}

Status ecdh_brainpool256(Route route) {
  return check<BrainpoolP256r1>(route, brainpool256_scalar, brainpool256_point, brainpool256_peer,
                                brainpool256_secret);
}

Status ecdh_brainpool384(Route route) {
  return check<BrainpoolP384r1>(route, brainpool384_scalar, brainpool384_point, brainpool384_peer,
                                brainpool384_secret);
}

Status ecdh_brainpool512(Route route) {
  return check<BrainpoolP512r1>(route, brainpool512_scalar, brainpool512_point, brainpool512_peer,
                                brainpool512_secret);
}

}  // namespace ferrule::selftest
