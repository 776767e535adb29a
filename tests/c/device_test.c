/* A device that OpenSSL plays, and the routes, switches and counters that reach it. */
#include <openssl/ecdsa.h>

#include "openssl.h"
#include "pair.h"

static struct {
  EVP_PKEY* key;
  ferrule_status_t answer;
  unsigned calls, cancellations;
} chip;
static ferrule_key_t key;

static ferrule_status_t turn_of(void* context, ferrule_curve_job_t* job) {
  CHECK(context == &chip && job->size == ((size_t)job->curve + 7) / 8);
  if (job->step++ < 2) return ferrule_status_pending;
  ++chip.calls;
  return chip.answer;
}

static ferrule_status_t public_point(void* context, ferrule_curve_job_t* job) {
  if (job->key.held.owner != FERRULE_ATTACHED_DEVICE) return FERRULE_DECLINED;
  const ferrule_status_t status = turn_of(context, job);
  if (status == FERRULE_OK)
    memcpy(job->output, openssl_public_key(chip.key).data + 1, 2 * job->size);
  return status;
}

static ferrule_status_t ecdsa_sign(void* context, ferrule_curve_job_t* job) {
  CHECK(job->key.held.slot == 7 && job->key.secret.size == 0 && job->nonce == NULL);
  const ferrule_status_t status = turn_of(context, job);
  /* A digest that is padded to P-521's 66 bytes would be cut to 521 bits. */
  const size_t padding = job->curve == FERRULE_CURVE_P521 ? 2 : 0;
  const ferrule_bytes_t digest = {job->digest + padding, job->size - padding};
  if (status == FERRULE_OK) openssl_sign(chip.key, FERRULE_SIGN_ECDSA, digest, job->output);
  return status;
}

static void cancel(void* context) {
  CHECK(context == &chip);
  ++chip.cancellations;
}

static const ferrule_device_t signing_chip = {
    .context = &chip, .public_point = public_point, .ecdsa_sign = ecdsa_sign, .cancel = cancel};
static const ferrule_device_key_t handle = {.owner = FERRULE_ATTACHED_DEVICE, .slot = 7};

static void attach(const ferrule_device_t* device, const char* name) {
  configure_anonymous(NULL);
  EVP_PKEY_free(chip.key);
  memset(&chip, 0, sizeof chip);
  chip.key = openssl_key(name);
  OK(ferrule_device_attach(device));
  ferrule_counters_reset();
}

static ferrule_counts_t counts_of(ferrule_job_kind_t kind) {
  return ferrule_counters_read(FERRULE_ATTACHED_DEVICE, kind);
}

static ferrule_status_t serve_with_p256(void) {
  configure_anonymous(NULL);
  OK(ferrule_key_in_device_p256(&key, &handle));
  OK(ferrule_tls_config_add_identity(&server_config, file_of("p256", "der"), &key));
  connect_pair();
  return ferrule_tls_status(server);
}

TEST(a_held_key_signs_on_each_curve_and_is_counted) {
  const char* const names[] = {"p256", "p384", "p521"};
  ferrule_status_t (*const hold[])(ferrule_key_t*, const ferrule_device_key_t*) = {
      ferrule_key_in_device_p256, ferrule_key_in_device_p384, ferrule_key_in_device_p521};
  CHECK(ferrule_counters_present());
  for (size_t i = 0; i < COUNT(names); ++i) {
    attach(&signing_chip, names[i]);
    OK(hold[i](&key, &handle));
    OK(ferrule_key_check(&key, file_of(names[i], "der")));
    OK(ferrule_tls_config_add_identity(&server_config, file_of(names[i], "der"), &key));
    connect_pair();
    check_conversation();
    CHECK(chip.calls == 2 && counts_of(ferrule_job_ecdsa).done == 1);
    CHECK(ferrule_counters_in_hardware(ferrule_job_ecdsa) == 1);
    CHECK(ferrule_counters_read(ferrule_engine_software, ferrule_job_ecdsa).done == 2);
  }
}

TEST(a_held_key_never_falls_back) {
  const ferrule_status_t rows[][2] = {
      {ferrule_status_device_bus_error, ferrule_status_device_bus_error},
      {ferrule_status_engine_timeout, ferrule_status_engine_timeout},
      {ferrule_status_name_mismatch, ferrule_status_engine_fault},
      {FERRULE_DECLINED, ferrule_status_engine_fault}, /* Too late, once it has been pending. */
      {-1, ferrule_status_engine_fault}};
  for (size_t i = 0; i < COUNT(rows); ++i) {
    attach(&signing_chip, "p256");
    chip.answer = rows[i][0];
    CHECK_TEXT(ferrule_status_name(serve_with_p256()), ferrule_status_name(rows[i][1]));
    CHECK(counts_of(ferrule_job_ecdsa).failed == 1);
  }
  attach(NULL, "p256");
  GIVES(device_key_unusable, serve_with_p256());
  static const ferrule_device_t without_cancel = {.context = &chip, .ecdsa_sign = ecdsa_sign};
  attach(&without_cancel, "p256");
  GIVES(engine_fault, serve_with_p256());
}

