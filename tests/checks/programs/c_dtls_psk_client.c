/* A DTLS 1.2 client with a pre-shared key and CoAP's suite. */
#include "ferrule/c/ferrule.h"

static const uint8_t identity[] = {'i', 'd'}, secret[16];
static uint8_t receive[512], send[512], scratch[2048], flight[256];
static const ferrule_tls_buffers_t buffers = FERRULE_DTLS_BUFFERS(receive, send, scratch, flight);
static const ferrule_transport_t transport;

int main(void) {
  static ferrule_tls_config_t config;
  static ferrule_psk_t psk;
  static ferrule_random_t random;
  static ferrule_dtls_client_t client;
  ferrule_tls_config_init_client(&config, FERRULE_CLIENT_VERSIONS(&ferrule_dtls12_client),
                                 FERRULE_SUITES(&ferrule_psk_aes128_ccm8), NULL);
  ferrule_psk_init(&psk, ferrule_bytes(identity, sizeof identity),
                   ferrule_bytes(secret, sizeof secret));
  ferrule_tls_config_set_psks(&config, &psk, 1);
  ferrule_random_init(&random, &ferrule_board_entropy);
  ferrule_dtls_client_init(&client, &config, NULL, &random, &buffers, NULL);
  const ferrule_status_t status = ferrule_blocking_write(&client.tls, &transport, "hello", 5);
  ferrule_tls_destroy(&client.tls);
  return status;
}
