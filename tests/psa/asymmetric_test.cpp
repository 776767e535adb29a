#include <openssl/core_names.h>
#include <openssl/ecdsa.h>
#include <openssl/evp.h>
#include <openssl/rsa.h>

#include <memory>

#include "ferrule/crypto/ecdsa.hpp"
#include "psa/keys.hpp"

namespace ferrule::test::psa {
namespace {

using Pkey = std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>;
using PkeyContext = std::unique_ptr<EVP_PKEY_CTX, decltype(&EVP_PKEY_CTX_free)>;
using Options = std::vector<std::pair<const char*, const char*>>;

Pkey openssl_key(const char* kind, const Options& options) {
  const PkeyContext context{EVP_PKEY_CTX_new_from_name(nullptr, kind, nullptr), &EVP_PKEY_CTX_free};
  EVP_PKEY_keygen_init(context.get());
  for (const auto& [name, value] : options) EVP_PKEY_CTX_ctrl_str(context.get(), name, value);
  EVP_PKEY* key = nullptr;
  REQUIRE(EVP_PKEY_generate(context.get(), &key) == 1);
  return {key, &EVP_PKEY_free};
}

PkeyContext context_for(const Pkey& key, int (*init)(EVP_PKEY_CTX*), const Options& options = {}) {
  PkeyContext context{EVP_PKEY_CTX_new(key.get(), nullptr), &EVP_PKEY_CTX_free};
  REQUIRE(init(context.get()) == 1);
  for (const auto& [name, value] : options)
    REQUIRE(EVP_PKEY_CTX_ctrl_str(context.get(), name, value) > 0);
  return context;
}

// For OpenSSL's calls that take an output and its size first.
template <class Call, class Object, class... Argument>
Buffer openssl_output(Call call, Object* object, Argument... argument) {
  Buffer output(1100);
  std::size_t size = output.size();
  REQUIRE(call(object, output.data(), &size, argument...) == 1);
  output.resize(size);
  return output;
}

Buffer der_by(int (*write)(const EVP_PKEY*, unsigned char**), const Pkey& key) {
  Buffer der(static_cast<std::size_t>(write(key.get(), nullptr)));
  std::uint8_t* end = der.data();
  write(key.get(), &end);
  return der;
}

Buffer encoded_public_key(const Pkey& key) {
  std::uint8_t* bytes = nullptr;
  const std::size_t size = EVP_PKEY_get1_encoded_public_key(key.get(), &bytes);
  Buffer copy{bytes, bytes + size};
  OPENSSL_free(bytes);
  return copy;
}

Buffer private_number(const Pkey& key, std::size_t size) {
  BIGNUM* number = nullptr;
  REQUIRE(EVP_PKEY_get_bn_param(key.get(), OSSL_PKEY_PARAM_PRIV_KEY, &number) == 1);
  Buffer bytes(size);
  BN_bn2binpad(number, bytes.data(), static_cast<int>(size));
  BN_free(number);
  return bytes;
}

// With a key that Ferrule generates, against OpenSSL's.
void check_agreement(psa_key_type_t type, std::size_t bits, psa_algorithm_t algorithm,
                     const Pkey& theirs) {
  const TestKey ours{attributes_of(type, algorithm, any_use, bits)};
  const Buffer half = public_key_of(ours), peer = encoded_public_key(theirs);
  CHECK(half.size() == PSA_EXPORT_PUBLIC_KEY_OUTPUT_SIZE(type, bits));
  CHECK(exported(ours).value().size() == PSA_EXPORT_KEY_OUTPUT_SIZE(type, bits));
  CHECK_PSA(importing(
      attributes_of(PSA_KEY_TYPE_PUBLIC_KEY_OF_KEY_PAIR(type), algorithm, any_use, bits), half));
  const Pkey received{EVP_PKEY_new(), &EVP_PKEY_free};
  EVP_PKEY_copy_parameters(received.get(), theirs.get());
  REQUIRE(EVP_PKEY_set1_encoded_public_key(received.get(), IN(half)) == 1);
  const PkeyContext context =
      context_for(theirs, EVP_PKEY_derive_init,
                  algorithm == PSA_ALG_FFDH ? Options{{"dh_pad", "1"}} : Options{});
  REQUIRE(EVP_PKEY_derive_set_peer_ex(context.get(), received.get(), 0) == 1);
  const Buffer expected = openssl_output(EVP_PKEY_derive, context.get());

  const std::size_t size = PSA_RAW_KEY_AGREEMENT_OUTPUT_SIZE(type, bits);
  CHECK(OUTPUT_OF(size, psa_raw_key_agreement, algorithm, ours, IN(peer)).value() == expected);
  CHECK(OUTPUT_OF(size, psa_raw_key_agreement, algorithm, ours, peer.data(), peer.size() - 1)
            .status == PSA_ERROR_INVALID_ARGUMENT);
  const Buffer nothing(peer.size());
  CHECK(OUTPUT_OF(size, psa_raw_key_agreement, algorithm, ours, IN(nothing)).status ==
        PSA_ERROR_INVALID_ARGUMENT);
  if (bits > 256) return;
  CHECK(OUTPUT_OF(size - 1, psa_raw_key_agreement, algorithm, ours, IN(peer)).status ==
        PSA_ERROR_BUFFER_TOO_SMALL);
  TestKey shared;
  const psa_key_attributes_t wanted = attributes_of(PSA_KEY_TYPE_DERIVE, PSA_ALG_NONE);
  CHECK_PSA(psa_key_agreement(ours, IN(peer), algorithm, &wanted, &shared.id));
  CHECK(exported(shared).value() == expected);
}

TEST_CASE("ECDSA and ECDH on every Weierstrass curve work with OpenSSL") {
  const std::tuple<psa_ecc_family_t, std::size_t, const char*> rows[] = {
      {PSA_ECC_FAMILY_SECP_R1, 256, "P-256"},
      {PSA_ECC_FAMILY_SECP_R1, 384, "P-384"},
      {PSA_ECC_FAMILY_SECP_R1, 521, "P-521"},
      {PSA_ECC_FAMILY_BRAINPOOL_P_R1, 256, "brainpoolP256r1"},
      {PSA_ECC_FAMILY_BRAINPOOL_P_R1, 384, "brainpoolP384r1"},
      {PSA_ECC_FAMILY_BRAINPOOL_P_R1, 512, "brainpoolP512r1"}};
  const Buffer message(10, 1), digest = reference::hash("SHA384", message);
  constexpr psa_algorithm_t algorithm = PSA_ALG_ECDSA(PSA_ALG_SHA_384);
  for (const auto& [family, bits, name] : rows) {
    const Pkey theirs = openssl_key("EC", {{"group", name}});
    const psa_key_type_t type = PSA_KEY_TYPE_ECC_KEY_PAIR(family);
    const TestKey pair{type, PSA_ALG_ECDSA(PSA_ALG_ANY_HASH),
                       private_number(theirs, PSA_BITS_TO_BYTES(bits))};
    Buffer point = encoded_public_key(theirs), der(200);
    CHECK(public_key_of(pair) == point);
    Buffer signature = OUTPUT_OF(PSA_SIGN_OUTPUT_SIZE(type, bits, algorithm), psa_sign_message,
                                 pair, algorithm, IN(message))
                           .value();
    der.resize(ecdsa_signature_to_der(signature, der).value());
    CHECK(EVP_PKEY_verify(context_for(theirs, EVP_PKEY_verify_init).get(), IN(der), IN(digest)) ==
          1);

    REQUIRE_OK(ecdsa_signature_from_der(
        openssl_output(EVP_PKEY_sign, context_for(theirs, EVP_PKEY_sign_init).get(), IN(digest)),
        signature));
    const psa_key_attributes_t of_point =
        attributes_of(PSA_KEY_TYPE_ECC_PUBLIC_KEY(family), algorithm);
    const TestKey half{of_point, point};
    CHECK_PSA(psa_verify_hash(half, algorithm, IN(digest), IN(signature)));
    CHECK(psa_verify_message(half, algorithm, IN(digest), IN(signature)) ==
          PSA_ERROR_INVALID_SIGNATURE);
    point.back() ^= 1;
    CHECK(importing(of_point, point) == PSA_ERROR_INVALID_ARGUMENT);
    check_agreement(type, bits, PSA_ALG_ECDH, theirs);
  }
}

TEST_CASE("X25519, X448 and the finite groups agree with OpenSSL") {
  const psa_key_type_t montgomery = PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_MONTGOMERY);
  check_agreement(montgomery, 255, PSA_ALG_ECDH, openssl_key("X25519", {}));
  check_agreement(montgomery, 448, PSA_ALG_ECDH, openssl_key("X448", {}));
  CHECK(exported(TestKey{montgomery, PSA_ALG_ECDH, Buffer(32, 0x87)}).value() ==
        joined(joined(Buffer{0x80}, Buffer(30, 0x87)), Buffer{0x47}));
  const psa_key_type_t finite = PSA_KEY_TYPE_DH_KEY_PAIR(PSA_DH_FAMILY_RFC7919);
  for (const std::size_t bits : {2048U, 3072U, 4096U, 6144U, 8192U}) {
    if (bits > 3072 && std::getenv("FERRULE_SLOW_TESTS") == nullptr) break;
    check_agreement(finite, bits, PSA_ALG_FFDH,
                    openssl_key("DH", {{"group", ("ffdhe" + std::to_string(bits)).c_str()}}));
  }
}

TEST_CASE("deterministic ECDSA gives the signature of RFC 6979, and refuses what does not fit") {
  constexpr psa_algorithm_t algorithm = PSA_ALG_DETERMINISTIC_ECDSA(PSA_ALG_SHA_256);
  const TestKey key{p256_pair, algorithm,
                    from_hex("c9afa9d845ba75166b5c215767b1d6934e50c3db36e89b127b8a622b120f6721")};
  const Buffer expected = from_hex(
      "efd48b2aacb6a8fd1140dd9cd45e81d69d2c877b56aaf991c34d0ea84eaf3716"
      "f7cb1c942d657c41d436c7a1b6e29f65f3e900dbb9aff4064dc4ab2f843acda8");
  Buffer both = reference::hash("SHA256", bytes_of("sample"));
  CHECK_PSA(psa_verify_hash(key, algorithm, IN(both), IN(expected)));
  CHECK(psa_verify_hash(key, algorithm, IN(both), expected.data(), 63) ==
        PSA_ERROR_INVALID_SIGNATURE);
  CHECK(OUTPUT_OF(63, psa_sign_hash, key, algorithm, IN(both)).status ==
        PSA_ERROR_BUFFER_TOO_SMALL);
  CHECK(OUTPUT_OF(64, psa_sign_hash, key, algorithm, both.data(), 31).status ==
        PSA_ERROR_INVALID_ARGUMENT);
  both.resize(64);
  std::size_t length = 0;
  CHECK_PSA(psa_sign_hash(key, algorithm, both.data(), 32, IN(both), &length));
  CHECK(both == expected);
}

TEST_CASE("pure EdDSA signs as OpenSSL does") {
  const Buffer message(70, 2);
  for (const char* const name : {"ED25519", "ED448"}) {
    const Pkey theirs = openssl_key(name, {});
    const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context{EVP_MD_CTX_new(),
                                                                          &EVP_MD_CTX_free};
    EVP_DigestSignInit(context.get(), nullptr, nullptr, nullptr, theirs.get());
    const Buffer expected = openssl_output(EVP_DigestSign, context.get(), IN(message));
    const psa_key_type_t type = PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_TWISTED_EDWARDS);
    const TestKey pair{type, PSA_ALG_PURE_EDDSA,
                       openssl_output(EVP_PKEY_get_raw_private_key, theirs.get())};
    const std::size_t room =
        PSA_SIGN_OUTPUT_SIZE(type, expected.size() == 64 ? 255U : 448U, PSA_ALG_PURE_EDDSA);
    CHECK(OUTPUT_OF(room, psa_sign_message, pair, PSA_ALG_PURE_EDDSA, IN(message)).value() ==
          expected);
    CHECK(OUTPUT_OF(room, psa_sign_hash, pair, PSA_ALG_PURE_EDDSA, IN(message)).status ==
          PSA_ERROR_INVALID_ARGUMENT);
    CHECK(public_key_of(pair) == openssl_output(EVP_PKEY_get_raw_public_key, theirs.get()));
    const TestKey half{PSA_KEY_TYPE_PUBLIC_KEY_OF_KEY_PAIR(type), PSA_ALG_PURE_EDDSA,
                       public_key_of(pair)};
    CHECK_PSA(psa_verify_message(half, PSA_ALG_PURE_EDDSA, IN(message), IN(expected)));
    CHECK(psa_verify_message(half, PSA_ALG_PURE_EDDSA, message.data(), 69, IN(expected)) ==
          PSA_ERROR_INVALID_SIGNATURE);
  }
}

