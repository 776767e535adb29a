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

}  // namespace ferrule::selftest
