#include "ferrule/crypto/pbkdf2.hpp"
#include "ferrule/crypto/tls12_prf.hpp"
#include "selftest/known_answer.hpp"

namespace ferrule::selftest {

// RFC 7914, section 11, which has one iteration; the answer for three is OpenSSL's.
Status pbkdf2_sha256(Route route) {
  static constexpr auto once = hex_literal(
      "55ac046e56e3089fec1691c22544b605f94185216dde0465e68b9d57c20dacbc"
      "49ca9cccf179b645991664b39d77ef317c71b845b1e30bd509112041d3a19783");
  static constexpr auto thrice =
      hex_literal("92df5c4cd7d900ab0b42336ea617caa1d3440cb93b8e8fb03fe3b31781c723cc");
  std::array<std::uint8_t, once.size()> output{};
  FERRULE_TRY(pbkdf2(ferrule::sha256, bytes_of("passwd"), bytes_of("salt"), 1, output, route));
  FERRULE_TRY(expect(output, once));
  FERRULE_TRY(pbkdf2(ferrule::sha256, bytes_of("passwd"), bytes_of("salt"), 3, output, route));
  return expect(output, thrice);
}

// The first SHA-256 case of NIST's vectors for SP 800-135.
Status tls12_prf_sha256(Route route) {
  static constexpr auto secret = hex_literal(
      "f8938ecc9edebc5030c0c6a441e213cd24e6f770a50dda07876f8d55da062bca"
      "db386b411fd4fe4313a604fce6c17fbc");
  static constexpr auto randoms = hex_literal(
      "36c129d01a3200894b9179faac589d9835d58775f9b5ea3587cb8fd0364cae8c"
      "f6c9575ed7ddd73e1f7d16eca115415812a43c2b747daaaae043abfb50053fce");
  static constexpr auto master_secret = hex_literal(
      "202c88c00f84a17a20027079604787461176455539e705be730890602c289a50"
      "01e34eeb3a043e5d52a65e66125188bf");
  std::array<std::uint8_t, master_secret.size()> output{};
  FERRULE_TRY(tls12_prf(ferrule::sha256, secret, "master secret", randoms, output, route));
  return expect(output, master_secret);
}

}  // namespace ferrule::selftest
