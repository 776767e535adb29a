#include <openssl/evp.h>
#include <openssl/kdf.h>

#include "psa/keys.hpp"

namespace ferrule::test::psa {
namespace {

constexpr psa_key_derivation_step_t secret_input = PSA_KEY_DERIVATION_INPUT_SECRET,
                                    salt_input = PSA_KEY_DERIVATION_INPUT_SALT,
                                    info_input = PSA_KEY_DERIVATION_INPUT_INFO,
                                    seed_input = PSA_KEY_DERIVATION_INPUT_SEED,
                                    label_input = PSA_KEY_DERIVATION_INPUT_LABEL,
                                    context_input = PSA_KEY_DERIVATION_INPUT_CONTEXT,
                                    password_input = PSA_KEY_DERIVATION_INPUT_PASSWORD;
constexpr psa_algorithm_t hkdf_sha256 = PSA_ALG_HKDF(PSA_ALG_SHA_256);

struct Deriving {
  explicit Deriving(psa_algorithm_t algorithm) {
    REQUIRE_PSA(psa_key_derivation_setup(&operation, algorithm));
  }
  Deriving(const Deriving&) = delete;
  Deriving& operator=(const Deriving&) = delete;
  ~Deriving() { psa_key_derivation_abort(&operation); }

  psa_status_t adding(psa_key_derivation_step_t step, Bytes data) {
    return psa_key_derivation_input_bytes(&operation, step, IN(data));
  }
  Deriving& with(psa_key_derivation_step_t step, Bytes data) {
    REQUIRE_PSA(adding(step, data));
    return *this;
  }
  Deriving& with_key(psa_key_derivation_step_t step, psa_key_id_t key) {
    REQUIRE_PSA(psa_key_derivation_input_key(&operation, step, key));
    return *this;
  }
  Deriving& with_cost(std::uint64_t cost) {
    REQUIRE_PSA(psa_key_derivation_input_integer(&operation, PSA_KEY_DERIVATION_INPUT_COST, cost));
    return *this;
  }
  Deriving& with_capacity(std::size_t capacity) {
    REQUIRE_PSA(psa_key_derivation_set_capacity(&operation, capacity));
    return *this;
  }

  // In pieces of all sizes.
  Buffer read(std::size_t size) {
    Buffer output(size);
    Seeded{size}.split(MutableBytes{output}, [&](MutableBytes piece) {
      REQUIRE_PSA(psa_key_derivation_output_bytes(&operation, IN(piece)));
    });
    return output;
  }
  psa_status_t reading(std::size_t size) {
    return psa_key_derivation_output_bytes(&operation, Buffer(size).data(), size);
  }
  Buffer read_key(psa_key_type_t type, std::size_t bits) {
    const psa_key_attributes_t attributes = attributes_of(type, PSA_ALG_NONE, any_use, bits);
    TestKey key;
    REQUIRE_PSA(psa_key_derivation_output_key(&attributes, &operation, &key.id));
    return exported(key).value();
  }