TEST(a_device_with_a_job_stays_attached_until_that_is_cancelled) {
  attach(&signing_chip, "p256");
  chip.answer = ferrule_status_pending;
  OK(ferrule_key_in_device_p256(&key, &handle));
  OK(ferrule_tls_config_add_identity(&server_config, file_of("p256", "der"), &key));
  start_tls("server.example", NULL);
  for (int round = 0; round < 20; ++round) carry(client, server), carry(server, client);
  GIVES(engine_busy, ferrule_device_attach(NULL));
  ferrule_tls_destroy(server);
  CHECK(chip.cancellations == 1);
  OK(ferrule_device_attach(NULL));
}

TEST(switches_keep_jobs_from_the_device) {
  attach(&signing_chip, "p256");
  OK(ferrule_engine_set_job_enabled(FERRULE_ATTACHED_DEVICE, ferrule_job_ecdsa, false));
  GIVES(device_key_unusable, serve_with_p256());
  OK(ferrule_key_check(&key, file_of("p256", "der")));
  OK(ferrule_engine_set_enabled(FERRULE_ATTACHED_DEVICE, false));
  GIVES(device_key_unusable, ferrule_key_check(&key, file_of("p256", "der")));
  OK(ferrule_engine_set_enabled(FERRULE_ATTACHED_DEVICE, true));
  OK(serve_with_p256());
}

static ferrule_status_t ecdsa_verify(void* context, ferrule_curve_job_t* job) {
  /* The chain's signature is the root's. */
  const bool is_leafs = memcmp(job->point, openssl_public_key(chip.key).data + 1, 64) == 0;
  if (job->step == 0 && !is_leafs) return FERRULE_DECLINED;
  return turn_of(context, job);
}

TEST(only_ok_from_a_device_is_a_good_signature) {
  static const ferrule_device_t verifier = {
      .context = &chip, .ecdsa_verify = ecdsa_verify, .cancel = cancel};
  const ferrule_status_t rows[][2] = {
      {FERRULE_OK, FERRULE_OK},
      {ferrule_status_signature_mismatch, ferrule_status_handshake_signature_invalid},
      {0x10000, ferrule_status_engine_fault}};
  for (size_t i = 0; i < COUNT(rows); ++i) {
    attach(&verifier, "p256");
    chip.answer = rows[i][0];
    configure(NULL);
    connect_pair();
    CHECK_TEXT(ferrule_status_name(ferrule_tls_status(client)), ferrule_status_name(rows[i][1]));
    CHECK(chip.calls == 1);
  }
}

static ferrule_status_t ecdh(void* context, ferrule_curve_job_t* job) {
  CHECK(context == &chip && job->curve == FERRULE_CURVE_P256);
  uint8_t encoded[65] = {4};
  memcpy(encoded + 1, job->point, 64);
  EC_GROUP* const group = EC_GROUP_new_by_curve_name(NID_X9_62_prime256v1);
  EC_POINT* const point = EC_POINT_new(group);
  BIGNUM* const number = BN_bin2bn(job->key.secret.data, (int)job->key.secret.size, NULL);
  CHECK(EC_POINT_oct2point(group, point, encoded, sizeof encoded, NULL) == 1);
  CHECK(EC_POINT_mul(group, point, NULL, point, number, NULL) == 1);
  CHECK(EC_POINT_get_affine_coordinates(group, point, number, NULL, NULL) == 1);
  BN_bn2binpad(number, job->output, 32);
  BN_free(number);
  EC_POINT_free(point);
  EC_GROUP_free(group);
  return FERRULE_OK;
}

static ferrule_status_t run_cipher(const EVP_CIPHER* cipher, const ferrule_cipher_job_t* job) {
  int size = 0;
  CHECK(job->key.secret.size == 16);
  EVP_CIPHER_CTX* const context = EVP_CIPHER_CTX_new();
  CHECK(EVP_EncryptInit(context, cipher, job->key.secret.data, job->counter) == 1);
  CHECK(EVP_EncryptUpdate(context, job->output, &size, job->input.data, (int)job->input.size) == 1);
  EVP_CIPHER_CTX_free(context);
  return FERRULE_OK;
}

static ferrule_status_t aes_ecb(void* context, const ferrule_cipher_job_t* job) {
  CHECK(context == &chip);
  return run_cipher(EVP_aes_128_ecb(), job);
}

