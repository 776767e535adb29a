#include "ferrule/crypto/ecdh.hpp"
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

}  // namespace ferrule::selftest
