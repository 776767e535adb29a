#include "ferrule/crypto/hmac.hpp"
#include "selftest/known_answer.hpp"

namespace ferrule::selftest {
namespace {

// RFC 4231, test cases 2 and 6.
constexpr char short_key[] = "Jefe";
constexpr char short_message[] = "what do ya want for nothing?";
constexpr auto long_key = [] {
  std::array<std::uint8_t, 131> key{};
  key.fill(0xaa);
  return key;
}();
constexpr char long_message[] = "Test Using Larger Than Block-Size Key - Hash Key First";

constexpr auto short_tag_256 =
    hex_literal("5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
constexpr auto long_tag_256 =
    hex_literal("60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54");

constexpr auto short_tag_384 = hex_literal(
    "af45d2e376484031617f78d2b58a6b1b9c7ef464f5a01b47e42ec3736322445e"
    "8e2240ca5e69e2c78b3239ecfab21649");
constexpr auto long_tag_384 = hex_literal(
    "4ece084485813e9088d2c63a041bc5b44f9ef1012a2b588f3cd11f05033ac4c6"
    "0c2ef6ab4030fe8296248df163f44952");

// The same inputs with other hashes, by OpenSSL 3.0.
constexpr auto short_tag_md5 = hex_literal("750c783e6ab0b503eaa86e310a5db738");
constexpr auto long_tag_md5 = hex_literal("bfecaf4efff90a3a668f3922fec3762d");
constexpr auto short_tag_sha1 = hex_literal("effcdf6ae5eb2fa2d27416d5f184df9c259a7c79");
constexpr auto long_tag_sha1 = hex_literal("90d0dace1c1bdc957339307803160335bde6df2b");
constexpr auto short_tag_sha224 =
    hex_literal("a30e01098bc6dbbf45690f3a7e9e6d0f8bbea2a39e6148008fd05e44");
constexpr auto long_tag_sha224 =
    hex_literal("95e9a0db962095adaebe9b2d6f0dbce2d499f112f2d2b7273fa6870e");
constexpr auto short_tag_sha512 = hex_literal(
    "164b7a7bfcf819e2e395fbe73b56e0a387bd64222e831fd610270cd7ea250554"
    "9758bf75c05a994a6d034f65f8f0e6fdcaeab1a34d4a6b4b636e070a38bce737");
constexpr auto long_tag_sha512 = hex_literal(
    "80b24263c7c1a3ebb71493c1dd7be8b49b46d1f41b4aeec1121b013783f8f352"
    "6b56d037e05f2598bd0fd2215d6a1e5295e64f73f63f0aec8b915a985d786598");
constexpr auto short_tag_sha3_256 =
    hex_literal("c7d4072e788877ae3596bbb0da73b887c9171f93095b294ae857fbe2645e1ba5");
constexpr auto long_tag_sha3_256 =
    hex_literal("ed73a374b96c005235f948032f09674a58c0ce555cfc1f223b02356560312c3b");
constexpr auto short_tag_sm3 =
    hex_literal("2e87f1d16862e6d964b50a5200bf2b10b764faa9680a296a2405f24bec39f882");
constexpr auto long_tag_sm3 =
    hex_literal("b4fd844e13342002f0b2e0690ea7741f1497d993a70494cea601e657bedf67a0");

Status check(Route route, const HashAlgorithm& algorithm, Bytes short_tag, Bytes long_tag) {
  std::array<std::uint8_t, max_digest_size> tag{};
  FERRULE_TRY(hmac(algorithm, bytes_of(short_key), bytes_of(short_message), tag, route));
  FERRULE_TRY(expect(tag, short_tag));

  const auto verify = [&](Bytes claimed) {
    return hmac_verify(algorithm, long_key, bytes_of(long_message), claimed, route);
  };
  FERRULE_TRY(expect_acceptance(verify(long_tag), Status::tag_mismatch));
  return expect_refusal(verify(short_tag), Status::tag_mismatch);
}

}  // namespace

Status hmac_sha256(Route route) {
  return check(route, ferrule::sha256, short_tag_256, long_tag_256);
}

Status hmac_sha384(Route route) {
  return check(route, ferrule::sha384, short_tag_384, long_tag_384);
}

Status hmac_md5(Route route) { return check(route, legacy::md5, short_tag_md5, long_tag_md5); }

Status hmac_sha1(Route route) { return check(route, legacy::sha1, short_tag_sha1, long_tag_sha1); }

Status hmac_sha224(Route route) {
  return check(route, ferrule::sha224, short_tag_sha224, long_tag_sha224);
}

Status hmac_sha512(Route route) {
  return check(route, ferrule::sha512, short_tag_sha512, long_tag_sha512);
}

Status hmac_sha3_256(Route route) {
  return check(route, ferrule::sha3_256, short_tag_sha3_256, long_tag_sha3_256);
}

Status hmac_sm3(Route route) { return check(route, ferrule::sm3, short_tag_sm3, long_tag_sm3); }

}  // namespace ferrule::selftest