static ferrule_status_t aes_ctr(void* context, const ferrule_cipher_job_t* job) {
  CHECK(context == &chip);
  return run_cipher(EVP_aes_128_ctr(), job);
}

/* The server stays in software, so a wrong answer from the device would end the connection. */
static void converse_on(ferrule_route_t route) {
  const ferrule_trust_t trust = trust_in_ca();
  configure(NULL);
  ferrule_tls_config_init_client(&client_config, ferrule_all_client_versions, ferrule_all_suites,
                                 FERRULE_GROUPS(&ferrule_secp256r1));
  ferrule_tls_config_set_trust(&client_config, &trust);
  ferrule_tls_config_set_route(&client_config, route);
  ferrule_tls_config_set_route(&server_config, ferrule_route_software_only());
  ferrule_counters_reset();
  connect_pair();
  check_conversation();
}

TEST(keys_in_the_clear_reach_a_device_only_if_it_takes_them_and_the_route_allows) {
  static ferrule_device_t accelerator = {
      .context = &chip, .ecdh = ecdh, .aes_ecb_encrypt = aes_ecb, .aes_ctr = aes_ctr};
  attach(&accelerator, "p256");
  converse_on(ferrule_route_prefer_hardware());
  CHECK(counts_of(ferrule_job_aes_ctr).done == 0 && counts_of(ferrule_job_ecdh).done == 0);

  accelerator.takes_clear_keys = true;
  const ferrule_route_t routes[] = {ferrule_route_any(), ferrule_route_prefer_hardware(),
                                    ferrule_route_prefer(FERRULE_ATTACHED_DEVICE)};
  for (size_t i = 0; i < COUNT(routes); ++i) {
    converse_on(routes[i]);
    CHECK(counts_of(ferrule_job_aes_ctr).done > 0 && counts_of(ferrule_job_ecdh).done == 1);
  }
  converse_on(ferrule_route_only(ferrule_engine_software));
  CHECK(counts_of(ferrule_job_aes_ctr).done == 0 && counts_of(ferrule_job_ecdh).done == 0);
  OK(ferrule_device_attach(NULL));
}

TEST(the_engines_are_listed_in_order_by_name) {
  CHECK(ferrule_engine_at(0) == FERRULE_ATTACHED_DEVICE &&
        ferrule_engine_at(3) == ferrule_engine_software);
  CHECK(ferrule_engine_at(4) == ferrule_engine_none &&
        ferrule_engine_at(SIZE_MAX) == ferrule_engine_none);
  CHECK_TEXT(ferrule_engine_name(FERRULE_ATTACHED_DEVICE), "attached-device");
  CHECK(ferrule_engine_name(ferrule_engine_stm32_cryp) == NULL && ferrule_engine_name(257) == NULL);
  CHECK_TEXT(ferrule_job_kind_name(ferrule_job_aes_gcm), "aes-gcm");
  CHECK_TEXT(ferrule_job_kind_name(-1), ferrule_job_kind_name(FERRULE_JOB_KIND_COUNT));
  GIVES(unknown_engine, ferrule_engine_set_enabled(257, false));
  GIVES(argument_invalid, ferrule_engine_set_job_enabled(ferrule_engine_software, 256, false));
  CHECK(counts_of(-1).done == 0 && ferrule_counters_in_hardware(FERRULE_JOB_KIND_COUNT) == 0);
}

TEST(a_handle_of_the_wrong_type_or_owner_is_refused) {
  uint32_t stored[FERRULE_MAX_WRAPPED_KEY_SIZE / 4] = {0};
  size_t size = 1;
  ferrule_device_key_t other = {.owner = FERRULE_ATTACHED_DEVICE,
                                .type = FERRULE_DEVICE_KEY_ECDSA_P384};
  GIVES(wrong_device_key_type, ferrule_key_in_device_p256(&key, &other));
  GIVES(device_key_unusable, ferrule_key_in_device_ed25519(&key, &handle));
  other.owner = 256 + FERRULE_ATTACHED_DEVICE;
  CHECK(ferrule_key_in_device_p384(&key, &other) != FERRULE_OK);

  GIVES(no_engine,
        ferrule_device_key_generate(FERRULE_ATTACHED_DEVICE, FERRULE_DEVICE_KEY_ECDSA_P256, true,
                                    (uint8_t*)stored, sizeof stored, &size));
  GIVES(wrong_device_key_type, ferrule_device_key_generate(FERRULE_ATTACHED_DEVICE, 256 + 6, true,
                                                           (uint8_t*)stored, sizeof stored, &size));
  GIVES(not_a_wrapped_key, ferrule_device_key_load(&other, FERRULE_DEVICE_KEY_ECDSA_P256,
                                                   ferrule_bytes(stored, sizeof stored)));
  CHECK(size == 0 && other.owner == ferrule_engine_none);
}
