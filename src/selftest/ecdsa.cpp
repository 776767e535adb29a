#include "ferrule/crypto/ecdsa.hpp"
#include "selftest/brainpool_keys.hpp"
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

// RFC 6979, A.2.7: "sample" with SHA-512.
constexpr auto scalar_521 = hex_literal(
    "00fad06daa62ba3b25d2fb40133da757205de67f5bb0018fee8c86e1b68c7e75ca"
    "a896eb32f1f47c70855836a6d16fcc1466f6d8fbec67db89ec0c08b0e996b83538");
constexpr auto point_521 = hex_literal(
    "04"
    "01894550d0785932e00eaa23b694f213f8c3121f86dc97a04e5a7167db4e5bcd37"
    "1123d46e45db6b5d5370a7f20fb633155d38ffa16d2bd761dcac474b9a2f5023a4"
    "00493101c962cd4d2fddf782285e64584139c2f91b47f87ff82354d6630f746a28"
    "a0db25741b5b34a828008b22acc23f924faafbd4d33f81ea66956dfeaa2bfdfcf5");
constexpr auto digest_512 = hex_literal(
    "39a5e04aaff7455d9850c605364f514c11324ce64016960d23d5dc57d3ffd8f4"
    "9a739468ab8049bf18eef820cdb1ad6c9015f838556bc7fad4138b23fdf986c7");
constexpr auto signature_521 = hex_literal(
    "00c328fafcbd79dd77850370c46325d987cb525569fb63c5d3bc53950e6d4c5f17"
    "4e25a1ee9017b5d450606add152b534931d7d4e8455cc91f9b15bf05ec36e377fa"
    "00617cce7cf5064806c467f678d3b4080d6f1cc50af26ca209417308281b68af28"
    "2623eaa63e5b5c0723d8b8c37ff0777b1a20f8ccb1dccc43997f1ee0e44da4a67a");

// No standard has these. OpenSSL signed the digests above, by RFC 6979.
constexpr auto brainpool256_signature = hex_literal(
    "8a6b3a1a10a8ce1459cdeed0cb1884597642e6bc47b9c552ea6114a0d03c40dd"
    "466c80b901174c93369e5736a6993c081087040f5c7039f314e02a2853d6f87f");
constexpr auto brainpool384_signature = hex_literal(
    "2a0b927997ff034d1d5081be0f3f8c6eecac3dc9bb194774e69d5363cd924741"
    "e1802c3c0caea91ec144c869c993cfd622bc8dbdc26500cc666a7128a19aae17"
    "e79ec1853d8703dc0b6e703052e39cd4f3f3819bfef8094335ede131acfe3071");
constexpr auto brainpool512_signature = hex_literal(
    "5a62cd28cd5aa4cd20a8aa2973e593006eca66d956354ab09ab1da0efbb72e00"
    "35586a4174a17fb01b50003ebc64b6719f7695e14777dbc630c8b72f67fe1532"
    "a5a80b85ad0a792960106c1fe420c57e6ef456a80493c51d3ce7768fe2717ea6"
    "32202f160bc714dfd3fe1823d77b40bf21d16b2ac9288f8728e05503d40f8ab5");

template <class Curve>
Status check_signing(Route route, Bytes scalar, const HashAlgorithm& hash, Bytes digest,
                     Bytes signature) {
  const EcPrivateKey<Curve> key{scalar, route};
  std::array<std::uint8_t, Curve::signature_size> output{};
  FERRULE_TRY(ecdsa_sign_deterministic(key, hash, digest, output));
  return expect(output, signature);
}

template <class Curve, std::size_t DigestSize>
Status check_verifying(Route route, Bytes point, const std::array<std::uint8_t, DigestSize>& digest,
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

Status ecdsa_p521(Route route) {
  FERRULE_TRY(check_signing<P521>(route, scalar_521, ferrule::sha512, digest_512, signature_521));
  return check_verifying<P521>(route, point_521, digest_512, signature_521);
}

Status ecdsa_brainpool256(Route route) {
  FERRULE_TRY(check_signing<BrainpoolP256r1>(route, brainpool256_scalar, ferrule::sha256,
                                             digest_256, brainpool256_signature));
  return check_verifying<BrainpoolP256r1>(route, brainpool256_point, digest_256,
                                          brainpool256_signature);
}

Status ecdsa_brainpool384(Route route) {
  FERRULE_TRY(check_signing<BrainpoolP384r1>(route, brainpool384_scalar, ferrule::sha384,
                                             digest_384, brainpool384_signature));
  return check_verifying<BrainpoolP384r1>(route, brainpool384_point, digest_384,
                                          brainpool384_signature);
}

Status ecdsa_brainpool512(Route route) {
  FERRULE_TRY(check_signing<BrainpoolP512r1>(route, brainpool512_scalar, ferrule::sha512,
                                             digest_512, brainpool512_signature));
  return check_verifying<BrainpoolP512r1>(route, brainpool512_point, digest_512,
                                          brainpool512_signature);
}

}  // namespace ferrule::selftest
