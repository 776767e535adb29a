/* client PORT ROOTS: a user's C program. It fetches a page from this machine; the roots are PEM. */
#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "ferrule/c/ferrule.h"

static uint8_t anchors[4096], receive_buffer[FERRULE_TLS_FULL_RECORD_SIZE], send_buffer[1024],
    scratch[FERRULE_TLS_CLIENT_SCRATCH_SIZE];

static ptrdiff_t put(void* stream, const uint8_t* data, size_t size) {
  return write(*(int*)stream, data, size);
}

static ptrdiff_t get(void* stream, uint8_t* buffer, size_t size, ferrule_milliseconds_t timeout) {
  (void)timeout;
  return read(*(int*)stream, buffer, size);
}

static ferrule_status_t show(void* context, const uint8_t* data, size_t size) {
  (void)context;
  fwrite(data, 1, size, stdout);
  return FERRULE_OK;
}

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const struct sockaddr_in address = {.sin_family = AF_INET,
                                      .sin_port = htons((uint16_t)atoi(argv[1])),
                                      .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
  int stream = socket(AF_INET, SOCK_STREAM, 0);
  if (connect(stream, (const struct sockaddr*)&address, sizeof address) != 0) return 2;

  ferrule_trust_t trust = {.schemes = ferrule_all_schemes, .time = FERRULE_TIME_AT(time(NULL))};
  ferrule_certificates_read(ferrule_bytes(argv[2], strlen(argv[2])),
                            ferrule_buffer(anchors, sizeof anchors), &trust.anchors, NULL);
  ferrule_tls_config_t config;
  ferrule_tls_config_init_client(&config, ferrule_all_client_versions, ferrule_all_suites,
                                 ferrule_all_groups);
  ferrule_tls_config_set_trust(&config, &trust);
  ferrule_random_t generator;
  ferrule_random_init(&generator, &ferrule_board_entropy);
  const ferrule_tls_buffers_t buffers = FERRULE_TLS_BUFFERS(receive_buffer, send_buffer, scratch);
  ferrule_tls_client_t client;
  ferrule_tls_client_init(&client, &config, "server.example", &generator, &buffers, NULL);

  static const char request[] = "GET / HTTP/1.0\r\n\r\n";
  const ferrule_transport_t link = {.send = put, .receive = get, .context = &stream};
  ferrule_status_t status = ferrule_blocking_write(&client.tls, &link, request, strlen(request));
  if (status == FERRULE_OK) status = ferrule_blocking_read_to_end(&client.tls, &link, show, NULL);
  puts(ferrule_status_name(status));
  return status != FERRULE_OK;
}
