/* Publishes one message to an MQTT 3.1.1 broker, which knows the device by its certificate. */
#include <stdio.h>
#include <string.h>

#include "posix.h"

/* The first bytes of the packets. The message is published "at least once". */
enum { CONNECT = 0x10, CONNACK = 0x20, PUBLISH = 0x32, PUBACK = 0x40, DISCONNECT = 0xe0 };
enum { MAX_TOPIC_AND_MESSAGE = 1000 };

static uint8_t receive_buffer[FERRULE_TLS_FULL_RECORD_SIZE], send_buffer[1024];
static uint8_t scratch[FERRULE_TLS_CLIENT_SCRATCH_SIZE];
static ferrule_tls_config_t config;
static ferrule_key_t key;
static ferrule_random_t generator;
static ferrule_tls_client_t client;
static int broker;
static const ferrule_transport_t transport = {
    .send = socket_send, .receive = socket_receive, .context = &broker, .timeout = 30000};

/* A configuration keeps its first mistake for its connections to report, so nothing is checked
 * here. What is listed is what is linked. */
static void configure(ferrule_bytes_t roots, ferrule_bytes_t chain) {
  ferrule_tls_config_init_client(
      &config, FERRULE_CLIENT_VERSIONS(&ferrule_tls13_client, &ferrule_tls12_client),
      FERRULE_SUITES(&ferrule_tls13_aes128_gcm_sha256, &ferrule_ecdhe_ecdsa_aes128_gcm_sha256,
                     &ferrule_ecdhe_rsa_aes128_gcm_sha256),
      FERRULE_GROUPS(&ferrule_secp256r1));
  const ferrule_trust_t trust = {
      .anchors = roots,
      .schemes = FERRULE_SCHEMES(&ferrule_ecdsa_p256_sha256, &ferrule_rsa_pss_sha256,
                                 &ferrule_rsa_pkcs1_sha256),
      .time = FERRULE_TIME_CLOCK(unix_time)};
  ferrule_tls_config_set_trust(&config, &trust);
  ferrule_tls_config_add_identity(&config, chain, &key);
}

/* Sends a packet, and waits for the four bytes that accept it. Null, or what went wrong. */
static const char* exchange(const uint8_t* packet, size_t size, const uint8_t wanted[4]) {
  uint8_t answer[4];
  ferrule_status_t status = ferrule_blocking_write(&client.tls, &transport, packet, size);
  for (size_t have = 0, count = 0; status == FERRULE_OK && have < sizeof answer; have += count) {
    status =
        ferrule_blocking_read(&client.tls, &transport, answer + have, sizeof answer - have, &count);
    if (status == FERRULE_OK && count == 0) return "the broker closed the connection";
  }
  if (status != FERRULE_OK) return ferrule_status_message(status);
  return memcmp(answer, wanted, sizeof answer) == 0 ? NULL : "the broker refused";
}

/* Returns the packet's size. */
static size_t make_publish(uint8_t* packet, const char* topic, const char* message) {
  const size_t topic_size = strlen(topic), message_size = strlen(message);
  const size_t rest = 2 + topic_size + 2 + message_size;
  size_t size = 0;
  packet[size++] = PUBLISH;
  packet[size++] = (uint8_t)(rest < 128 ? rest : rest % 128 + 128);
  if (rest >= 128) packet[size++] = (uint8_t)(rest / 128);
  packet[size++] = (uint8_t)(topic_size >> 8);
  packet[size++] = (uint8_t)topic_size;
  memcpy(packet + size, topic, topic_size);
  size += topic_size;
  packet[size++] = 0;
  packet[size++] = 1; /* The packet's identifier. */
  memcpy(packet + size, message, message_size);
  return size + message_size;
}

static const char* publish(const char* topic, const char* message) {
  /* A clean session, kept alive for a minute, with an identifier of the broker's choice. */
  static const uint8_t connect[] = {CONNECT, 12, 0, 4, 'M', 'Q', 'T', 'T', 4, 2, 0, 60, 0, 0};
  static const uint8_t disconnect[] = {DISCONNECT, 0};
  const char* problem = exchange(connect, sizeof connect, (const uint8_t[]){CONNACK, 2, 0, 0});
  if (problem != NULL) return problem;

  uint8_t packet[7 + MAX_TOPIC_AND_MESSAGE];
  problem =
      exchange(packet, make_publish(packet, topic, message), (const uint8_t[]){PUBACK, 2, 0, 1});
  if (problem != NULL) return problem;

  /* The broker has the message, whatever becomes of these. */
  ferrule_blocking_write(&client.tls, &transport, disconnect, sizeof disconnect);
  ferrule_blocking_close(&client.tls, &transport);
  return NULL;
}

int main(int argc, char** argv) {
  if (argc != 9 || strlen(argv[7]) + strlen(argv[8]) > MAX_TOPIC_AND_MESSAGE) {
    fprintf(stderr,
            "Usage: %s ADDRESS PORT NAME CA_FILE CERTIFICATE_FILE P256_KEY_FILE TOPIC MESSAGE\n"
            "The last two have at most %d bytes together.\n",
            argv[0], MAX_TOPIC_AND_MESSAGE);
    return 2;
  }
  char text[FERRULE_DESCRIPTION_SIZE];
  const ferrule_bytes_t chain = read_certificates(argv[5]);
  const ferrule_buffer_t key_file = read_file(argv[6]);
  ferrule_key_read_p256(&key, key_file.data, key_file.size, ferrule_route_any(), NULL);
  ferrule_wipe(key_file.data, key_file.size);
  const ferrule_status_t status = ferrule_key_check(&key, chain);
  if (status != FERRULE_OK) {
    fprintf(stderr, "%s: %s\n", argv[6], ferrule_status_message(status));
    return 1;
  }
  configure(read_certificates(argv[4]), chain);

  broker = tcp_connect(argv[1], argv[2]);
  const ferrule_tls_buffers_t buffers = FERRULE_TLS_BUFFERS(receive_buffer, send_buffer, scratch);
  ferrule_random_init(&generator, &ferrule_board_entropy);
  ferrule_tls_client_init(&client, &config, argv[3], &generator, &buffers, NULL);
  const char* problem = publish(argv[7], argv[8]);
  if (problem != NULL && ferrule_tls_status(&client.tls) != FERRULE_OK) {
    problem = ferrule_tls_describe(&client.tls, text, sizeof text);
  }
  if (problem != NULL) fprintf(stderr, "%s\n", problem);

  ferrule_tls_destroy(&client.tls);
  ferrule_random_destroy(&generator);
  ferrule_key_destroy(&key);
  return problem == NULL ? 0 : 1;
}
