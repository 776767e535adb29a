/* Uses a key that never leaves its chip: to ask for a certificate, and then to log in with that. */
#include <stdio.h>

#include "chip.h"
#include "driver.h"
#include "posix.h"

static uint8_t receive_buffer[FERRULE_TLS_FULL_RECORD_SIZE], send_buffer[1024];
static uint8_t scratch[FERRULE_TLS_CLIENT_SCRATCH_SIZE];
static ferrule_key_t key;
static ferrule_random_t generator;

static ferrule_status_t print(void* context, const uint8_t* data, size_t size) {
  (void)context;
  return fwrite(data, 1, size, stdout) == size ? FERRULE_OK : ferrule_status_cancelled;
}

static ferrule_status_t print_request(const char* subject) {
  const ferrule_request_t request = {.subject = subject, .workspace = FERRULE_ARRAY(scratch)};
  uint8_t pem[1024];
  size_t size = 0;
  const ferrule_status_t status =
      ferrule_request_write(&request, &key, &generator, pem, sizeof pem, &size);
  return status == FERRULE_OK ? print(NULL, pem, size) : status;
}

static ferrule_status_t print_page(int socket, const char* name, ferrule_bytes_t roots,
                                   ferrule_bytes_t chain) {
  ferrule_tls_config_t config;
  ferrule_tls_config_init_client(&config, FERRULE_CLIENT_VERSIONS(&ferrule_tls13_client),
                                 FERRULE_SUITES(&ferrule_tls13_aes128_gcm_sha256),
                                 FERRULE_GROUPS(&ferrule_secp256r1));
  const ferrule_trust_t trust = FERRULE_TRUST(roots, FERRULE_SCHEMES(&ferrule_ecdsa_p256_sha256),
                                              FERRULE_TIME_CLOCK(unix_time));
  ferrule_tls_config_set_trust(&config, &trust);
  ferrule_tls_config_add_identity(&config, chain, &key);

  const ferrule_tls_buffers_t buffers = FERRULE_TLS_BUFFERS(receive_buffer, send_buffer, scratch);
  const ferrule_transport_t transport = {
      .send = socket_send, .receive = socket_receive, .context = &socket, .timeout = 30000};
  static const char get[] = "GET / HTTP/1.0\r\n\r\n";
  ferrule_tls_client_t client;
  ferrule_tls_client_init(&client, &config, name, &generator, &buffers, NULL);
  ferrule_status_t status = ferrule_blocking_write(&client.tls, &transport, get, sizeof get - 1);
  if (status == FERRULE_OK)
    status = ferrule_blocking_read_to_end(&client.tls, &transport, print, NULL);
  ferrule_tls_destroy(&client.tls);
  return status;
}

int main(int argc, char** argv) {
  if (argc != 3 && argc != 7) {
    fprintf(stderr,
            "Usage: %s CHIP_KEY_FILE SUBJECT\n"
            "       %s CHIP_KEY_FILE CERTIFICATE_FILE ADDRESS PORT NAME CA_FILE\n",
            argv[0], argv[0]);
    return 2;
  }
  chip_key_file = argv[1];
  ferrule_random_init(&generator, &ferrule_board_entropy);
  const ferrule_device_key_t in_slot_0 = {.owner = FERRULE_ATTACHED_DEVICE, .slot = 0};

  ferrule_status_t status = ferrule_device_attach(&secure_element);
  if (status == FERRULE_OK) status = ferrule_key_in_device_p256(&key, &in_slot_0);
  if (status == FERRULE_OK && argc == 3) {
    status = print_request(argv[2]);
  } else if (status == FERRULE_OK) {
    const ferrule_bytes_t chain = read_certificates(argv[2]), roots = read_certificates(argv[6]);
    status = ferrule_key_check(&key, chain);
    if (status == FERRULE_OK)
      status = print_page(tcp_connect(argv[3], argv[4]), argv[5], roots, chain);
  }
  ferrule_random_destroy(&generator);
  if (status != FERRULE_OK) fprintf(stderr, "%s\n", ferrule_status_message(status));
  return status == FERRULE_OK ? 0 : 1;
}