  psa_key_derivation_operation_t operation = PSA_KEY_DERIVATION_OPERATION_INIT;
};

Buffer openssl_kdf(const char* name, std::string digest,
                   std::vector<std::pair<const char*, Buffer>>&& inputs, std::size_t size) {
  std::string mac = "HMAC";
  std::vector<OSSL_PARAM> parameters{OSSL_PARAM_construct_utf8_string("digest", digest.data(), 0),
                                     OSSL_PARAM_construct_utf8_string("mac", mac.data(), 0)};
  for (auto& [key, value] : inputs)
    parameters.push_back(OSSL_PARAM_construct_octet_string(key, IN(value)));
  parameters.push_back(OSSL_PARAM_construct_end());
  EVP_KDF* const kdf = EVP_KDF_fetch(nullptr, name, nullptr);
  EVP_KDF_CTX* const context = EVP_KDF_CTX_new(kdf);
  Buffer output(size);
  CHECK(EVP_KDF_derive(context, IN(output), parameters.data()) == 1);
  EVP_KDF_CTX_free(context);
  EVP_KDF_free(kdf);
  return output;
}

Buffer openssl_cmac(Bytes key, Bytes message) {
  Buffer tag(16);
  REQUIRE(EVP_Q_mac(nullptr, "CMAC", nullptr, "AES-128-CBC", nullptr, IN(key), IN(message), IN(tag),
                    nullptr) != nullptr);
  return tag;
}

TEST_CASE("every derivation on HMAC agrees with OpenSSL, with short and long secrets") {
  Seeded seeded{10};
  const Buffer label = buffer_of(bytes_of("a label"));
  for (const std::size_t size : {20U, 200U}) {
    const psa_algorithm_t hash = size == 20 ? PSA_ALG_SHA_384 : PSA_ALG_SHA_256;
    const char* const name = size == 20 ? "SHA384" : "SHA256";
    const Buffer secret = seeded.bytes(size), salt = seeded.bytes(size), info = seeded.bytes(64);

    const Buffer expanded = reference::hkdf(name, salt, secret, info, 150),
                 extracted = reference::hmac(name, salt, secret);
    CHECK(Deriving{PSA_ALG_HKDF(hash)}
              .with(info_input, info)
              .with(salt_input, salt)
              .with(secret_input, secret)
              .read(150) == expanded);
    CHECK(Deriving{PSA_ALG_HKDF(hash)}.with(secret_input, secret).with(info_input, {}).read(9) ==
          reference::hkdf(name, {}, secret, {}, 9));
    CHECK(Deriving{PSA_ALG_HKDF_EXTRACT(hash)}
              .with(salt_input, salt)
              .with(secret_input, secret)
              .read(extracted.size()) == extracted);
    CHECK(Deriving{PSA_ALG_HKDF_EXPAND(hash)}
              .with(secret_input, extracted)
              .with(info_input, info)
              .read(150) == expanded);

    const auto prf = [&](const Buffer& key) {
      return openssl_kdf("TLS1-PRF", name, {{"secret", key}, {"seed", joined(label, info)}}, 100);
    };
    CHECK(Deriving{PSA_ALG_TLS12_PRF(hash)}
              .with(seed_input, info)
              .with(secret_input, secret)
              .with(label_input, label)
              .read(100) == prf(secret));
    const Buffer psk = seeded.bytes(16);
    const auto sized = [](const Buffer& field) {
      return joined(Buffer{0, static_cast<std::uint8_t>(field.size())}, field);
    };
    CHECK(Deriving{PSA_ALG_TLS12_PSK_TO_MS(hash)}
              .with(seed_input, info)
              .with(secret_input, psk)
              .with(label_input, label)
              .read(100) == prf(joined(sized(Buffer(16)), sized(psk))));
    CHECK(Deriving{PSA_ALG_TLS12_PSK_TO_MS(hash)}
              .with(seed_input, info)
              .with(PSA_KEY_DERIVATION_INPUT_OTHER_SECRET, secret)
              .with(secret_input, psk)
              .with(label_input, label)
              .read(100) == prf(joined(sized(secret), sized(psk))));

    Buffer stretched(110);
    const Buffer salts = joined(salt, info);
    PKCS5_PBKDF2_HMAC(text_of(secret).data(), static_cast<int>(size), salts.data(),
                      static_cast<int>(salts.size()), 3, EVP_get_digestbyname(name), 110,
                      stretched.data());
    CHECK(Deriving{PSA_ALG_PBKDF2_HMAC(hash)}
              .with_cost(3)
              .with(salt_input, salt)
              .with(salt_input, info)
              .with(password_input, secret)
              .read(110) == stretched);

    CHECK(Deriving{PSA_ALG_SP800_108_COUNTER_HMAC(hash)}
              .with_capacity(100)
              .with(secret_input, secret)
              .with(label_input, label)
              .with(context_input, info)
              .read(100) ==
          openssl_kdf("KBKDF", name, {{"key", secret}, {"salt", label}, {"info", info}}, 100));
  }
}

TEST_CASE("the derivations on CMAC follow their standards") {
  // Thread's example of a commissioning key.
  const Buffer salt =
      joined(joined(bytes_of("Thread"), from_hex("0001020304050607")), bytes_of("Test Network"));
  CHECK(Deriving{PSA_ALG_PBKDF2_AES_CMAC_PRF_128}
            .with_cost(16384)
            .with(salt_input, salt)
            .with(password_input, bytes_of("12SECRETPASSWORD34"))
            .read(16) == from_hex("c3f59368445a1b6106be420a706d4cc9"));

  const Buffer secret(16, 5), fixed = from_hex("6c 00 63 00000100"),
                              first = joined(fixed, openssl_cmac(secret, fixed));
  const TestKey key{PSA_KEY_TYPE_AES, PSA_ALG_SP800_108_COUNTER_CMAC, secret};
  Deriving counter{PSA_ALG_SP800_108_COUNTER_CMAC};
  counter.with_key(secret_input, key)
      .with(label_input, bytes_of("l"))
      .with(context_input, bytes_of("c"))
      .with_capacity(32);
  CHECK(counter.read(16) == openssl_cmac(secret, joined(from_hex("00000001"), first)));
  CHECK(psa_key_derivation_set_capacity(&counter.operation, 8) == PSA_ERROR_BAD_STATE);
  CHECK(counter.read(16) == openssl_cmac(secret, joined(from_hex("00000002"), first)));
  CHECK(Deriving{PSA_ALG_SP800_108_COUNTER_CMAC}.adding(secret_input, secret) ==
        PSA_ERROR_INVALID_ARGUMENT);
}

TEST_CASE("keys are drawn from a derivation as the specification says") {
  const Buffer secret(32, 6), stream = reference::hkdf("SHA256", {}, secret, {}, 200);
  Deriving deriving{hkdf_sha256};
  deriving.with_key(secret_input, TestKey{PSA_KEY_TYPE_DERIVE, hkdf_sha256, secret})
      .with(info_input, {});
  const auto part = [&](std::size_t start, std::size_t size) {
    return buffer_of(Bytes{stream}.subspan(start, size));
  };
  CHECK(deriving.read_key(PSA_KEY_TYPE_AES, 128) == part(0, 16));

  Buffer scalar = part(16, 66);
  REQUIRE(scalar.back() != 0xff);
  scalar.front() &= 1;
  ++scalar.back();
  CHECK(deriving.read_key(p256_pair, 521) == scalar);

  Buffer clamped = part(82, 56);
  clamped.front() &= 0xfc;
  clamped.back() |= 0x80;
  CHECK(deriving.read_key(PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_MONTGOMERY), 448) == clamped);

