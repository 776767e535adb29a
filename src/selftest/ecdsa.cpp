#include "ferrule/crypto/ecdsa.hpp"
#include "selftest/known_answer.hpp"

namespace ferrule::selftest {
namespace {

// RFC 6979, A.2.5: "sample" with SHA-256.
constexpr auto scalar_256 =
    hex_literal("c9afa9d845ba75166b5c215767b1d6934e50c3db36e89b127b8a622b120f6721");
constexpr auto point_256 = hex_literal(
    "04"
    "60fed4ba255a9d31c961eb74c6356d68c049b8923b61fa6ce669622e60f29fb6"
    "7903fe1008b8bc99a41ae9e95628bc64f2f1b20c2d7e9f5177a3c294d4462299");
constexpr auto digest_256 =
    hex_literal("af2bdbe1aa9b6ec1e2ade1d694f41fc71a831d0268e9891562113d8a62add1bf");
constexpr auto signature_256 = hex_literal(
    "efd48b2aacb6a8fd1140dd9cd45e81d69d2c877b56aaf991c34d0ea84eaf3716"
    "f7cb1c942d657c41d436c7a1b6e29f65f3e900dbb9aff4064dc4ab2f843acda8");

// RFC 6979, A.2.6: "sample" with SHA-384.
constexpr auto scalar_384 = hex_literal(
    "6b9d3dad2e1b8c1c05b19875b6659f4de23c3b667bf297ba9aa47740787137d8"
    "96d5724e4c70a825f872c9ea60d2edf5");
constexpr auto point_384 = hex_literal(
    "04"
    "ec3a4e415b4e19a4568618029f427fa5da9a8bc4ae92e02e06aae5286b300c64"
    "def8f0ea9055866064a254515480bc138015d9b72d7d57244ea8ef9ac0c62189"
    "6708a59367f9dfb9f54ca84b3f1c9db1288b231c3ae0d4fe7344fd2533264720");
constexpr auto digest_384 = hex_literal(
    "9a9083505bc92276aec4be312696ef7bf3bf603f4bbd381196a029f340585312"
    "313bca4a9b5b890efee42c77b1ee25fe");
constexpr auto signature_384 = hex_literal(
    "94edbb92a5ecb8aad4736e56c691916b3f88140666ce9fa73d64c4ea95ad133c"
    "81a648152e44acf96e36dd1e80fabe4699ef4aeb15f178cea1fe40db2603138f"
    "130e740a19624526203b6351d0a3a94fa329c145786e679e7b82c71a38628ac8");

template <class Curve>
Status check_signing(Route route, Bytes scalar, const HashAlgorithm& hash, Bytes digest,
                     Bytes signature) {
  const EcPrivateKey<Curve> key{scalar, route};
  std::array<std::uint8_t, Curve::signature_size> output{};
  FERRULE_TRY(ecdsa_sign_deterministic(key, hash, digest, output));
  return expect(output, signature);
}

template <class Curve>
Status check_verifying(Route route, Bytes point,
                       const std::array<std::uint8_t, Curve::private_key_size>& digest,
                       Bytes signature) {
  const EcPublicKey<Curve> key{point, route};
  FERRULE_TRY(expect_acceptance(key.status(), Status::point_not_on_curve));
  FERRULE_TRY(expect_acceptance(ecdsa_verify(key, digest, signature), Status::signature_mismatch));
  return expect_refusal(ecdsa_verify(key, spoilt(digest), signature), Status::signature_mismatch);
}

}  // namespace

Status ecdsa_p256(Route route) {
  FERRULE_TRY(check_signing<P256>(route, scalar_256, ferrule::sha256, digest_256, signature_256));
  return check_verifying<P256>(route, point_256, digest_256, signature_256);
}

Status ecdsa_p384(Route route) {
  FERRULE_TRY(check_signing<P384>(route, scalar_384, ferrule::sha384, digest_384, signature_384));
  return check_verifying<P384>(route, point_384, digest_384, signature_384);
}

}  // namespace ferrule::selftest
