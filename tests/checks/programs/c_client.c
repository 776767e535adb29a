/* A client with one version, one suite, X25519 and P-256 certificates. */
#include "ferrule/c/ferrule.h"

#ifndef VERSION
#define VERSION ferrule_tls13_client
#endif
#ifndef SUITE
#define SUITE ferrule_tls13_aes128_gcm_sha256
#endif
#ifndef ENTROPY
#define ENTROPY ferrule_board_entropy
#endif

const ferrule_entropy_t own_entropy;
static const uint8_t in_flash[64];
static const ferrule_trust_t trust = FERRULE_TRUST(
    FERRULE_ARRAY(in_flash), FERRULE_SCHEMES(&ferrule_ecdsa_p256_sha256), FERRULE_TIME_UNCHECKED);
static uint8_t receive[2048 + FERRULE_TLS_RECORD_OVERHEAD], send[1024], scratch[5120];
static const ferrule_tls_buffers_t buffers = FERRULE_TLS_BUFFERS(receive, send, scratch);
static const ferrule_transport_t transport;

int main(void) {
  static ferrule_tls_config_t config;
  static ferrule_random_t random;
  static ferrule_tls_client_t client;
  ferrule_tls_config_init_client(&config, FERRULE_CLIENT_VERSIONS(&VERSION), FERRULE_SUITES(&SUITE),
                                 FERRULE_GROUPS(&ferrule_x25519));
  ferrule_tls_config_set_trust(&config, &trust);
  ferrule_random_init(&random, &ENTROPY);
  ferrule_tls_client_init(&client, &config, "example.com", &random, &buffers, NULL);
  size_t count = 0;
  ferrule_blocking_write(&client.tls, &transport, "hello", 5);
  const ferrule_status_t status =
      ferrule_blocking_read(&client.tls, &transport, scratch, 64, &count);
  ferrule_blocking_close(&client.tls, &transport);
  ferrule_tls_destroy(&client.tls);
  return status;
}
