// PSA keys whose location is the Secure Element.
#include "driver/efr32/rig.hpp"
#include "psa/keys.hpp"

namespace ferrule::test::psa {
namespace {

constexpr psa_key_location_t element = PSA_KEY_LOCATION_PRIMARY_SECURE_ELEMENT;

struct ElementRig : Efr32Rig {
  explicit ElementRig(std::uint64_t device_number = 1) : Efr32Rig{high, device_number} {
    REQUIRE_PSA(ferrule_psa_set_location(element, ferrule_engine_efr32_se, 0));
    REQUIRE_PSA(ferrule_psa_set_entropy(nullptr));
  }
};

psa_key_attributes_t in_element(psa_key_type_t type, psa_algorithm_t algorithm,
                                std::size_t bits = 0, psa_key_usage_t usage = any_use) {
  psa_key_attributes_t attributes = attributes_of(type, algorithm, usage, bits);
  psa_set_key_lifetime(&attributes, PSA_KEY_LIFETIME_FROM_PERSISTENCE_AND_LOCATION(0, element));
  return attributes;
}

TEST_CASE("PSA's symmetric keys work in the device, and never leave it") {
  const ElementRig rig;
  const Buffer secret(32, 1), nonce(12, 2), message(48, 3);
  const TestKey aes{in_element(PSA_KEY_TYPE_AES, PSA_ALG_GCM), secret};
  CHECK(OUTPUT_OF(64, psa_aead_encrypt, aes, PSA_ALG_GCM, IN(nonce), nullptr, 0, IN(message))
            .value() == reference::seal("AES-256-GCM", secret, nonce, {}, message));
  CHECK(done_on_se(JobKind::aes_gcm) == 1);
  CHECK(exported(aes).status == PSA_ERROR_NOT_PERMITTED);
  TestKey copy;
  const psa_key_attributes_t local = attributes_of(PSA_KEY_TYPE_AES, PSA_ALG_GCM),
                             held = in_element(PSA_KEY_TYPE_AES, PSA_ALG_GCM);
  CHECK(psa_copy_key(aes, &local, &copy.id) == PSA_ERROR_NOT_PERMITTED);
  CHECK_PSA(psa_copy_key(aes, &held, &copy.id));

  constexpr psa_algorithm_t hmac = PSA_ALG_HMAC(PSA_ALG_SHA_256);
  const TestKey signer{in_element(PSA_KEY_TYPE_HMAC, hmac), secret};
  CHECK(OUTPUT_OF(32, psa_mac_compute, signer, hmac, IN(message)).value() ==
        reference::hmac("SHA256", secret, message));
  psa_mac_operation_t in_pieces = PSA_MAC_OPERATION_INIT;
  CHECK(psa_mac_sign_setup(&in_pieces, signer, hmac) == PSA_ERROR_NOT_SUPPORTED);

  // The operation outlasts its key's slot.
  psa_cipher_operation_t operation = PSA_CIPHER_OPERATION_INIT;
  REQUIRE_PSA(psa_cipher_encrypt_setup(
      &operation, TestKey{in_element(PSA_KEY_TYPE_AES, PSA_ALG_ECB_NO_PADDING), secret},
      PSA_ALG_ECB_NO_PADDING));
  CHECK(OUTPUT_OF(48, psa_cipher_update, &operation, IN(message)).value() ==
        reference::aes("ECB", secret, {}, message));
  CHECK(done_on_se(JobKind::aes_ecb) == 1);
  CHECK(importing(in_element(PSA_KEY_TYPE_SM4, PSA_ALG_GCM), Buffer(16)) ==
        PSA_ERROR_NOT_SUPPORTED);
}

TEST_CASE("PSA's key pairs are made, sign and agree in the device") {
  const ElementRig rig;
  const Buffer message(20, 4);
  const psa_key_type_t edwards = PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_TWISTED_EDWARDS);
  for (const auto& attributes : {in_element(p256_pair, PSA_ALG_ECDSA(PSA_ALG_SHA_256), 256),
                                 in_element(edwards, PSA_ALG_PURE_EDDSA, 255)}) {
    const TestKey pair{attributes};
    const psa_algorithm_t algorithm = psa_get_key_algorithm(&attributes);
    const Buffer signature = OUTPUT_OF(64, psa_sign_message, pair, algorithm, IN(message)).value();
    const TestKey half{PSA_KEY_TYPE_PUBLIC_KEY_OF_KEY_PAIR(psa_get_key_type(&attributes)),
                       algorithm, public_key_of(pair)};
    CHECK_PSA(psa_verify_message(half, algorithm, IN(message), IN(signature)));
  }
  // The device would make a pure signature of the hash.
  const TestKey prehashing{in_element(edwards, PSA_ALG_ED25519PH, 255)};
  CHECK(OUTPUT_OF(64, psa_sign_message, prehashing, PSA_ALG_ED25519PH, IN(message)).status ==
        PSA_ERROR_NOT_SUPPORTED);