TEST_CASE("Ed25519ph and Ed448ph give the signatures of RFC 8032") {
  const auto check = [](psa_algorithm_t algorithm, const char* seed, const char* signature) {
    const psa_key_type_t type = PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_TWISTED_EDWARDS);
    const TestKey key{type, algorithm, from_hex(seed)},
        pure{type, PSA_ALG_PURE_EDDSA, from_hex(seed)};
    const Bytes message = bytes_of("abc");
    const Buffer expected = from_hex(signature);
    const Buffer digest =
        OUTPUT_OF(64, psa_hash_compute, PSA_ALG_GET_HASH(algorithm), IN(message)).value();
    CHECK(OUTPUT_OF(114, psa_sign_message, key, algorithm, IN(message)).value() == expected);
    CHECK_PSA(psa_verify_hash(key, algorithm, IN(digest), IN(expected)));
    CHECK(psa_verify_message(pure, PSA_ALG_PURE_EDDSA, IN(digest), IN(expected)) ==
          PSA_ERROR_INVALID_SIGNATURE);
  };
  check(PSA_ALG_ED25519PH, "833fe62409237b9d62ec77587520911e9a759cec1d19755b7da901b96dca3d42",
        "98a70222f0b8121aa9d30f813d683f809e462b469c7ff87639499bb94e6dae41"
        "31f85042463c2a355a2003d062adf5aaa10b8c61e636062aaad11c2a26083406");
  check(PSA_ALG_ED448PH,
        "833fe62409237b9d62ec77587520911e9a759cec1d19755b7da901b96dca3d42"
        "ef7822e0d5104127dc05d6dbefde69e3ab2cec7c867c6e2c49",
        "822f6901f7480f3d5f562c592994d9693602875614483256505600bbc281ae381f54d6bce2ea9115"
        "74932f52a4e6cadd78769375ec3ffd1b801a0d9b3f4030cd433964b6457ea39476511214f97469b5"
        "7dd32dbc560a9a94d00bff07620464a3ad203df7dc7ce360c3cd3696d9d9fab90f00");
}

