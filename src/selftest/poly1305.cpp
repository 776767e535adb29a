#include "ferrule/crypto/poly1305.hpp"
#include "selftest/known_answer.hpp"

namespace ferrule::selftest {
namespace {

// RFC 8439, 2.5.2.
constexpr auto poly1305_one_time_key =
    hex_literal("85d6be7857556d337f4452fe42d506a80103808afb0db2fd4abff6af4149f51b");
constexpr auto poly1305_text = hex_literal(
    "43727970746f6772617068696320466f72756d2052657365617263682047726f"
    "7570");
constexpr auto poly1305_answer = hex_literal("a8061dc1305136c6c22b8baf0c0127a9");

}  // namespace

Status poly1305(Route route) {
  std::array<std::uint8_t, poly1305_tag_size> output{};
  FERRULE_TRY(ferrule::poly1305(poly1305_one_time_key, poly1305_text, output, route));
  FERRULE_TRY(expect(output, poly1305_answer));
  return expect_refusal(
      poly1305_verify(poly1305_one_time_key, poly1305_text, spoilt(poly1305_answer), route),
      Status::tag_mismatch);
}

}  // namespace ferrule::selftest
