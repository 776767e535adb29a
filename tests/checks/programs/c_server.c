/* A TLS 1.3 server whose P-256 key is held elsewhere. */
#include "ferrule/c/ferrule.h"

static const uint8_t in_flash[64];
static uint8_t receive[2048], send[1024], scratch[4096];
static const ferrule_tls_buffers_t buffers = FERRULE_TLS_BUFFERS(receive, send, scratch);
static const ferrule_transport_t transport;
static const ferrule_signer_t signer;

int main(void) {
  static ferrule_tls_config_t config;
  static ferrule_key_t key;
  static ferrule_random_t random;
  static ferrule_tls_server_t server;
  ferrule_tls_config_init_server(&config, FERRULE_SERVER_VERSIONS(&ferrule_tls13_server),
                                 FERRULE_SUITES(&ferrule_tls13_aes128_gcm_sha256),
                                 FERRULE_GROUPS(&ferrule_x25519));
  ferrule_key_from_signer_p256(&key, &signer);
  ferrule_tls_config_add_identity(&config, ferrule_bytes(in_flash, sizeof in_flash), &key);
  ferrule_random_init(&random, &ferrule_board_entropy);
  ferrule_tls_server_init(&server, &config, &random, &buffers);
  const ferrule_status_t status = ferrule_blocking_handshake(&server.tls, &transport);
  ferrule_tls_destroy(&server.tls);
  return status;
}
