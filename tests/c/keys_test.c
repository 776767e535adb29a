/* Keys from files and behind a signer. */
#include "openssl.h"
#include "pair.h"

static ferrule_rsa_key_t room;
static ferrule_key_t* const key = &room.key;

static ferrule_status_t read_rsa(ferrule_key_t* own, const void* file, size_t size,
                                 ferrule_route_t route, ferrule_failure_t* failure) {
  CHECK(own == key);
  return ferrule_key_read_rsa(&room, file, size, route, failure);
}

static const struct {
  const char* name;
  ferrule_status_t (*read)(ferrule_key_t*, const void*, size_t, ferrule_route_t,
                           ferrule_failure_t*);
  ferrule_status_t (*from_signer)(ferrule_key_t*, const ferrule_signer_t*);
} types[] = {{"p256", ferrule_key_read_p256, ferrule_key_from_signer_p256},
             {"p384", ferrule_key_read_p384, ferrule_key_from_signer_p384},
             {"p521", ferrule_key_read_p521, ferrule_key_from_signer_p521},
             {"ed25519", ferrule_key_read_ed25519, ferrule_key_from_signer_ed25519},
             {"rsa", read_rsa, ferrule_key_from_signer_rsa}};

static struct {
  EVP_PKEY* key;
  ferrule_status_t answer; /* After two calls that answer `pending`. */
  size_t size_error;
  unsigned signatures, cancellations;
} holder;

static ferrule_status_t sign(void* context, ferrule_signing_t* signing) {
  CHECK(context == &holder);
  if (signing->step++ < 2) return ferrule_status_pending;
  if (holder.answer != FERRULE_OK) return holder.answer;
  ++holder.signatures;
  signing->written =
      openssl_sign(holder.key, signing->algorithm, signing->input, signing->output.data);
  CHECK(signing->written <= signing->output.size);
  signing->written += holder.size_error;
  return FERRULE_OK;
}

static void cancel(void* context, ferrule_signing_t* signing) {
  CHECK(context == &holder && signing->step > 0);
  ++holder.cancellations;
}

static ferrule_signer_t signer_for(const char* name) {
  EVP_PKEY_free(holder.key);
  memset(&holder, 0, sizeof holder);
  holder.key = openssl_key(name);
  return (ferrule_signer_t){sign, cancel, &holder, openssl_public_key(holder.key)};
}

static void serve_with(const ferrule_client_version_t* version, const char* name) {
  configure_anonymous(version);
  OK(ferrule_tls_config_add_identity(&server_config, file_of(name, "der"), key));
}

/* With three signatures in all. The request is longer than the 208 bytes that a signing keeps. */
static void check_every_use(const char* name) {
  static uint8_t workspace[16000], output[2000];
  size_t size = 0;
  OK(ferrule_key_check(key, file_of(name, "der")));
  GIVES(key_certificate_mismatch, ferrule_key_check(key, file_of("ca", "der")));
  OK(ferrule_key_write_public(key, output, FERRULE_MAX_PUBLIC_KEY_SIZE, &size));
  CHECK(same(ferrule_bytes(output, size), file_of(name, "spki")));

  CHECK(ferrule_request_workspace_size(key) <= sizeof workspace);
  const ferrule_request_t request = {
      .subject = "CN=a-device-with-a-long-name,O=Example Manufacturing,OU=Sensors",
      .names = FERRULE_TEXTS("a-device-with-a-long-name.sensors.example", "192.0.2.1"),
      .as_der = true,
      .workspace = {workspace, ferrule_request_workspace_size(key)}};
  OK(ferrule_request_write(&request, key, generator(), output, sizeof output, &size));
  EVP_PKEY* const same_key = openssl_key(name);
  CHECK(openssl_accepts_request(same_key, ferrule_bytes(output, size)));
  EVP_PKEY_free(same_key);

  for (int is_new = 0; is_new < 2; ++is_new) {
    serve_with(is_new ? &ferrule_tls13_client : &ferrule_tls12_client, name);
    connect_pair();
    check_conversation();
  }
}

TEST(each_type_of_key_is_read_and_signs) {
  for (size_t i = 0; i < COUNT(types); ++i) {
    const ferrule_bytes_t file = file_of(types[i].name, "key");
    OK(types[i].read(key, file.data, file.size, any_route, NULL));
    check_every_use(types[i].name);
    ferrule_key_destroy(key);
    GIVES(key_not_set, ferrule_key_check(key, file_of(types[i].name, "der")));
  }
}

TEST(each_type_of_key_signs_through_a_callback) {
  for (size_t i = 0; i < COUNT(types); ++i) {
    const ferrule_signer_t signer = signer_for(types[i].name);
    OK(types[i].from_signer(key, &signer));
    check_every_use(types[i].name);
    CHECK(holder.signatures == 3 && holder.cancellations == 0);
  }
}

