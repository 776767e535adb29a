/* Where PSA Crypto meets this API. */
#include "openssl.h"
#include "pair.h"
#include "psa/crypto.h"

/* The sample in docs/api/c-keys.md, which CMake takes from that page. */
#include "psa_signer.inc"

static psa_key_id_t import_p256(psa_key_usage_t usage) {
  uint8_t secret[32];
  BIGNUM* number = NULL;
  EVP_PKEY* const original = openssl_key("p256");
  CHECK(EVP_PKEY_get_bn_param(original, "priv", &number) == 1);
  BN_bn2binpad(number, secret, sizeof secret);
  BN_free(number);
  EVP_PKEY_free(original);

  psa_key_id_t id = 0;
  psa_key_attributes_t attributes = psa_key_attributes_init();
  psa_set_key_type(&attributes, PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_SECP_R1));
  psa_set_key_usage_flags(&attributes, usage);
  psa_set_key_algorithm(&attributes, PSA_ALG_ECDSA(PSA_ALG_ANY_HASH));
  CHECK(psa_crypto_init() == PSA_SUCCESS);
  CHECK(psa_import_key(&attributes, secret, sizeof secret, &id) == PSA_SUCCESS);
  return id;
}

TEST(a_psa_key_authenticates_a_connection_if_its_policy_allows) {
  static ferrule_key_t key;
  static psa_key_id_t id;
  OK(use_psa_key(&key, &id));
  for (int is_new = 0; is_new < 2; ++is_new) {
    configure_anonymous(is_new ? &ferrule_tls13_client : &ferrule_tls12_client);
    OK(ferrule_tls_config_add_identity(&server_config, file_of("p256", "der"), &key));
    id = import_p256(PSA_KEY_USAGE_SIGN_HASH);
    connect_pair();
    check_conversation();
    id = import_p256(PSA_KEY_USAGE_VERIFY_HASH);
    connect_pair();
    GIVES(psa_key_unusable, ferrule_tls_status(server));
  }
}

static ferrule_status_t aes_ecb_decrypt(void* context, const ferrule_cipher_job_t* job) {
  int size = 0;
  ++*(unsigned*)context;
  EVP_CIPHER_CTX* const cipher = EVP_CIPHER_CTX_new();
  CHECK(EVP_DecryptInit(cipher, EVP_aes_128_ecb(), job->key.secret.data, NULL) == 1);
  EVP_CIPHER_CTX_set_padding(cipher, 0);
  CHECK(EVP_DecryptUpdate(cipher, job->output, &size, job->input.data, (int)job->input.size) == 1);
  EVP_CIPHER_CTX_free(cipher);
  return FERRULE_OK;
}

TEST(an_attached_device_is_offered_psas_jobs_too) {
  /* FIPS 197, appendix C.1. */
  static const char secret[] = "\x00\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0a\x0b\x0c\x0d\x0e\x0f";
  static const char plain[] = "\x00\x11\x22\x33\x44\x55\x66\x77\x88\x99\xaa\xbb\xcc\xdd\xee\xff";
  static const char sealed[] = "\x69\xc4\xe0\xd8\x6a\x7b\x04\x30\xd8\xcd\xb7\x80\x70\xb4\xc5\x5a";
  static unsigned calls;
  static const ferrule_device_t device = {
      .context = &calls, .takes_clear_keys = true, .aes_ecb_decrypt = aes_ecb_decrypt};
  OK(ferrule_device_attach(&device));

  psa_key_id_t id = 0;
  psa_key_attributes_t attributes = psa_key_attributes_init();
  psa_set_key_type(&attributes, PSA_KEY_TYPE_AES);
  psa_set_key_usage_flags(&attributes, PSA_KEY_USAGE_DECRYPT);
  psa_set_key_algorithm(&attributes, PSA_ALG_ECB_NO_PADDING);
  uint8_t output[16];
  size_t size = 0;
  CHECK(psa_crypto_init() == PSA_SUCCESS);
  CHECK(psa_import_key(&attributes, (const uint8_t*)secret, 16, &id) == PSA_SUCCESS);
  CHECK(psa_cipher_decrypt(id, PSA_ALG_ECB_NO_PADDING, (const uint8_t*)sealed, 16, output, 16,
                           &size) == PSA_SUCCESS);
  CHECK(calls == 1 && same(ferrule_bytes(output, size), ferrule_bytes(plain, 16)));
  OK(ferrule_device_attach(NULL));
}
