#include "crypto/rsa_encoding.hpp"
#include "selftest/modular.hpp"

namespace ferrule::selftest {
namespace {

// RSA Laboratories' examples 1.1 for PKCS #1, of OAEP and of v1.5, share a key and a message.
constexpr auto example_modulus = hex_literal(
    "a8b3b284af8eb50b387034a860f146c4919f318763cd6c5598c8ae4811a1e0ab"
    "c4c7e0b082d693a5e7fced675cf4668512772c0cbc64a742c6c630f533c8cc72"
    "f62ae833c40bf25842e984bb78bdbf97c0107d55bdb662f5c4e0fab9845cb514"
    "8ef7392dd3aaff93ae1e6b667bb3d4247616d4f5ba10d4cfd226de88d39f16fb");
constexpr auto example_public_exponent = hex_literal("010001");
constexpr auto example_private_exponent = hex_literal(
    "53339cfdb79fc8466a655c7316aca85c55fd8f6dd898fdaf119517ef4f52e8fd"
    "8e258df93fee180fa0e4ab29693cd83b152a553d4ac4d1812b8b9fa5af0e7f55"
    "fe7304df41570926f3311f15c4d65a732c483116ee3d3d2d0af3549ad9bf7cbf"
    "b78ad884f84d5beb04724dc7369b31def37d0cf539e9cfcdd3de653729ead5d1");
constexpr auto example_prime1 = hex_literal(
    "d32737e7267ffe1341b2d5c0d150a81b586fb3132bed2f8d5262864a9cb9f30a"
    "f38be448598d413a172efb802c21acf1c11c520c2f26a471dcad212eac7ca39d");
constexpr auto example_prime2 = hex_literal(
    "cc8853d1d54da630fac004f471f281c7b8982d8224a490edbeb33d3e3d5cc93c"
    "4765703d1dd791642f1f116a0dd852be2419b2af72bfe9a030e860b0288b5d77");
constexpr auto example_message =
    hex_literal("6628194e12073db03ba94cda9ef9532397d50dba79b987004afefe34");
constexpr auto oaep_seed = hex_literal("18b776ea21069d69776a33e96bad48e1dda0a5ef");
constexpr auto oaep_ciphertext = hex_literal(
    "354fe67b4a126d5d35fe36c777791a3f7ba13def484e2d3908aff722fad468fb"
    "21696de95d0be911c2d3174f8afcc201035f7b6d8e69402de5451618c21a535f"
    "a9d7bfc5b8dd9fc243f8cf927db31322d6e881eaa91a996170e657a05a266426"
    "d98c88003f8477c1227094a0d9fa1e8c4024309ce1ecccb5210035d47ac72e8a");
constexpr auto pkcs1_seed = hex_literal(
    "017341ae3875d5f87101f8cc4fa9b9bc156bb04628fccdb2f4f11e905bd3a155"
    "d376f593bd7304210874eba08a5e22bcccb4c9d3882a93a54db022f503d16338"
    "b6b7ce16dc7f4bbf9a96b59772d6606e9747c7649bf9e083db981884a954ab3c"
    "6f");
constexpr auto pkcs1_ciphertext = hex_literal(
    "50b4c14136bd198c2f3c3ed243fce036e168d56517984a263cd66492b80804f1"
    "69d210f2b9bdfb48b12f9ea05009c77da257cc600ccefe3a6283789d8ea0e607"
    "ac58e2690ec4ebc10146e8cbaa5ed4d5cce6fe7b0ff9efc1eabb564dbf498285"
    "f449ee61dd7b42ee5b5892cb90601f30cda07bf26489310bcd23b528ceab3c31");
// What OpenSSL 4.0 makes of that ciphertext once it is spoilt.
constexpr auto pkcs1_rejection = hex_literal(
    "09075b94d6a2f25cf7a9f3adf0a93edce58df1137fdb5504616127d7644e9392"
    "1f10175cd3c882733390b2713f1aff19c78559642ee26c0885768995c759ad00"
    "58e00a66408b51b5a7ffd190420fb32ede424933e5c00bd497db5a97032640a5"
    "bacd4c67ff983b8261ae5608a4f042f09d");

constexpr RsaComponents example_key{example_modulus, example_public_exponent,
                                    example_private_exponent, example_prime1, example_prime2};
using RsaBlock = std::array<std::uint8_t, example_modulus.size()>;

template <const auto& Seed>
constexpr job::RandomBytes supplying{[](void* /*generator*/, MutableBytes output) {
                                       copy_bytes(Seed, output);
                                       return Status::ok;
                                     },
                                     nullptr};

Status expect_message(Result<std::size_t> size, MutableBytes output, Bytes answer) {
  FERRULE_TRY(expect_no_refusal(size.status()));
  return size.value() == answer.size() ? expect(output, answer) : Status::self_test_failed;
}

}  // namespace

Status rsa_oaep(Route route) {
  const legacy::RsaPrivateKey key{example_key, route};
  FixedRandom random{route};
  RsaBlock output{};
  FERRULE_TRY(detail::encrypt_oaep(key.public_key(), legacy::sha1, example_message,
                                   supplying<oaep_seed>, output, {}));
  FERRULE_TRY(expect(output, oaep_ciphertext));
  const auto decrypt = [&](Bytes ciphertext) {
    return rsa_oaep_decrypt(key, legacy::sha1, ciphertext, random, output);
  };
  FERRULE_TRY(expect_message(decrypt(oaep_ciphertext), output, example_message));
  return expect_refusal(decrypt(spoilt(oaep_ciphertext)).status(), Status::decryption_failed);
}

Status rsa_pkcs1_encryption(Route route) {
  const legacy::RsaPrivateKey key{example_key, route};
  FixedRandom random{route};
  RsaBlock output{};
  FERRULE_TRY(
      detail::encrypt_pkcs1(key.public_key(), example_message, supplying<pkcs1_seed>, output));
  FERRULE_TRY(expect(output, pkcs1_ciphertext));
  const auto decrypt = [&](Bytes ciphertext) {
    return legacy::rsa_pkcs1_decrypt(key, ciphertext, random, output);
  };
  FERRULE_TRY(expect_message(decrypt(pkcs1_ciphertext), output, example_message));
  return expect_message(decrypt(spoilt(pkcs1_ciphertext)), output, pkcs1_rejection);
}

}  // namespace ferrule::selftest