  Buffer odd = part(138, 24);
  for (std::uint8_t& byte : odd) {
    if (std::popcount(byte) % 2 == 0) byte ^= 1;
  }
  CHECK(deriving.read_key(PSA_KEY_TYPE_DES, 192) == odd);
}

TEST_CASE("an agreement feeds a derivation") {
  constexpr psa_algorithm_t algorithm = PSA_ALG_KEY_AGREEMENT(PSA_ALG_ECDH, hkdf_sha256);
  // RFC 7748, 6.1.
  const TestKey key{PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_MONTGOMERY), algorithm,
                    from_hex("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a")};
  const Buffer peer = from_hex("de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f");
  const Buffer shared =
      from_hex("4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742");
  Deriving deriving{algorithm};
  REQUIRE_PSA(psa_key_derivation_key_agreement(&deriving.operation, secret_input, key, IN(peer)));
  CHECK(deriving.with(info_input, peer).read_key(PSA_KEY_TYPE_HMAC, 256) ==
        reference::hkdf("SHA256", {}, shared, peer, 32));
  // That policy keeps the raw secret in.
  CHECK(OUTPUT_OF(32, psa_raw_key_agreement, PSA_ALG_ECDH, key, IN(peer)).status ==
        PSA_ERROR_NOT_PERMITTED);
}

