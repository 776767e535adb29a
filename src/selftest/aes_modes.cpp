#include "ferrule/crypto/cbc_pkcs7.hpp"
#include "ferrule/crypto/table_ciphers.hpp"
#include "selftest/block_modes.hpp"

namespace ferrule::selftest {
namespace {

// FIPS 197, appendix C. The shorter keys are the start of this one.
constexpr auto fips_key =
    hex_literal("000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f");
constexpr auto fips_plaintext = hex_literal("00112233445566778899aabbccddeeff");
constexpr auto fips_128 = hex_literal("69c4e0d86a7b0430d8cdb78070b4c55a");
constexpr auto fips_192 = hex_literal("dda97ca4864cdfe06eaf70a0ec0d7191");
constexpr auto fips_256 = hex_literal("8ea2b7ca516745bfeafc49904b496089");

// SP 800-38A, appendix F.
constexpr auto key_128 = hex_literal("2b7e151628aed2a6abf7158809cf4f3c");
constexpr auto key_192 = hex_literal("8e73b0f7da0e6452c810f32b809079e562f8ead2522c6b7b");
constexpr auto key_256 =
    hex_literal("603deb1015ca71be2b73aef0857d77811f352c073b6108d72d9810a30914dff4");
constexpr auto modes_plaintext = hex_literal(
    "6bc1bee22e409f96e93d7e117393172aae2d8a571e03ac9c9eb76fac45af8e51"
    "30c81c46a35ce411e5fbc1191a0a52eff69f2445df4f9b17ad2b417be66c3710");
constexpr auto first_iv = hex_literal("000102030405060708090a0b0c0d0e0f");
constexpr auto first_counter = hex_literal("f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff");

constexpr auto ecb_128 = hex_literal(
    "3ad77bb40d7a3660a89ecaf32466ef97f5d3d58503b9699de785895a96fdbaaf"
    "43b1cd7f598ece23881b00e3ed0306887b0c785e27e8ad3f8223207104725dd4");
constexpr auto ecb_192 = hex_literal(
    "bd334f1d6e45f25ff712a214571fa5cc974104846d0ad3ad7734ecb3ecee4eef"
    "ef7afd2270e2e60adce0ba2face6444e9a4b41ba738d6c72fb16691603c18e0e");
constexpr auto ecb_256 = hex_literal(
    "f3eed1bdb5d2a03c064b5a7e3db181f8591ccb10d410ed26dc5ba74a31362870"
    "b6ed21b99ca6f4f9f153e7b1beafed1d23304b7a39f9f3ff067d8d8f9e24ecc7");

constexpr auto cbc_128 = hex_literal(
    "7649abac8119b246cee98e9b12e9197d5086cb9b507219ee95db113a917678b2"
    "73bed6b8e3c1743b7116e69e222295163ff1caa1681fac09120eca307586e1a7");
constexpr auto cbc_192 = hex_literal(
    "4f021db243bc633d7178183a9fa071e8b4d9ada9ad7dedf4e5e738763f69145a"
    "571b242012fb7ae07fa9baac3df102e008b0e27988598881d920a9e64f5615cd");
constexpr auto cbc_256 = hex_literal(
    "f58c4c04d6e5f1ba779eabfb5f7bfbd69cfc4e967edb808d679f777bc6702c7d"
    "39f23369a9d9bacfa530e26304231461b2eb05e2c39be9fcda6c19078c6a9d1b");

// The first 20 bytes with padding, by OpenSSL 3.0.
constexpr auto padded_128 =
    hex_literal("7649abac8119b246cee98e9b12e9197d2e013f890472d82217b17f45f6e7f539");

constexpr auto ctr_128 = hex_literal(
    "874d6191b620e3261bef6864990db6ce9806f66b7970fdff8617187bb9fffdff"
    "5ae4df3edbd5d35e5b4f09020db03eab1e031dda2fbe03d1792170a0f3009cee");
constexpr auto ctr_192 = hex_literal(
    "1abc932417521ca24f2b0459fe7e6e0b090339ec0aa6faefd5ccc2c6f4ce8e94"
    "1e36b26bd1ebc670d1bd1d665620abf74f78a7f6d29809585a97daec58c6b050");
constexpr auto ctr_256 = hex_literal(
    "601ec313775789a5b7a7f504bbf3d228f443e3ca4d62b59aca84e990cacaf5c5"
    "2b0930daa23de94ce87017ba2d84988ddfc9c58db67aada613c2dd08457941a6");

}  // namespace

Status aes_ecb(Route route) {
  FERRULE_TRY(check_ecb(AesKey{Bytes{fips_key}.first(16), route}, fips_plaintext, fips_128));
  FERRULE_TRY(check_ecb(AesKey{Bytes{fips_key}.first(24), route}, fips_plaintext, fips_192));
  FERRULE_TRY(check_ecb(AesKey{fips_key, route}, fips_plaintext, fips_256));
  FERRULE_TRY(check_ecb(AesKey{key_128, route}, modes_plaintext, ecb_128));
  FERRULE_TRY(check_ecb(AesKey{key_192, route}, modes_plaintext, ecb_192));
  return check_ecb(AesKey{key_256, route}, modes_plaintext, ecb_256);
}

Status aes_cbc(Route route) {
  FERRULE_TRY(check_cbc(AesKey{key_128, route}, first_iv, modes_plaintext, cbc_128));
  FERRULE_TRY(check_cbc(AesKey{key_192, route}, first_iv, modes_plaintext, cbc_192));
  return check_cbc(AesKey{key_256, route}, first_iv, modes_plaintext, cbc_256);
}

Status aes_cbc_pkcs7(Route route) {
  const AesKey key{key_128, route};
  const Bytes text = Bytes{modes_plaintext}.first(20);
  ModeOutput output{};
  FERRULE_TRY(cbc_pkcs7_encrypt(key, first_iv, text, output).status());
  FERRULE_TRY(expect(output, padded_128));
  const Result<std::size_t> size = cbc_pkcs7_decrypt(key, first_iv, padded_128, output);
  FERRULE_TRY(expect_acceptance(size.status(), Status::decryption_failed));
  FERRULE_TRY(size.value() == text.size() ? expect(output, text) : Status::self_test_failed);
  return expect_refusal(cbc_pkcs7_decrypt(key, first_iv, cbc_128, output).status(),
                        Status::decryption_failed);
}

Status aes_ctr(Route route) {
  FERRULE_TRY(check_ctr(AesKey{key_128, route}, first_counter, modes_plaintext, ctr_128));
  FERRULE_TRY(check_ctr(AesKey{key_192, route}, first_counter, modes_plaintext, ctr_192));
  return check_ctr(AesKey{key_256, route}, first_counter, modes_plaintext, ctr_256);
}

Status aes_tables(Route route) {
  FERRULE_TRY(check_ecb(TableAesKey{key_128, route}, modes_plaintext, ecb_128));
  FERRULE_TRY(check_ecb(TableAesKey{key_192, route}, modes_plaintext, ecb_192));
  return check_ecb(TableAesKey{key_256, route}, modes_plaintext, ecb_256);
}

}  // namespace ferrule::selftest
