#include "ferrule/crypto/gcm.hpp"
#include "selftest/aead.hpp"

namespace ferrule::selftest {
namespace {

// McGrew and Viega, "The Galois/Counter Mode of Operation", test cases 4, 10 and 16. The shorter
// keys are the start of this one.
constexpr auto gcm_secret =
    hex_literal("feffe9928665731c6d6a8f9467308308feffe9928665731c6d6a8f9467308308");
constexpr auto gcm_nonce = hex_literal("cafebabefacedbaddecaf888");
constexpr auto gcm_associated_data = hex_literal("feedfacedeadbeeffeedfacedeadbeefabaddad2");
constexpr auto gcm_plaintext = hex_literal(
    "d9313225f88406e5a55909c5aff5269a86a7a9531534f7da2e4c303d8a318a72"
    "1c3c0c95956809532fcf0e2449a6b525b16aedf5aa0de657ba637b39");

constexpr auto ciphertext_128 = hex_literal(
    "42831ec2217774244b7221b784d0d49ce3aa212f2c02a4e035c17e2329aca12e"
    "21d514b25466931c7d8f6a5aac84aa051ba30b396a0aac973d58e091");
constexpr auto tag_128 = hex_literal("5bc94fbc3221a5db94fae95ae7121a47");

constexpr auto ciphertext_192 = hex_literal(
    "3980ca0b3c00e841eb06fac4872a2757859e1ceaa6efd984628593b40ca1e19c"
    "7d773d00c144c525ac619d18c84a3f4718e2448b2fe324d9ccda2710");
constexpr auto tag_192 = hex_literal("2519498e80f1478f37ba55bd6d27618c");

constexpr auto ciphertext_256 = hex_literal(
    "522dc1f099567d07f47f37a32a84427d643a8cdcbfe5c0c97598a2bd2555d1aa"
    "8cb08e48590dbb3da7b08b1056828838c5f61e6393ba7a0abcc9f662");
constexpr auto tag_256 = hex_literal("76fc6ece0f4e1768cddf8853bb2d551b");

Status check(Route route, std::size_t key_size, Bytes ciphertext,
             const std::array<std::uint8_t, gcm_tag_size>& tag) {
  const AesKey key{Bytes{gcm_secret}.first(key_size), route};
  std::array<std::uint8_t, gcm_plaintext.size()> output{};
  return check_aead<gcm_seal<Aes>, gcm_open<Aes>>(
      key, {gcm_nonce, gcm_associated_data, gcm_plaintext, ciphertext, tag}, output);
}

}  // namespace

Status aes_gcm(Route route) {
  FERRULE_TRY(check(route, 16, ciphertext_128, tag_128));
  FERRULE_TRY(check(route, 24, ciphertext_192, tag_192));
  return check(route, 32, ciphertext_256, tag_256);
}

}  // namespace ferrule::selftest
