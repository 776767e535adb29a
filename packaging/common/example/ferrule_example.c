#include "ferrule_example.h"

#include <stdio.h>
#include <string.h>

#include "ferrule/c/ferrule.h"
#include "ferrule/selftest/selftest.h"

typedef struct {
  ferrule_tls_config_t config;
  uint8_t receive[1024], send[512], scratch[6 * 1024];
} side_t;

static side_t client_side, server_side;
static ferrule_tls_client_t client;
static ferrule_tls_server_t server;
static ferrule_random_t generator;

/* Each self-test links only its own algorithm, so list those that the firmware uses. */
static ferrule_status_t run_self_tests(void) {
  const ferrule_route_t route = ferrule_route_prefer_hardware();
  ferrule_status_t status = ferrule_selftest_aes_gcm(route);
  if (status == FERRULE_OK) status = ferrule_selftest_hkdf_sha256(route);
  if (status == FERRULE_OK) status = ferrule_selftest_x25519(route);
  return status;
}

/* Stands in for the network. */
static void carry(ferrule_tls_t* from, ferrule_tls_t* to) {
  ferrule_tls_poll(from, 0);
  const ferrule_bytes_t bytes = ferrule_tls_outgoing(from);
  const ferrule_buffer_t room = ferrule_tls_incoming(to);
  const size_t count = bytes.size < room.size ? bytes.size : room.size;
  if (count == 0) return;
  memcpy(room.data, bytes.data, count);
  ferrule_tls_received(to, count);
  ferrule_tls_sent(from, count);
}

static ferrule_status_t explain(const ferrule_tls_t* tls) {
  static char text[FERRULE_DESCRIPTION_SIZE];
  puts(ferrule_tls_describe(tls, text, sizeof text));
  return ferrule_tls_status(tls);
}

static ferrule_status_t greet(void) {
  static const char greeting[] = "Hello through TLS.";
  char heard[sizeof greeting];
  size_t written = 0, count = 0;
  while (count < sizeof greeting) {
    written += ferrule_tls_write(&client.tls, greeting + written, sizeof greeting - written);
    carry(&client.tls, &server.tls);
    carry(&server.tls, &client.tls);
    count += ferrule_tls_read(&server.tls, heard + count, sizeof heard - count);
    if (ferrule_tls_status(&client.tls) != FERRULE_OK) return explain(&client.tls);
    if (ferrule_tls_status(&server.tls) != FERRULE_OK) return explain(&server.tls);
  }
  puts(ferrule_tls_suite_name(&client.tls));
  puts(heard);
  return FERRULE_OK;
}

/* A configuration keeps its first mistake, and so does a connection: greet() reports either. */
static ferrule_status_t converse(ferrule_bytes_t key) {
  const ferrule_suite_t* const* suites = FERRULE_SUITES(&ferrule_tls13_aes128_gcm_sha256);
  const ferrule_group_t* const* groups = FERRULE_GROUPS(&ferrule_x25519);
  ferrule_psk_t psk;
  ferrule_psk_init(&psk, ferrule_bytes("example", 7), key);

  ferrule_tls_config_init_client(&client_side.config,
                                 FERRULE_CLIENT_VERSIONS(&ferrule_tls13_client), suites, groups);
  ferrule_tls_config_set_psks(&client_side.config, &psk, 1);
  const ferrule_tls_buffers_t client_buffers =
      FERRULE_TLS_BUFFERS(client_side.receive, client_side.send, client_side.scratch);
  ferrule_tls_client_init(&client, &client_side.config, NULL, &generator, &client_buffers, NULL);

  ferrule_tls_config_init_server(&server_side.config,
                                 FERRULE_SERVER_VERSIONS(&ferrule_tls13_server), suites, groups);
  ferrule_tls_config_set_psks(&server_side.config, &psk, 1);
  const ferrule_tls_buffers_t server_buffers =
      FERRULE_TLS_BUFFERS(server_side.receive, server_side.send, server_side.scratch);
  ferrule_tls_server_init(&server, &server_side.config, &generator, &server_buffers);

  const ferrule_status_t status = greet();
  ferrule_tls_destroy(&client.tls);
  ferrule_tls_destroy(&server.tls);
  return status;
}

ferrule_status_t ferrule_example(const ferrule_entropy_t* entropy) {
  uint8_t key[32];
  ferrule_random_init(&generator, entropy);
  ferrule_status_t status = run_self_tests();
  if (status == FERRULE_OK) status = ferrule_random_fill(&generator, key, sizeof key);
  if (status == FERRULE_OK) status = converse(ferrule_bytes(key, sizeof key));
  ferrule_wipe(key, sizeof key);
  ferrule_random_destroy(&generator);

  if (ferrule_counters_in_hardware(ferrule_job_aes_gcm) > 0) puts("AES-GCM ran in hardware.");
  puts(status == FERRULE_OK ? "All passed." : ferrule_status_message(status));
  return status;
}