TEST_CASE("a derivation holds to its order of inputs, its capacity and its keys' policies") {
  const Buffer data(32, 7);
  CHECK(Deriving{hkdf_sha256}.with(secret_input, data).adding(salt_input, data) ==
        PSA_ERROR_BAD_STATE);
  CHECK(Deriving{hkdf_sha256}.with(info_input, data).adding(info_input, data) ==
        PSA_ERROR_BAD_STATE);
  CHECK(Deriving{hkdf_sha256}.with(info_input, data).reading(1) == PSA_ERROR_BAD_STATE);
  CHECK(Deriving{hkdf_sha256}.adding(label_input, data) == PSA_ERROR_INVALID_ARGUMENT);
  CHECK(Deriving{hkdf_sha256}.adding(info_input, Buffer(FERRULE_PSA_DERIVATION_INPUT_BYTES + 1)) ==
        PSA_ERROR_INSUFFICIENT_MEMORY);
  CHECK(Deriving{PSA_ALG_TLS12_PRF(PSA_ALG_SHA_256)}.adding(secret_input, data) ==
        PSA_ERROR_BAD_STATE);
  CHECK(Deriving{PSA_ALG_SP800_108_COUNTER_HMAC(PSA_ALG_SHA_256)}
            .with(secret_input, data)
            .adding(label_input, Buffer(1)) == PSA_ERROR_INVALID_ARGUMENT);

  Deriving direct{hkdf_sha256};
  direct.with(secret_input, data).with(info_input, {});
  CHECK(direct.read(255 * 32 - 1) == reference::hkdf("SHA256", {}, data, {}, 255 * 32 - 1));
  CHECK(psa_key_derivation_set_capacity(&direct.operation, 2) == PSA_ERROR_INVALID_ARGUMENT);
  CHECK(direct.reading(2) == PSA_ERROR_INSUFFICIENT_DATA);
  std::size_t capacity = 1;
  CHECK_PSA(psa_key_derivation_get_capacity(&direct.operation, &capacity));
  CHECK(capacity == 0);
  TestKey made;
  const psa_key_attributes_t attributes =
      attributes_of(PSA_KEY_TYPE_AES, PSA_ALG_GCM, any_use, 128);
  CHECK(psa_key_derivation_output_key(&attributes, &direct.operation, &made.id) ==
        PSA_ERROR_NOT_PERMITTED);

  const TestKey checker{PSA_KEY_TYPE_DERIVE, hkdf_sha256, data, PSA_KEY_USAGE_VERIFY_DERIVATION};
  Buffer expected = reference::hkdf("SHA256", {}, data, {}, 70);
  CHECK(Deriving{hkdf_sha256}.with_key(secret_input, checker).with(info_input, {}).reading(1) ==
        PSA_ERROR_NOT_PERMITTED);
  for (const psa_status_t verdict : {PSA_SUCCESS, PSA_ERROR_INVALID_SIGNATURE}) {
    CHECK(psa_key_derivation_verify_bytes(
              &Deriving{hkdf_sha256}.with_key(secret_input, checker).with(info_input, {}).operation,
              IN(expected)) == verdict);
    const TestKey known{PSA_KEY_TYPE_PASSWORD_HASH, hkdf_sha256, expected,
                        PSA_KEY_USAGE_VERIFY_DERIVATION};
    CHECK(psa_key_derivation_verify_key(
              &Deriving{hkdf_sha256}.with_key(secret_input, checker).with(info_input, {}).operation,
              known) == verdict);
    expected.front() ^= 1;
  }
}

}  // namespace
}  // namespace ferrule::test::psa
