/* PSA keys that sign for TLS, in the clear and in the attached device. */
#include <openssl/core_names.h>

#include "openssl.h"
#include "pair.h"
#include "psa/ferrule.h"

typedef ferrule_status_t (*from_signer_t)(ferrule_key_t*, const ferrule_signer_t*);

static psa_key_attributes_t for_signing(psa_key_type_t type, psa_algorithm_t algorithm) {
  psa_key_attributes_t attributes = PSA_KEY_ATTRIBUTES_INIT;
  psa_set_key_type(&attributes, type);
  psa_set_key_algorithm(&attributes, algorithm);
  psa_set_key_usage_flags(&attributes, PSA_KEY_USAGE_SIGN_HASH);
  return attributes;
}

static psa_key_id_t import(const char* name, psa_key_type_t type, psa_algorithm_t algorithm) {
  uint8_t secret[PSA_EXPORT_KEY_PAIR_MAX_SIZE], *end = secret;
  size_t size = sizeof secret;
  EVP_PKEY* const theirs = openssl_key(name);
  BIGNUM* scalar = NULL;
  if (PSA_KEY_TYPE_IS_RSA(type)) {
    size = (size_t)i2d_PrivateKey(theirs, &end);
  } else if (algorithm == PSA_ALG_PURE_EDDSA) {
    CHECK(EVP_PKEY_get_raw_private_key(theirs, secret, &size) == 1);
  } else {
    CHECK(EVP_PKEY_get_bn_param(theirs, OSSL_PKEY_PARAM_PRIV_KEY, &scalar) == 1);
    size = (size_t)BN_bn2binpad(scalar, secret, (EVP_PKEY_get_bits(theirs) + 7) / 8);
  }
  BN_free(scalar);
  EVP_PKEY_free(theirs);
  const psa_key_attributes_t attributes = for_signing(type, algorithm);
  psa_key_id_t id = PSA_KEY_ID_NULL;
  CHECK(psa_import_key(&attributes, secret, size, &id) == PSA_SUCCESS);
  return id;
}

/* With each version. It destroys the key. */
static void serve(const char* name, psa_key_id_t id, from_signer_t from_signer,
                  ferrule_status_t wanted) {
  static ferrule_key_t key;
  const ferrule_signer_t signer = ferrule_psa_signer(id);
  for (int is_new = 0; is_new < 2; ++is_new) {
    configure_anonymous(is_new ? &ferrule_tls13_client : &ferrule_tls12_client);
    OK(from_signer(&key, &signer));
    OK(ferrule_tls_config_add_identity(&server_config, file_of(name, "der"), &key));
    connect_pair();
    CHECK_TEXT(ferrule_status_name(ferrule_tls_status(server)), ferrule_status_name(wanted));
    if (wanted == FERRULE_OK) check_conversation();
  }
  psa_destroy_key(id);
}

#define NIST_PAIR PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_SECP_R1)
#define EDWARDS_PAIR PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_TWISTED_EDWARDS)

TEST(each_type_of_psa_key_signs_if_its_policy_allows) {
  serve("p256", import("p256", NIST_PAIR, PSA_ALG_ECDSA(PSA_ALG_ANY_HASH)),
        ferrule_key_from_signer_p256, FERRULE_OK);
  serve("p521", import("p521", NIST_PAIR, PSA_ALG_DETERMINISTIC_ECDSA(PSA_ALG_ANY_HASH)),
        ferrule_key_from_signer_p521, FERRULE_OK);
  serve("ed25519", import("ed25519", EDWARDS_PAIR, PSA_ALG_PURE_EDDSA),
        ferrule_key_from_signer_ed25519, FERRULE_OK);
  serve("rsa", import("rsa", PSA_KEY_TYPE_RSA_KEY_PAIR, PSA_ALG_RSA_PSS(PSA_ALG_ANY_HASH)),
        ferrule_key_from_signer_rsa, FERRULE_OK);
  serve("p256", import("p256", NIST_PAIR, PSA_ALG_ECDH), ferrule_key_from_signer_p256,
        ferrule_status_psa_key_unusable);
  serve("p256", 99, ferrule_key_from_signer_p256, ferrule_status_psa_key_unusable);
}

static ferrule_status_t sign_in_slot_7(void* context, ferrule_curve_job_t* job) {
  CHECK(job->key.held.slot == 7 && job->key.secret.size == 0);
  openssl_sign(context, FERRULE_SIGN_ECDSA, ferrule_bytes(job->digest, job->size), job->output);
  return FERRULE_OK;
}

TEST(a_psa_key_in_a_device_signs) {
  const ferrule_device_t chip = {.context = openssl_key("p256"), .ecdsa_sign = sign_in_slot_7};
  OK(ferrule_device_attach(&chip));
  CHECK(ferrule_psa_set_location(1, FERRULE_ATTACHED_DEVICE, 0) == PSA_SUCCESS);
  psa_key_attributes_t attributes = for_signing(NIST_PAIR, PSA_ALG_ECDSA_ANY);
  psa_set_key_bits(&attributes, 256);
  psa_set_key_lifetime(&attributes, PSA_KEY_LIFETIME_FROM_PERSISTENCE_AND_LOCATION(0, 1));
  psa_key_id_t id = PSA_KEY_ID_NULL;
  CHECK(ferrule_psa_adopt_slot_key(&attributes, 7, &id) == PSA_SUCCESS);
  ferrule_counters_reset();
  serve("p256", id, ferrule_key_from_signer_p256, FERRULE_OK);
  CHECK(ferrule_counters_read(FERRULE_ATTACHED_DEVICE, ferrule_job_ecdsa).done == 2);
  OK(ferrule_device_attach(NULL));
  EVP_PKEY_free(chip.context);
}