TEST(a_key_that_was_not_read_keeps_its_reason) {
  ferrule_failure_t failure;
  char text[FERRULE_DESCRIPTION_SIZE];
  const ferrule_bytes_t file = file_of("p384", "key");
  GIVES(wrong_key_type, ferrule_key_read_p256(key, file.data, file.size, any_route, &failure));
  CHECK_CONTAINS(ferrule_failure_describe(&failure, text, sizeof text), "384");
  configure_anonymous(NULL);
  GIVES(wrong_key_type,
        ferrule_tls_config_add_identity(&server_config, file_of("p384", "der"), key));
  CHECK(ferrule_request_workspace_size(key) == 0);
}

TEST(destroying_a_key_wipes_it) {
  const ferrule_bytes_t file = file_of("ed25519", "key");
  uint8_t seed[32];
  size_t size = sizeof seed, found[2] = {0};
  signer_for("ed25519");
  CHECK(EVP_PKEY_get_raw_private_key(holder.key, seed, &size) == 1);
  OK(ferrule_key_read_ed25519(key, file.data, file.size, any_route, NULL));
  for (size_t round = 0; round < 2; ++round, ferrule_key_destroy(key)) {
    for (size_t at = 0; at + sizeof seed <= sizeof *key; ++at) {
      found[round] += memcmp((const uint8_t*)key + at, seed, sizeof seed) == 0;
    }
  }
  CHECK(found[0] == 1 && found[1] == 0);
}

TEST(what_a_signer_gets_wrong_fails_the_connection_by_name) {
  const struct {
    ferrule_status_t answer;
    size_t size_error;
    ferrule_status_t wanted;
  } rows[] = {{ferrule_status_psa_key_unusable, 0, ferrule_status_psa_key_unusable},
              {-133, 0, ferrule_status_engine_fault},
              {0x10000, 0, ferrule_status_engine_fault},
              {ferrule_status_engine_overdue, 0, ferrule_status_engine_timeout},
              {FERRULE_OK, 1, ferrule_status_wrong_signature_size}};
  for (size_t i = 0; i < COUNT(rows); ++i) {
    const ferrule_signer_t signer = signer_for("p256");
    holder.answer = rows[i].answer;
    holder.size_error = rows[i].size_error;
    OK(ferrule_key_from_signer_p256(key, &signer));
    serve_with(NULL, "p256");
    connect_pair();
    CHECK_TEXT(ferrule_status_name(ferrule_tls_status(server)),
               ferrule_status_name(rows[i].wanted));
    CHECK(!ferrule_tls_is_established(client) && holder.cancellations == 0);
  }
}

TEST(a_pending_signer_shows_as_work_and_is_cancelled_with_its_connection) {
  const ferrule_signer_t signer = signer_for("p256");
  holder.answer = ferrule_status_pending;
  OK(ferrule_key_from_signer_p256(key, &signer));
  serve_with(NULL, "p256");
  start_tls("server.example", NULL);
  for (int round = 0; round < 20; ++round) carry(client, server), carry(server, client);
  CHECK((ferrule_tls_poll(server, 0) & FERRULE_TLS_WORKING) != 0);
  ferrule_tls_destroy(server);
  CHECK(holder.cancellations == 1);
}

TEST(a_client_signs_in_without_knowing_its_public_key) {
  uint8_t output[FERRULE_MAX_PUBLIC_KEY_SIZE];
  size_t size = 1;
  const ferrule_trust_t trust = trust_in_ca();
  ferrule_signer_t signer = signer_for("p384");
  GIVES(wrong_key_size, ferrule_key_from_signer_p256(key, &signer));
  signer.public_key = ferrule_bytes(NULL, 0);
  OK(ferrule_key_from_signer_p384(key, &signer));
  GIVES(key_not_exportable, ferrule_key_write_public(key, output, sizeof output, &size));
  CHECK(size == 0);
  for (int is_new = 0; is_new < 2; ++is_new) {
    configure(is_new ? &ferrule_tls13_client : &ferrule_tls12_client);
    ferrule_tls_config_set_trust(&server_config, &trust);
    ferrule_tls_config_add_identity(&client_config, file_of("p384", "der"), key);
    connect_pair();
    check_conversation();
  }
  CHECK(holder.signatures == 2);
}

TEST(a_request_is_pem_by_default_and_refuses_what_does_not_fit) {
  static uint8_t workspace[4000];
  char output[1000] = "";
  size_t size = 0;
  const ferrule_bytes_t file = file_of("p256", "key");
  OK(ferrule_key_read_p256(key, file.data, file.size, any_route, NULL));
  ferrule_request_t request = {.subject = "CN=device", .workspace = FERRULE_ARRAY(workspace)};
  GIVES(output_too_small,
        ferrule_request_write(&request, key, generator(), (uint8_t*)output, 100, &size));
  CHECK(size == 0 && output[0] == '\0');
  OK(ferrule_request_write(&request, key, generator(), (uint8_t*)output, 999, &size));
  CHECK(strstr(output, "-----BEGIN CERTIFICATE REQUEST-----\n") == output &&
        strlen(output) == size);
  request.names = FERRULE_TEXTS("a", "b", "c", "d", "e", "f", "g", "h", "i");
  GIVES(list_too_long,
        ferrule_request_write(&request, key, generator(), (uint8_t*)output, 999, &size));
}