TEST_CASE("RSA's schemes work with OpenSSL in both directions") {
  const Pkey theirs = openssl_key("RSA", {{"rsa_keygen_bits", "1024"}});
  const Buffer pair_der = der_by(i2d_PrivateKey, theirs), half_der = der_by(i2d_PublicKey, theirs);
  const Buffer digest(32, 3), long_digest(64, 4), label{1, 2};
  const std::pair<psa_algorithm_t, Options> signing[] = {
      {PSA_ALG_RSA_PKCS1V15_SIGN(PSA_ALG_SHA_256), {{"digest", "SHA256"}}},
      {PSA_ALG_RSA_PKCS1V15_SIGN_RAW, {}},
      {PSA_ALG_RSA_PSS(PSA_ALG_SHA_256),
       {{"rsa_padding_mode", "pss"}, {"digest", "SHA256"}, {"rsa_pss_saltlen", "32"}}},
      // The key is too short for a salt of the digest's size.
      {PSA_ALG_RSA_PSS(PSA_ALG_SHA_512),
       {{"rsa_padding_mode", "pss"}, {"digest", "SHA512"}, {"rsa_pss_saltlen", "62"}}}};
  for (const auto& row : signing) {
    const psa_algorithm_t algorithm = row.first;
    const Buffer& input = PSA_HASH_LENGTH(algorithm) == 64 ? long_digest : digest;
    const TestKey pair{PSA_KEY_TYPE_RSA_KEY_PAIR, algorithm, pair_der},
        half{PSA_KEY_TYPE_RSA_PUBLIC_KEY, algorithm, half_der};
    CHECK(public_key_of(pair) == half_der);
    const Buffer ours = OUTPUT_OF(128, psa_sign_hash, pair, algorithm, IN(input)).value();
    CHECK(EVP_PKEY_verify(context_for(theirs, EVP_PKEY_verify_init, row.second).get(), IN(ours),
                          IN(input)) == 1);
    CHECK(OUTPUT_OF(127, psa_sign_hash, pair, algorithm, IN(input)).status ==
          PSA_ERROR_BUFFER_TOO_SMALL);
    Buffer signature = openssl_output(
        EVP_PKEY_sign, context_for(theirs, EVP_PKEY_sign_init, row.second).get(), IN(input));
    CHECK_PSA(psa_verify_hash(half, algorithm, IN(input), IN(signature)));
    signature.back() ^= 1;
    CHECK(psa_verify_hash(pair, algorithm, IN(input), IN(signature)) ==
          PSA_ERROR_INVALID_SIGNATURE);
  }

  const Options short_salt{
      {"rsa_padding_mode", "pss"}, {"digest", "SHA256"}, {"rsa_pss_saltlen", "5"}};
  const Buffer salted = openssl_output(
      EVP_PKEY_sign, context_for(theirs, EVP_PKEY_sign_init, short_salt).get(), IN(digest));
  const auto verifying = [&](psa_algorithm_t algorithm) {
    return psa_verify_hash(TestKey{PSA_KEY_TYPE_RSA_PUBLIC_KEY, algorithm, half_der}, algorithm,
                           IN(digest), IN(salted));
  };
  CHECK_PSA(verifying(PSA_ALG_RSA_PSS_ANY_SALT(PSA_ALG_SHA_256)));
  CHECK(verifying(PSA_ALG_RSA_PSS(PSA_ALG_SHA_256)) == PSA_ERROR_INVALID_SIGNATURE);

  const std::pair<psa_algorithm_t, Options> encrypting[] = {
      {PSA_ALG_RSA_PKCS1V15_CRYPT, {}},
      {PSA_ALG_RSA_OAEP(PSA_ALG_SHA_256),
       {{"rsa_padding_mode", "oaep"}, {"rsa_oaep_md", "SHA256"}, {"rsa_oaep_label", "0102"}}}};
  for (const auto& row : encrypting) {
    const psa_algorithm_t algorithm = row.first;
    const Bytes salt = row.second.empty() ? Bytes{} : label;
    const TestKey pair{PSA_KEY_TYPE_RSA_KEY_PAIR, algorithm, pair_der};
    const Buffer ours =
        OUTPUT_OF(128, psa_asymmetric_encrypt, pair, algorithm, IN(digest), IN(salt)).value();
    CHECK(openssl_output(EVP_PKEY_decrypt,
                         context_for(theirs, EVP_PKEY_decrypt_init, row.second).get(),
                         IN(ours)) == digest);
    const Buffer sealed = openssl_output(
        EVP_PKEY_encrypt, context_for(theirs, EVP_PKEY_encrypt_init, row.second).get(), IN(digest));
    CHECK(OUTPUT_OF(32, psa_asymmetric_decrypt, pair, algorithm, IN(sealed), IN(salt)).value() ==
          digest);
    const Buffer zero(128);
    CHECK(OUTPUT_OF(128, psa_asymmetric_decrypt, pair, algorithm, IN(zero), IN(salt)).status ==
          PSA_ERROR_INVALID_PADDING);
  }
}