  const TestKey held{in_element(p256_pair, PSA_ALG_ECDH, 256)},
      local{p256_pair, PSA_ALG_ECDH, Buffer(32, 5)};
  const Buffer of_held = public_key_of(held), of_local = public_key_of(local);
  CHECK(OUTPUT_OF(32, psa_raw_key_agreement, PSA_ALG_ECDH, held, IN(of_local)).value() ==
        OUTPUT_OF(32, psa_raw_key_agreement, PSA_ALG_ECDH, local, IN(of_held)).value());
  CHECK(done_on_se(JobKind::ecdh) >= 1);

  TestKey identity;
  const psa_key_attributes_t attesting = in_element(p256_pair, PSA_ALG_ECDSA_ANY, 256);
  REQUIRE_PSA(
      ferrule_psa_adopt_built_in_key(&attesting, FERRULE_PSA_ATTESTATION_KEY, &identity.id));
  const Buffer signature =
      OUTPUT_OF(64, psa_sign_hash, identity, PSA_ALG_ECDSA_ANY, IN(message)).value();
  CHECK_PSA(psa_verify_hash(identity, PSA_ALG_ECDSA_ANY, IN(message), IN(signature)));
}

TEST_CASE("a persistent PSA key is stored wrapped, and loads on its own device alone") {
  Medium medium;
  const Buffer secret = Seeded{1}.bytes(16), block(16, 6);
  psa_key_attributes_t attributes =
      in_element(PSA_KEY_TYPE_AES, PSA_ALG_ECB_NO_PADDING, 128, PSA_KEY_USAGE_ENCRYPT);
  const auto encrypting = [&](psa_key_id_t key) {
    REQUIRE_PSA(medium.reset());
    return OUTPUT_OF(16, psa_cipher_encrypt, key, PSA_ALG_ECB_NO_PADDING, IN(block));
  };
  psa_key_id_t id = 0;
  {
    const ElementRig rig;
    psa_set_key_id(&attributes, 8);
    REQUIRE_PSA(psa_import_key(&attributes, IN(secret), &id));
    CHECK(text_of(medium.records[8]).find(text_of(secret)) == std::string_view::npos);

    REQUIRE_OK(import_slot_key(se, DeviceKeyType::aes128, secret, 2).status());
    psa_set_key_id(&attributes, 9);
    REQUIRE_PSA(ferrule_psa_adopt_slot_key(&attributes, 2, &id));
    CHECK(medium.records[9] == golden_record("format1_slot.hex"));
    CHECK(encrypting(9).value() == reference::aes("ECB", secret, {}, block));
  }
  {
    const ElementRig same;
    CHECK(encrypting(8).value() == reference::aes("ECB", secret, {}, block));
  }
  const ElementRig other{2};
  CHECK(encrypting(8).status == PSA_ERROR_DATA_INVALID);
}

}  // namespace
}  // namespace ferrule::test::psa
