#include "ferrule/crypto/rsa_signing.hpp"
#include "selftest/modular.hpp"

namespace ferrule::selftest {
namespace {

// CAVP SigGen15_186-3.txt: the first case with 2048 bits and SHA-256.
constexpr auto pkcs1_modulus = hex_literal(
    "cea80475324c1dc8347827818da58bac069d3419c614a6ea1ac6a3b510dcd72c"
    "c516954905e9fef908d45e13006adf27d467a7d83c111d1a5df15ef293771aef"
    "b920032a5bb989f8e4f5e1b05093d3f130f984c07a772a3683f4dc6fb28a9681"
    "5b32123ccdd13954f19d5b8b24a103e771a34c328755c65ed64e1924ffd04d30"
    "b2142cc262f6e0048fef6dbc652f21479ea1c4b1d66d28f4d46ef7185e390cbf"
    "a2e02380582f3188bb94ebbf05d31487a09aff01fcbb4cd4bfd1f0a833b38c11"
    "813c84360bb53c7d4481031c40bad8713bb6b835cb08098ed15ba31ee4ba728a"
    "8c8e10f7294e1b4163b7aee57277bfd881a6f9d43e02c6925aa3a043fb7fb78d");
constexpr auto pkcs1_exponent = hex_literal("260445");
constexpr auto pkcs1_digest =
    hex_literal("077877895a428028f60998b985550820025a2a42c0beab27165c0802d3098150");
constexpr auto pkcs1_signature = hex_literal(
    "6b8be97d9e518a2ede746ff4a7d91a84a1fc665b52f154a927650db6e7348c69"
    "f8c8881f7bcf9b1a6d3366eed30c3aed4e93c203c43f5528a45de791895747ad"
    "e9c5fa5eee81427edee02082147aa311712a6ad5fb1732e93b3d6cd23ffd46a0"
    "b3caf62a8b69957cc68ae39f9993c1a779599cdda949bdaababb77f248fcfeaa"
    "44059be5459fb9b899278e929528ee130facd53372ecbc42f3e8de2998425860"
    "406440f248d817432de687112e504d734028e6c5620fa282ca07647006cf0a2f"
    "f83e19a916554cc61810c2e855305db4e5cf893a6a96767365794556ff033359"
    "084d7e38a8456e68e21155b76151314a29875feee09557161cbc654541e89e42");
constexpr auto pkcs1_private_exponent = hex_literal(
    "0997634c477c1a039d44c810b2aaa3c7862b0b88d3708272e1e15f66fc938970"
    "9f8a11f3ea6a5af7effa2d01c189c50f0d5bcbe3fa272e56cfc4a4e1d388a9dc"
    "d65df8628902556c8b6bb6a641709b5a35dd2622c73d4640bfa1359d0e76e1f2"
    "19f8e33eb9bd0b59ec198eb2fccaae0346bd8b401e12e3c67cb629569c185a2e"
    "0f35a2f741644c1cca5ebb139d77a89a2953fc5e30048c0e619f07c8d21d1e56"
    "b8af07193d0fdf3f49cd49f2ef3138b5138862f1470bd2d16e34a2b9e7777a6c"
    "8c8d4cb94b4e8b5d616cd5393753e7b0f31cc7da559ba8e98d888914e334773b"
    "af498ad88d9631eb5fe32e53a4145bf0ba548bf2b0a50c63f67b14e398a34b0d");
// The factors of that modulus.
constexpr auto pkcs1_prime1 = hex_literal(
    "f364e16ef12017ec95b192308c01e087cee619ab50a5d537cc01841dc92b30bc"
    "ef0d9f2c6bbd5dc10bdf5b9f6c354a4f9f210520caa72b4f5c36b8d33f10324c"
    "55956141891e45b84b49f59ea5bfac6ffa38900aca5099afcd02f6a8257c41ce"
    "5bb2e4153832b5c22f91eb389fa2035c3cf9b3374531c483cb30ceb007259b1d");
constexpr auto pkcs1_prime2 = hex_literal(
    "d95c0995fabdfcbccfe63e0f3262f806869ab571e1793e97234cbb9bd4b6872a"
    "7695389955cf6ce7245345a5df8021f7d9519563afbc2667f5311fad093de2c0"
    "2cd069109b630d68e3bf767f8a788a6add7ab199f2d8f6a40b7c1910d9dab52a"
    "c80d0d333aacab321a9309dc884ddd4db637a0c1115ae3c08efa683f99eb7331");

// CAVP SigGenPSS_186-3.txt: the first case with 2048 bits and SHA-256.
constexpr auto pss_modulus = hex_literal(
    "c5062b58d8539c765e1e5dbaf14cf75dd56c2e13105fecfd1a930bbb5948ff32"
    "8f126abe779359ca59bca752c308d281573bc6178b6c0fef7dc445e4f8264304"
    "37b9f9d790581de5749c2cb9cb26d42b2fee15b6b26f09c99670336423b86bc5"
    "bec71113157be2d944d7ff3eebffb28413143ea36755db0ae62ff5b724eecb3d"
    "316b6bac67e89cacd8171937e2ab19bd353a89acea8c36f81c89a620d5fd2eff"
    "ea896601c7f9daca7f033f635a3a943331d1b1b4f5288790b53af352f1121ca1"
    "bef205f40dc012c412b40bdd27585b946466d75f7ee0a7f9d549b4bece6f43ac"
    "3ee65fe7fd37123359d9f1a850ad450aaf5c94eb11dea3fc0fc6e9856b1805ef");
constexpr auto pss_exponent = hex_literal("86c94f");
constexpr auto pss_digest =
    hex_literal("b98a0d22e837b101874a5f0d7ad49836e6273fc75cd2d073dc81d96f05f58f3c");
constexpr auto pss_signature = hex_literal(
    "8b46f2c889d819f860af0a6c4c889e4d1436c6ca174464d22ae11b9ccc265d74"
    "3c67e569accbc5a80d4dd5f1bf4039e23de52aece40291c75f8936c58c9a2f77"
    "a780bbe7ad31eb76742f7b2b8b14ca1a7196af7e673a3cfc237d50f615b75cf4"
    "a7ea78a948bedaf9242494b41e1db51f437f15fd2551bb5d24eefb1c3e60f036"
    "94d0033a1e0a9b9f5e4ab97d457dff9b9da516dc226d6d6529500308ed74a2e6"
    "d9f3c10595788a52a1bc0664aedf33efc8badd037eb7b880772bdb04a6046e9e"
    "deee4197c25507fb0f11ab1c9f63f53c8820ea8405cfd7721692475b4d72355f"
    "a9a3804f29e6b6a7b059c4441d54b28e4eed2529c6103b5432c71332ce742bcc");
constexpr std::size_t pss_salt_size = 20;

template <class Verify>
Status check(const std::array<std::uint8_t, 32>& digest, Verify verify) {
  FERRULE_TRY(expect_acceptance(verify(digest), Status::signature_mismatch));
  return expect_refusal(verify(spoilt(digest)), Status::signature_mismatch);
}

}  // namespace

Status rsa_pkcs1(Route route) {
  const RsaPublicKey key{pkcs1_modulus, pkcs1_exponent, route};
  return check(pkcs1_digest, [&](Bytes digest) {
    return rsa_pkcs1_verify(key, ferrule::sha256, digest, pkcs1_signature);
  });
}

Status rsa_pss(Route route) {
  const RsaPublicKey key{pss_modulus, pss_exponent, route};
  return check(pss_digest, [&](Bytes digest) {
    return rsa_pss_verify(key, ferrule::sha256, digest, pss_signature,
                          {.salt_size = pss_salt_size});
  });
}

Status rsa_signing(Route route) {
  const RsaPrivateKey key{
      {pkcs1_modulus, pkcs1_exponent, pkcs1_private_exponent, pkcs1_prime1, pkcs1_prime2}, route};
  FixedRandom random{route};
  std::array<std::uint8_t, pkcs1_signature.size()> signature{};
  FERRULE_TRY(
      expect_no_refusal(rsa_pkcs1_sign(key, ferrule::sha256, pkcs1_digest, random, signature)));
  return expect(signature, pkcs1_signature);
}

}  // namespace ferrule::selftest
