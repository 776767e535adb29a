#include "ferrule/crypto/arc4.hpp"
#include "ferrule/crypto/des.hpp"
#include "ferrule/crypto/table_ciphers.hpp"
#include "selftest/block_modes.hpp"

namespace ferrule::selftest {
namespace {

// CAVP TCBCMMT1.rsp and TCBCMMT3.rsp: encryption, count 2.
constexpr auto des_key = hex_literal("989dd9341aec9efd");
constexpr auto des_iv = hex_literal("1dad342c0fb3c9b1");
constexpr auto des_input = hex_literal("aafe7854d34e6730899599c879dcc28ea0397361b2a19d01");
constexpr auto des_answer = hex_literal("69ceb8567acbac1b47d91802a235c4e9e4d0af894c533759");
constexpr auto triple_key = hex_literal("1a5d4c0825072a15a8ad9dfdaeda8c048adffb85bc4fced0");
constexpr auto triple_iv = hex_literal("7fcfa736f7548b6f");
constexpr auto triple_input = hex_literal("983c3edacd939406010e1bc6ff9e12320ac5008117fa8f84");
constexpr auto triple_answer = hex_literal("d84fa24f38cf451ca2c9adc960120bd8ff9871584fe31cee");

// RFC 6229, section 2.
constexpr auto arc4_key = hex_literal("0102030405060708090a0b0c0d0e0f10");
constexpr auto arc4_stream = hex_literal("9ac7cc9a609d1ef7b2932899cde41b97");

}  // namespace

Status des(Route route) {
  return check_cbc(legacy::DesKey{des_key, route}, des_iv, des_input, des_answer);
}

Status triple_des(Route route) {
  return check_cbc(legacy::TripleDesKey{triple_key, route}, triple_iv, triple_input, triple_answer);
}

Status triple_des_tables(Route route) {
  return check_cbc(legacy::TableTripleDesKey{triple_key, route}, triple_iv, triple_input,
                   triple_answer);
}

Status arc4(Route route) {
  std::array<std::uint8_t, arc4_stream.size()> output{};
  FERRULE_TRY(legacy::Arc4Stream{arc4_key, route}.crypt(output, output));
  return expect(output, arc4_stream);
}

}  // namespace ferrule::selftest
