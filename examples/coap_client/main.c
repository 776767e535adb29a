/* A CoAP GET over DTLS (RFC 7252), from a server that shows a certificate. It prints an answer that
 * comes with the acknowledgement and fits one datagram. */
#include <stdio.h>
#include <string.h>

#include "posix.h"

/* Version 1, no token, and the type. */
enum { CONFIRMABLE = 0x40, ACKNOWLEDGEMENT = 0x60 };
enum { GET = 0x01, CONTENT = 0x45, URI_PATH = 11, PAYLOAD_MARKER = 0xff };
enum { HEADER_SIZE = 4, MAX_PATH = 200, ACK_TIMEOUT = 2000, MAX_RETRANSMIT = 4 };

static uint8_t receive_buffer[1500], send_buffer[1200], flight[FERRULE_DTLS_FLIGHT_SIZE];
static uint8_t scratch[FERRULE_TLS_CLIENT_SCRATCH_SIZE], answer[sizeof receive_buffer];
static ferrule_tls_config_t config;
static ferrule_random_t generator;
static ferrule_dtls_client_t client;
static int server;
static ferrule_transport_t transport = {.send = socket_send,
                                        .receive = socket_receive,
                                        .now = steady_milliseconds,
                                        .context = &server,
                                        .timeout = 60000};

static void configure(ferrule_bytes_t roots) {
  /* The last suite is the one that every CoAP server with a certificate has. */
  ferrule_tls_config_init_client(
      &config, FERRULE_CLIENT_VERSIONS(&ferrule_dtls13_client, &ferrule_dtls12_client),
      FERRULE_SUITES(&ferrule_tls13_aes128_ccm_sha256, &ferrule_ecdhe_ecdsa_aes128_ccm,
                     &ferrule_ecdhe_ecdsa_aes128_ccm8),
      FERRULE_GROUPS(&ferrule_secp256r1));
  const ferrule_trust_t trust = FERRULE_TRUST(roots, FERRULE_SCHEMES(&ferrule_ecdsa_p256_sha256),
                                              FERRULE_TIME_CLOCK(unix_time));
  ferrule_tls_config_set_trust(&config, &trust);
}

/* Adds an option for each segment of the path (3.1), and returns the request's size. */
static size_t add_path(uint8_t* request, const char* path) {
  size_t size = HEADER_SIZE;
  for (unsigned delta = URI_PATH; *(path += strspn(path, "/")) != '\0'; delta = 0) {
    const size_t length = strcspn(path, "/");
    request[size++] = (uint8_t)(delta << 4 | (length < 13 ? length : 13));
    if (length >= 13) request[size++] = (uint8_t)(length - 13);
    memcpy(request + size, path, length);
    size += length;
    path += length;
  }
  return size;
}

/* Passes over the options. */
static ferrule_bytes_t payload_of(const uint8_t* message, size_t size) {
  size_t at = HEADER_SIZE;
  while (at < size && message[at] != PAYLOAD_MARKER) {
    const unsigned delta = message[at] >> 4;
    size_t length = message[at] & 15;
    at += delta < 13 ? 1 : delta - 11;
    if (length == 13 && at < size) {
      length = 13U + message[at++];
    } else if (length == 14 && at + 1 < size) {
      length = 269U + message[at] * 256U + message[at + 1];
      at += 2;
    }
    at += length;
  }
  const bool has_payload = at < size && message[at] == PAYLOAD_MARKER;
  return has_payload ? ferrule_bytes(message + at + 1, size - at - 1) : ferrule_bytes(message, 0);
}

/* DTLS repeats only its handshake, so the request is repeated here until it is answered (4.2). */
static ferrule_status_t get(const char* path, size_t* size) {
  uint8_t request[HEADER_SIZE + 2 * MAX_PATH + 1] = {CONFIRMABLE, GET};
  const size_t request_size = add_path(request, path);
  ferrule_status_t status = ferrule_random_fill(&generator, request + 2, 2); /* The message ID. */
  if (status == FERRULE_OK) status = ferrule_blocking_handshake(&client.tls, &transport);
  if (status != FERRULE_OK) return status;

  for (unsigned attempt = 0; attempt <= MAX_RETRANSMIT; ++attempt) {
    transport.timeout = (uint32_t)ACK_TIMEOUT << attempt;
    status = ferrule_blocking_write(&client.tls, &transport, request, request_size);
    while (status == FERRULE_OK) {
      status = ferrule_blocking_read(&client.tls, &transport, answer, sizeof answer, size);
      if (status == FERRULE_OK && *size == 0) return ferrule_status_connection_closing;
      const bool is_ours = *size >= HEADER_SIZE && memcmp(answer + 2, request + 2, 2) == 0;
      if (is_ours && answer[0] == ACKNOWLEDGEMENT) return status;
    }
    if (status != ferrule_status_transport_timed_out) break;
  }
  return status;
}

int main(int argc, char** argv) {
  if (argc != 6 || strlen(argv[5]) > MAX_PATH) {
    fprintf(stderr, "Usage: %s ADDRESS PORT NAME CA_FILE PATH\n", argv[0]);
    return 2;
  }
  configure(read_certificates(argv[4]));
  server = udp_connect(argv[1], argv[2]);
  const ferrule_tls_buffers_t buffers =
      FERRULE_DTLS_BUFFERS(receive_buffer, send_buffer, scratch, flight);
  ferrule_random_init(&generator, &ferrule_board_entropy);
  ferrule_dtls_client_init(&client, &config, argv[3], &generator, &buffers, NULL);

  size_t size = 0;
  char text[FERRULE_DESCRIPTION_SIZE];
  const ferrule_status_t status = get(argv[5], &size);
  if (ferrule_tls_status(&client.tls) != FERRULE_OK) {
    fprintf(stderr, "%s\n", ferrule_tls_describe(&client.tls, text, sizeof text));
  } else if (status != FERRULE_OK) {
    fprintf(stderr, "%s\n", ferrule_status_message(status));
  } else if (answer[1] != CONTENT) {
    fprintf(stderr, "the server answered %d.%02d\n", answer[1] >> 5, answer[1] & 31);
  } else {
    const ferrule_bytes_t payload = payload_of(answer, size);
    fwrite(payload.data, 1, payload.size, stdout);
  }

  ferrule_blocking_close(&client.tls, &transport);
  ferrule_tls_destroy(&client.tls);
  ferrule_random_destroy(&generator);
  return status == FERRULE_OK && answer[1] == CONTENT ? 0 : 1;
}
