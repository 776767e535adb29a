#include <atomic>
#include <list>
#include <set>
#include <thread>

#include "psa/key_material.hpp"
#include "psa/keys.hpp"

namespace ferrule::test::psa {
namespace {

TEST_CASE("a policy permits its algorithm, or those that its wildcard covers") {
  constexpr psa_algorithm_t hmac = PSA_ALG_HMAC(PSA_ALG_SHA_256),
                            ccm8 = PSA_ALG_AEAD_WITH_SHORTENED_TAG(PSA_ALG_CCM, 8);
  const Buffer data(32, 1);
  const auto using_key = [&](psa_algorithm_t policy, psa_algorithm_t algorithm,
                             psa_key_usage_t usage = any_use) {
    const psa_key_type_t type = PSA_ALG_IS_MAC(algorithm)    ? PSA_KEY_TYPE_HMAC
                                : PSA_ALG_IS_SIGN(algorithm) ? p256_pair
                                                             : PSA_KEY_TYPE_AES;
    const TestKey key{type, policy, data, usage};
    if (PSA_ALG_IS_MAC(algorithm))
      return OUTPUT_OF(64, psa_mac_compute, key, algorithm, IN(data)).status;
    if (PSA_ALG_IS_SIGN(algorithm))
      return OUTPUT_OF(64, psa_sign_hash, key, algorithm, IN(data)).status;
    if (PSA_ALG_IS_CIPHER(algorithm))
      return OUTPUT_OF(64, psa_cipher_encrypt, key, algorithm, IN(data)).status;
    return OUTPUT_OF(64, psa_aead_encrypt, key, algorithm, data.data(), 12, nullptr, 0, IN(data))
        .status;
  };
  const std::tuple<psa_algorithm_t, psa_algorithm_t, bool> rows[] = {
      {PSA_ALG_NONE, PSA_ALG_CTR, false},
      {PSA_ALG_CBC_PKCS7, PSA_ALG_CBC_NO_PADDING, false},
      {hmac, PSA_ALG_HMAC(PSA_ALG_SHA_384), false},
      {hmac, PSA_ALG_TRUNCATED_MAC(hmac, 16), false},
      {hmac, PSA_ALG_TRUNCATED_MAC(hmac, 32), true},
      {PSA_ALG_TRUNCATED_MAC(hmac, 16), hmac, false},
      {PSA_ALG_AT_LEAST_THIS_LENGTH_MAC(hmac, 16), hmac, true},
      {PSA_ALG_AT_LEAST_THIS_LENGTH_MAC(hmac, 16), PSA_ALG_TRUNCATED_MAC(hmac, 16), true},
      {PSA_ALG_AT_LEAST_THIS_LENGTH_MAC(hmac, 16), PSA_ALG_TRUNCATED_MAC(hmac, 15), false},
      {PSA_ALG_CCM, ccm8, false},
      {PSA_ALG_AEAD_WITH_AT_LEAST_THIS_LENGTH_TAG(PSA_ALG_CCM, 8), ccm8, true},
      {PSA_ALG_AEAD_WITH_AT_LEAST_THIS_LENGTH_TAG(PSA_ALG_CCM, 10), ccm8, false},
      {PSA_ALG_AEAD_WITH_AT_LEAST_THIS_LENGTH_TAG(PSA_ALG_CCM, 8), PSA_ALG_GCM, false},
      {PSA_ALG_CCM_STAR_ANY_TAG, ccm8, true},
      {PSA_ALG_CCM_STAR_ANY_TAG, PSA_ALG_AEAD_WITH_SHORTENED_TAG(PSA_ALG_CCM, 6), false},
      {PSA_ALG_ECDSA(PSA_ALG_ANY_HASH), PSA_ALG_ECDSA(PSA_ALG_SHA3_256), true},
      {PSA_ALG_ECDSA(PSA_ALG_ANY_HASH), PSA_ALG_ECDSA_ANY, false},
      {PSA_ALG_ECDSA(PSA_ALG_ANY_HASH), PSA_ALG_DETERMINISTIC_ECDSA(PSA_ALG_SHA_256), false},
      {PSA_ALG_ECDSA(PSA_ALG_SHA_256), PSA_ALG_ECDSA(PSA_ALG_SHA3_256), false}};
  for (const auto& row : rows) {
    INFO("row ", &row - rows);
    const auto [policy, algorithm, is_permitted] = row;
    CHECK(using_key(policy, algorithm) == (is_permitted ? PSA_SUCCESS : PSA_ERROR_NOT_PERMITTED));
    constexpr psa_key_usage_t others = PSA_KEY_USAGE_DECRYPT | PSA_KEY_USAGE_VERIFY_HASH |
                                       PSA_KEY_USAGE_DERIVE | PSA_KEY_USAGE_EXPORT;
    CHECK(using_key(algorithm, algorithm, others) == PSA_ERROR_NOT_PERMITTED);
  }
  constexpr psa_algorithm_t wildcard = PSA_ALG_AT_LEAST_THIS_LENGTH_MAC(hmac, 16);
  CHECK(using_key(wildcard, wildcard) == PSA_ERROR_INVALID_ARGUMENT);
  CHECK_PSA(using_key(hmac, hmac, PSA_KEY_USAGE_SIGN_HASH));
  CHECK(using_key(PSA_ALG_ECDSA_ANY, PSA_ALG_ECDSA_ANY, PSA_KEY_USAGE_SIGN_MESSAGE) ==
        PSA_ERROR_NOT_PERMITTED);
}

TEST_CASE("a copy may do only what both policies allow, and only a public half leaves freely") {
  const TestKey source{p256_pair, PSA_ALG_ECDSA(PSA_ALG_ANY_HASH), Buffer(32, 1),
                       PSA_KEY_USAGE_COPY | PSA_KEY_USAGE_SIGN_HASH};
  psa_key_attributes_t wanted = attributes_of(PSA_KEY_TYPE_NONE, PSA_ALG_ECDSA(PSA_ALG_SHA_256),
                                              PSA_KEY_USAGE_EXPORT | PSA_KEY_USAGE_SIGN_HASH);
  TestKey copy, second;
  REQUIRE_PSA(psa_copy_key(source, &wanted, &copy.id));
  psa_key_attributes_t found = PSA_KEY_ATTRIBUTES_INIT;
  REQUIRE_PSA(psa_get_key_attributes(copy, &found));
  CHECK(psa_get_key_usage_flags(&found) == (PSA_KEY_USAGE_SIGN_HASH | PSA_KEY_USAGE_SIGN_MESSAGE));
  CHECK(psa_get_key_algorithm(&found) == PSA_ALG_ECDSA(PSA_ALG_SHA_256));
  CHECK(psa_get_key_bits(&found) == 256);
  CHECK(psa_get_key_id(&found) == copy.id);
  CHECK(public_key_of(copy) == public_key_of(source));
  CHECK(exported(copy).status == PSA_ERROR_NOT_PERMITTED);
  CHECK(psa_copy_key(copy, &wanted, &second.id) == PSA_ERROR_NOT_PERMITTED);
  psa_set_key_algorithm(&wanted, PSA_ALG_ECDH);
  CHECK(psa_copy_key(source, &wanted, &second.id) == PSA_ERROR_INVALID_ARGUMENT);
}

TEST_CASE("a key that is not valid, or not supported, is refused and takes no slot") {
  const std::tuple<psa_key_type_t, std::size_t, Buffer, psa_status_t> rows[] = {
      {PSA_KEY_TYPE_AES, 0, Buffer(17), PSA_ERROR_INVALID_ARGUMENT},
      {PSA_KEY_TYPE_AES, 256, Buffer(16), PSA_ERROR_INVALID_ARGUMENT},
      {PSA_KEY_TYPE_HMAC, 0, {}, PSA_ERROR_INVALID_ARGUMENT},
      {PSA_KEY_TYPE_DES, 0, Buffer(16, 2), PSA_ERROR_INVALID_ARGUMENT},
      {p256_pair, 0, Buffer(32), PSA_ERROR_INVALID_ARGUMENT},
      {p256_pair, 0, Buffer(32, 0xff), PSA_ERROR_INVALID_ARGUMENT},
      {p256_pair, 384, Buffer(32, 1), PSA_ERROR_INVALID_ARGUMENT},
      {PSA_KEY_TYPE_DH_PUBLIC_KEY(PSA_DH_FAMILY_RFC7919), 0, Buffer(256, 0xff),
       PSA_ERROR_INVALID_ARGUMENT},
      {p256_pair, 0, Buffer(24, 1), PSA_ERROR_NOT_SUPPORTED},
      {PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_SECP_K1), 0, Buffer(32, 1),
       PSA_ERROR_NOT_SUPPORTED},
      {PSA_KEY_TYPE_ARIA, 0, Buffer(16), PSA_ERROR_NOT_SUPPORTED},
      {PSA_KEY_TYPE_RAW_DATA, 0, Buffer(ferrule::psa::key_capacity + 1), PSA_ERROR_NOT_SUPPORTED},
      {PSA_KEY_TYPE_RAW_DATA, 0, Buffer(ferrule::psa::key_capacity), PSA_SUCCESS}};
  for (int round = 0; round <= FERRULE_PSA_KEY_SLOTS; ++round) {
    for (const auto& [type, bits, data, status] : rows)
      CHECK(importing(attributes_of(type, PSA_ALG_NONE, any_use, bits), data) == status);
  }
  psa_key_attributes_t attributes = attributes_of(PSA_KEY_TYPE_AES, PSA_ALG_GCM);
  psa_set_key_id(&attributes, 1);
  CHECK(importing(attributes, Buffer(16)) == PSA_ERROR_NOT_SUPPORTED);  // There is no storage.
  psa_set_key_id(&attributes, PSA_KEY_ID_VENDOR_MIN);
  CHECK(importing(attributes, Buffer(16)) == PSA_ERROR_INVALID_ARGUMENT);
  psa_set_key_lifetime(&attributes, PSA_KEY_LIFETIME_FROM_PERSISTENCE_AND_LOCATION(0, 5));
  CHECK(importing(attributes, Buffer(16)) == PSA_ERROR_NOT_SUPPORTED);
}

TEST_CASE("drawing a key passes over weak DES keys and numbers that are out of range") {
  const auto drawn = [](psa_key_type_t type, std::size_t bits, const std::string& digits) {
    Buffer stream = from_hex(digits);
    const auto read = [](void* context, MutableBytes output) {
      auto& left = *static_cast<Buffer*>(context);
      REQUIRE(output.size() <= left.size());
      std::copy_n(left.begin(), output.size(), output.begin());
      left = buffer_of(Bytes{left}.subspan(output.size()));
      return PSA_SUCCESS;
    };
    ferrule::psa::Key key{.attributes = attributes_of(type, PSA_ALG_NONE, 0, bits)};
    REQUIRE_PSA(ferrule::psa::draw_material(key, {read, &stream}));
    return to_hex(key.material());
  };
  // SP 800-67, 3.3.2.
  CHECK(
      drawn(PSA_KEY_TYPE_DES, 64,
            "0101010101010101 fefefefefefefefe e0e0e0e0f1f1f1f1 1f1f1f1f0e0e0e0e 011f011f010e010e "
            "1f011f010e010e01 01e001e001f101f1 e001e001f101f101 01fe01fe01fe01fe fe01fe01fe01fe01 "
            "1fe01fe00ef10ef1 e01fe01ff10ef10e 1ffe1ffe0efe0efe fe1ffe1ffe0efe0e e0fee0fef1fef1fe "
            "fee0fee0fef1fef1 0000000000000000 0123456789abcdef") == "0123456789abcdef");
  const std::string order =
      "ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc6325";  // And then 51.
  CHECK(drawn(p256_pair, 256, std::string(64, 'f') + order + "50" + order + "4f") == order + "50");
}

TEST_CASE("a full pool refuses a key, and a stale identifier finds none") {
  const psa_key_attributes_t attributes =
      attributes_of(PSA_KEY_TYPE_AES, PSA_ALG_GCM, any_use, 128);
  std::list<TestKey> keys;
  std::set<Buffer> secrets;
  for (int i = 0; i < FERRULE_PSA_KEY_SLOTS; ++i)
    secrets.insert(exported(keys.emplace_back(attributes)).value());
  CHECK(secrets.size() == FERRULE_PSA_KEY_SLOTS);
  psa_key_id_t id = 1;
  CHECK(psa_generate_key(&attributes, &id) == PSA_ERROR_INSUFFICIENT_MEMORY);
  CHECK(id == PSA_KEY_ID_NULL);
  const psa_key_id_t stale = keys.back();
  keys.pop_back();
  keys.emplace_back(attributes);
  CHECK(exported(stale).status == PSA_ERROR_INVALID_HANDLE);
  CHECK(psa_destroy_key(stale) == PSA_ERROR_INVALID_HANDLE);
  CHECK_PSA(psa_destroy_key(PSA_KEY_ID_NULL));
}

TEST_CASE("a key that is destroyed in use stays whole until that ends, and is then wiped") {
  const Buffer secret(32, 9);
  const TestKey key{PSA_KEY_TYPE_HMAC, PSA_ALG_NONE, secret};
  Bytes slot;
  {
    ferrule::psa::KeyInUse in_use;
    REQUIRE_PSA(in_use.open(key));
    slot = in_use->material();
    CHECK_PSA(psa_destroy_key(key));
    CHECK(exported(key).status == PSA_ERROR_INVALID_HANDLE);
    const TestKey next{PSA_KEY_TYPE_HMAC, PSA_ALG_NONE, Buffer(32, 8)};
    CHECK(buffer_of(slot) == secret);
  }
  CHECK(buffer_of(slot) == Buffer(32));
}

TEST_CASE("the application's entropy is tested and used, and its failure makes no key") {
  struct Source {
    Seeded seeded{11};
    ferrule_status_t answer = FERRULE_OK;
    bool is_stuck = false, gives_count = true;
  } source;
  const auto read = [](void* context, std::uint8_t* output, std::size_t size,
                       std::size_t* written) {
    auto& own = *static_cast<Source*>(context);
    own.is_stuck ? static_cast<void>(std::fill_n(output, size, 1))
                 : own.seeded.fill({output, size});
    if (own.gives_count) *written = size;
    return own.answer;
  };
  ferrule_entropy_t entropy{read, &source, 8};
  const auto first_draw = [&](std::uint64_t seed) {
    source.seeded = Seeded{seed};
    REQUIRE_PSA(ferrule_psa_set_entropy(&entropy));
    Buffer output(16);
    REQUIRE_PSA(psa_generate_random(IN(output)));
    return output;
  };
  CHECK(first_draw(1) == first_draw(1));
  CHECK(first_draw(1) != first_draw(2));
  const psa_key_attributes_t attributes = attributes_of(p256_pair, PSA_ALG_ECDH, any_use, 256);
  psa_key_id_t id = 0;
  for (const Source& broken : {Source{.is_stuck = true}, Source{.answer = -1},
                               Source{.answer = 0x10000}, Source{.gives_count = false}}) {
    first_draw(1);
    source = broken;
    CHECK(psa_generate_key(&attributes, &id) == PSA_ERROR_INSUFFICIENT_ENTROPY);
    source = {};
  }
  entropy.bits_per_byte = 9;
  CHECK(ferrule_psa_set_entropy(&entropy) == PSA_ERROR_INVALID_ARGUMENT);
  CHECK_PSA(ferrule_psa_set_entropy(nullptr));
}

TEST_CASE("threads share the pool, the storage and the generator") {
  Medium medium;
  constexpr psa_algorithm_t algorithm = PSA_ALG_HMAC(PSA_ALG_SHA_256);
  const Buffer secret(32, 3), expected = reference::hmac("SHA256", secret, secret);
  std::atomic<psa_key_id_t> latest{0};
  std::atomic<int> wrong{0}, made{0}, destroyed{0}, used{0};
  const auto work = [&](std::uint64_t seed) {
    Seeded seeded{seed};
    for (int round = 0; round < 400; ++round) {
      // Other threads make, use, purge and destroy the same keys meanwhile.
      psa_key_attributes_t attributes = attributes_of(PSA_KEY_TYPE_HMAC, algorithm);
      if (round % 2 == 0)
        psa_set_key_id(&attributes, static_cast<psa_key_id_t>(1 + seeded.below(2)));
      psa_key_id_t id = 0;
      const psa_status_t creation = psa_import_key(&attributes, IN(secret), &id);
      if (creation != PSA_ERROR_ALREADY_EXISTS) ++(creation == PSA_SUCCESS ? made : wrong);
      const psa_key_id_t earlier = latest.exchange(id);
      psa_purge_key(id);
      std::this_thread::yield();
      for (const psa_key_id_t key : {id, earlier}) {
        const psa_status_t use = psa_mac_verify(key, algorithm, IN(secret), IN(expected));
        if (use != PSA_ERROR_INVALID_HANDLE) ++(use == PSA_SUCCESS ? used : wrong);
      }
      if (earlier != 0) ++(psa_destroy_key(earlier) == PSA_SUCCESS ? destroyed : wrong);
      std::uint8_t noise[8];
      if (round % 8 == 0 && psa_generate_random(noise, sizeof noise) != PSA_SUCCESS) ++wrong;
    }
  };
  {
    const std::jthread threads[] = {std::jthread{work, 1}, std::jthread{work, 2},
                                    std::jthread{work, 3}, std::jthread{work, 4}};
  }
  CHECK_PSA(psa_destroy_key(latest));
  CHECK(wrong == 0);
  CHECK(used >= 400);
  CHECK(made == destroyed + 1);
  CHECK(medium.records.empty());
  std::list<TestKey> keys;  // No slot was lost.
  for (int i = 0; i < FERRULE_PSA_KEY_SLOTS; ++i)
    keys.emplace_back(PSA_KEY_TYPE_HMAC, algorithm, secret);
}

}  // namespace
}  // namespace ferrule::test::psa