TEST_CASE("OpenSSL accepts a generated RSA key, and no cut or altered one is imported") {
  const psa_key_attributes_t attributes =
      attributes_of(PSA_KEY_TYPE_RSA_KEY_PAIR, PSA_ALG_NONE, any_use, 1024);
  const TestKey key{attributes};
  Buffer der =
      OUTPUT_OF(PSA_EXPORT_KEY_OUTPUT_SIZE(PSA_KEY_TYPE_RSA_KEY_PAIR, 1024), psa_export_key, key)
          .value();
  const std::uint8_t* start = der.data();
  const Pkey theirs{d2i_PrivateKey(EVP_PKEY_RSA, nullptr, &start, static_cast<long>(der.size())),
                    &EVP_PKEY_free};
  REQUIRE(theirs != nullptr);
  CHECK(EVP_PKEY_check(context_for(theirs, EVP_PKEY_sign_init).get()) == 1);
  CHECK_PSA(importing(attributes, der));
  for (std::size_t size = 0; size < der.size(); ++size)
    CHECK(importing(attributes, Bytes{der}.first(size)) == PSA_ERROR_INVALID_ARGUMENT);
  for (std::size_t at = 0; at < der.size(); at += 7) {
    der[at] ^= 4;
    CHECK(importing(attributes, der) != PSA_SUCCESS);
    der[at] ^= 4;
  }
}

}  // namespace
}  // namespace ferrule::test::psa
