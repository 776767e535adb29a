#include "ferrule/crypto/sm4.hpp"
#include "ferrule/crypto/ccm.hpp"
#include "ferrule/crypto/gcm.hpp"
#include "ferrule/crypto/table_ciphers.hpp"
#include "selftest/aead.hpp"
#include "selftest/block_modes.hpp"

namespace ferrule::selftest {
namespace {

// GB/T 32907, appendix A.1, where the key is also the plaintext.
constexpr auto sm4_key = hex_literal("0123456789abcdeffedcba9876543210");
constexpr auto sm4_ecb_answer = hex_literal("681edf34d206965e86b3e94f536e4246");

// draft-ribose-cfrg-sm4-10, A.2.2.1 and the start of A.2.5.1.
constexpr auto sm4_start = hex_literal("000102030405060708090a0b0c0d0e0f");
constexpr auto sm4_cbc_input =
    hex_literal("aaaaaaaabbbbbbbbccccccccddddddddeeeeeeeeffffffffaaaaaaaabbbbbbbb");
constexpr auto sm4_cbc_answer =
    hex_literal("78ebb11cc40b0a48312aaeb2040244cb4cb7016951909226979b0d15dc6a8f6d");
constexpr auto sm4_ctr_answer =
    hex_literal("ac3236cb970cc20791364c395a1342d1a3cbc1878c6f30cd074cce385cdd70c7");

// RFC 8998, appendix A. The CTR example starts with the same text.
constexpr auto sm4_aead_nonce = hex_literal("00001234567800000000abcd");
constexpr auto sm4_aead_data = hex_literal("feedfacedeadbeeffeedfacedeadbeefabaddad2");
constexpr auto sm4_text = hex_literal(
    "aaaaaaaaaaaaaaaabbbbbbbbbbbbbbbbccccccccccccccccdddddddddddddddd"
    "eeeeeeeeeeeeeeeeffffffffffffffffeeeeeeeeeeeeeeeeaaaaaaaaaaaaaaaa");
constexpr auto sm4_gcm_answer = hex_literal(
    "17f399f08c67d5ee19d0dc9969c4bb7d5fd46fd3756489069157b282bb200735"
    "d82710ca5c22f0ccfa7cbf93d496ac15a56834cbcf98c397b4024a2691233b8d");
constexpr auto sm4_gcm_tag = hex_literal("83de3541e4c2b58177e065a9bf7b62ec");
constexpr auto sm4_ccm_answer = hex_literal(
    "48af93501fa62adbcd414cce6034d895dda1bf8f132f042098661572e7483094"
    "fd12e518ce062c98acee28d95df4416bed31a2f04476c18bb40c84a74b97dc5b");
constexpr auto sm4_ccm_tag = hex_literal("16842d4fa186f56ab33256971fa110f4");

}  // namespace

Status sm4(Route route) {
  const Sm4Key key{sm4_key, route};
  FERRULE_TRY(check_ecb(key, sm4_key, sm4_ecb_answer));
  FERRULE_TRY(check_cbc(key, sm4_start, sm4_cbc_input, sm4_cbc_answer));
  return check_ctr(key, sm4_start, Bytes{sm4_text}.first(sm4_ctr_answer.size()), sm4_ctr_answer);
}

Status sm4_tables(Route route) {
  return check_cbc(TableSm4Key{sm4_key, route}, sm4_start, sm4_cbc_input, sm4_cbc_answer);
}

Status sm4_gcm(Route route) {
  ModeOutput output{};
  return check_aead<gcm_seal<Sm4>, gcm_open<Sm4>>(
      Sm4Key{sm4_key, route},
      {sm4_aead_nonce, sm4_aead_data, sm4_text, sm4_gcm_answer, sm4_gcm_tag}, output);
}

Status sm4_ccm(Route route) {
  ModeOutput output{};
  return check_aead<ccm_seal<Sm4>, ccm_open<Sm4>>(
      Sm4Key{sm4_key, route},
      {sm4_aead_nonce, sm4_aead_data, sm4_text, sm4_ccm_answer, sm4_ccm_tag}, output);
}

}  // namespace ferrule::selftest
