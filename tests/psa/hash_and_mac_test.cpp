#include <openssl/evp.h>

#include "psa/keys.hpp"

namespace ferrule::test::psa {
namespace {

const std::pair<psa_algorithm_t, const char*> named_hashes[] = {{PSA_ALG_MD5, "MD5"},
                                                                {PSA_ALG_SHA_1, "SHA1"},
                                                                {PSA_ALG_SHA_224, "SHA224"},
                                                                {PSA_ALG_SHA_256, "SHA256"},
                                                                {PSA_ALG_SHA_384, "SHA384"},
                                                                {PSA_ALG_SHA_512, "SHA512"},
                                                                {PSA_ALG_SHA_512_224, "SHA512-224"},
                                                                {PSA_ALG_SHA_512_256, "SHA512-256"},
                                                                {PSA_ALG_SHA3_224, "SHA3-224"},
                                                                {PSA_ALG_SHA3_256, "SHA3-256"},
                                                                {PSA_ALG_SHA3_384, "SHA3-384"},
                                                                {PSA_ALG_SHA3_512, "SHA3-512"},
                                                                {PSA_ALG_SM3, "SM3"}};

void check_hash(psa_algorithm_t algorithm, const Buffer& message, Buffer expected) {
  const std::size_t size = PSA_HASH_LENGTH(algorithm);
  CHECK(OUTPUT_OF(size, psa_hash_compute, algorithm, IN(message)).value() == expected);
  CHECK(OUTPUT_OF(size - 1, psa_hash_compute, algorithm, IN(message)).status ==
        PSA_ERROR_BUFFER_TOO_SMALL);
  CHECK_PSA(psa_hash_compare(algorithm, IN(message), IN(expected)));
  CHECK(psa_hash_compare(algorithm, IN(message), expected.data(), size - 1) ==
        PSA_ERROR_INVALID_SIGNATURE);

  psa_hash_operation_t first = PSA_HASH_OPERATION_INIT, clone = psa_hash_operation_init();
  REQUIRE_PSA(psa_hash_setup(&first, algorithm));
  const Bytes head = Bytes{message}.first(message.size() / 2),
              tail = Bytes{message}.subspan(head.size());
  Seeded{1}.split(head, [&](Bytes piece) { CHECK_PSA(psa_hash_update(&first, IN(piece))); });
  REQUIRE_PSA(psa_hash_clone(&first, &clone));
  CHECK_PSA(psa_hash_update(&first, IN(tail)));
  CHECK(OUTPUT_OF(size, psa_hash_finish, &first).value() == expected);
  CHECK_PSA(psa_hash_update(&clone, IN(tail)));
  CHECK_PSA(psa_hash_verify(&clone, IN(expected)));

  REQUIRE_PSA(psa_hash_setup(&first, algorithm));
  CHECK_PSA(psa_hash_update(&first, IN(message)));
  expected.back() ^= 1;
  CHECK(psa_hash_verify(&first, IN(expected)) == PSA_ERROR_INVALID_SIGNATURE);
}

void check_mac(psa_key_type_t type, psa_algorithm_t whole, const Buffer& secret,
               const Buffer& message, Buffer expected) {
  const TestKey key{type, PSA_ALG_AT_LEAST_THIS_LENGTH_MAC(whole, 4), secret};
  for (const psa_algorithm_t algorithm : {whole, PSA_ALG_TRUNCATED_MAC(whole, 4)}) {
    const std::size_t size = PSA_MAC_LENGTH(type, 0, algorithm);
    REQUIRE(size == (algorithm == whole ? expected.size() : 4));
    expected.resize(size);
    CHECK(OUTPUT_OF(size, psa_mac_compute, key, algorithm, IN(message)).value() == expected);
    CHECK(OUTPUT_OF(size - 1, psa_mac_compute, key, algorithm, IN(message)).status ==
          PSA_ERROR_BUFFER_TOO_SMALL);
    CHECK_PSA(psa_mac_verify(key, algorithm, IN(message), IN(expected)));
    CHECK(psa_mac_verify(key, algorithm, IN(message), expected.data(), size - 1) ==
          PSA_ERROR_INVALID_SIGNATURE);

    psa_mac_operation_t operation = PSA_MAC_OPERATION_INIT;
    REQUIRE_PSA(psa_mac_sign_setup(&operation, key, algorithm));
    Seeded{2}.split(Bytes{message},
                    [&](Bytes piece) { CHECK_PSA(psa_mac_update(&operation, IN(piece))); });
    CHECK(OUTPUT_OF(size, psa_mac_sign_finish, &operation).value() == expected);
    for (const std::size_t length : {message.size(), message.size() - 1}) {
      REQUIRE_PSA(psa_mac_verify_setup(&operation, key, algorithm));
      CHECK_PSA(psa_mac_update(&operation, message.data(), length));
      CHECK(psa_mac_verify_finish(&operation, IN(expected)) ==
            (length == message.size() ? PSA_SUCCESS : PSA_ERROR_INVALID_SIGNATURE));
    }
  }
}

TEST_CASE("every hash and its HMAC agree with OpenSSL") {
  Seeded seeded{3};
  for (const auto& row : named_hashes) {
    const psa_algorithm_t algorithm = row.first;
    const char* const name = row.second;
    CAPTURE(name);
    CHECK(static_cast<int>(PSA_HASH_BLOCK_LENGTH(algorithm)) ==
          EVP_MD_get_block_size(EVP_get_digestbyname(name)));
    const Buffer message = seeded.bytes(300), secret = seeded.bytes(1 + seeded.below(200));
    check_hash(algorithm, message, reference::hash(name, message));
    check_hash(algorithm, {}, reference::hash(name, {}));
    check_mac(PSA_KEY_TYPE_HMAC, PSA_ALG_HMAC(algorithm), secret, message,
              reference::hmac(name, secret, message));
  }
}

TEST_CASE("SHAKE256 with 512 bits gives NIST's example for the empty message") {
  check_hash(PSA_ALG_SHAKE256_512, {},
             from_hex("46b9dd2b0ba88d13233b3feb743eeb243fcd52ea62b81b82b50c27646ed5762f"
                      "d75dc4ddd8c0f200cb05019d67b592f6fc821c49479ab48640292eacb3b7c4be"));
}

TEST_CASE("CMAC agrees with OpenSSL on each cipher") {
  const std::tuple<psa_key_type_t, std::size_t, const char*> rows[] = {
      {PSA_KEY_TYPE_AES, 16, "AES-128-CBC"},
      {PSA_KEY_TYPE_AES, 32, "AES-256-CBC"},
      {PSA_KEY_TYPE_SM4, 16, "SM4-CBC"},
      {PSA_KEY_TYPE_DES, 24, "DES-EDE3-CBC"}};
  Seeded seeded{4};
  for (const auto& [type, size, name] : rows) {
    const Buffer secret = seeded.bytes(size), message = seeded.bytes(70);
    Buffer expected(16);
    std::size_t length = 0;
    REQUIRE(EVP_Q_mac(nullptr, "CMAC", nullptr, name, nullptr, IN(secret), IN(message),
                      IN(expected), &length) != nullptr);
    expected.resize(length);
    check_mac(type, PSA_ALG_CMAC, secret, message, expected);
  }
}

TEST_CASE("a hash or a MAC in the wrong state is refused, and one that ends is wiped") {
  psa_hash_operation_t hashing = PSA_HASH_OPERATION_INIT, other = PSA_HASH_OPERATION_INIT;
  CHECK(psa_hash_update(&hashing, nullptr, 0) == PSA_ERROR_BAD_STATE);
  CHECK(psa_hash_clone(&hashing, &other) == PSA_ERROR_BAD_STATE);
  CHECK(psa_hash_setup(&hashing, PSA_ALG_RIPEMD160) == PSA_ERROR_NOT_SUPPORTED);
  CHECK(psa_hash_setup(&hashing, PSA_ALG_ANY_HASH) == PSA_ERROR_NOT_SUPPORTED);
  CHECK(psa_hash_setup(&hashing, PSA_ALG_HMAC(PSA_ALG_SHA_256)) == PSA_ERROR_INVALID_ARGUMENT);
  REQUIRE_PSA(psa_hash_setup(&hashing, PSA_ALG_SHA_256));
  CHECK(psa_hash_setup(&hashing, PSA_ALG_SHA_256) == PSA_ERROR_BAD_STATE);
  CHECK(OUTPUT_OF(300, psa_hash_suspend, &hashing).status == PSA_ERROR_NOT_SUPPORTED);
  CHECK(OUTPUT_OF(32, psa_hash_finish, &hashing).status == PSA_ERROR_BAD_STATE);

  const TestKey key{PSA_KEY_TYPE_HMAC, PSA_ALG_HMAC(PSA_ALG_SHA_256), Buffer(32, 1)};
  psa_mac_operation_t operation = PSA_MAC_OPERATION_INIT;
  const auto is_wiped = [&] {
    return std::ranges::count(operation.room, 0) == sizeof operation.room;
  };
  REQUIRE_PSA(psa_mac_verify_setup(&operation, key, PSA_ALG_HMAC(PSA_ALG_SHA_256)));
  CHECK_FALSE(is_wiped());
  CHECK(OUTPUT_OF(32, psa_mac_sign_finish, &operation).status == PSA_ERROR_BAD_STATE);
  CHECK(is_wiped());
  CHECK(psa_mac_update(&operation, nullptr, 0) == PSA_ERROR_BAD_STATE);
}

TEST_CASE("PAKE is not supported") {
  psa_pake_operation_t operation = PSA_PAKE_OPERATION_INIT;
  psa_pake_cipher_suite_t suite = psa_pake_cipher_suite_init();
  psa_pake_cs_set_algorithm(&suite, PSA_ALG_JPAKE(PSA_ALG_SHA_256));
  CHECK(psa_pake_setup(&operation, 1, &suite) == PSA_ERROR_NOT_SUPPORTED);
  CHECK(OUTPUT_OF(65, psa_pake_output, &operation, PSA_PAKE_STEP_KEY_SHARE).status ==
        PSA_ERROR_NOT_SUPPORTED);
  CHECK_PSA(psa_pake_abort(&operation));
}

}  // namespace
}  // namespace ferrule::test::psa
