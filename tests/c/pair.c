#include "pair.h"

ferrule_tls_config_t client_config, server_config;
ferrule_tls_t *client, *server;
ferrule_dtls_client_t dtls_client;
ferrule_dtls_server_t dtls_server;
ferrule_dtls_listener_t listener;
ferrule_milliseconds_t pair_time;

static uint8_t receive[2][FERRULE_TLS_FULL_RECORD_SIZE], send[2][1200];
static uint8_t flight[2][FERRULE_DTLS_FLIGHT_SIZE];
static uint8_t client_scratch[FERRULE_TLS_CLIENT_SCRATCH_SIZE];
static uint8_t server_scratch[FERRULE_TLS_SERVER_SCRATCH_SIZE];
ferrule_tls_buffers_t client_buffers =
    FERRULE_DTLS_BUFFERS(receive[0], send[0], client_scratch, flight[0]);
ferrule_tls_buffers_t server_buffers =
    FERRULE_DTLS_BUFFERS(receive[1], send[1], server_scratch, flight[1]);
static bool awaits_hello;

ferrule_trust_t trust_in_ca(void) {
  return (ferrule_trust_t)FERRULE_TRUST(file_of("ca", "der"), ferrule_all_schemes,
                                        FERRULE_TIME_CLOCK(host_time));
}

static void destroy_pair(void) {
  ferrule_tls_destroy(client);
  ferrule_tls_destroy(server);
  ferrule_dtls_listener_destroy(&listener);
}

void configure_anonymous(const ferrule_client_version_t* version) {
  destroy_pair();
  OK(ferrule_tls_config_init_client(
      &client_config,
      version != NULL ? FERRULE_CLIENT_VERSIONS(version) : ferrule_all_client_versions,
      ferrule_all_suites, ferrule_all_groups));
  const ferrule_trust_t trust = trust_in_ca();
  OK(ferrule_tls_config_set_trust(&client_config, &trust));
  OK(ferrule_tls_config_init_server(&server_config, ferrule_all_server_versions, ferrule_all_suites,
                                    ferrule_all_groups));
}

void configure(const ferrule_client_version_t* version) {
  static ferrule_key_t key;
  configure_anonymous(version);
  const ferrule_bytes_t file = file_of("p256", "key");
  OK(ferrule_key_read_p256(&key, file.data, file.size, any_route, NULL));
  OK(ferrule_tls_config_add_identity(&server_config, file_of("p256", "der"), &key));
}

void start_tls(const char* name, ferrule_session_t* session) {
  static ferrule_tls_client_t tls_client;
  static ferrule_tls_server_t tls_server;
  destroy_pair();
  client = &tls_client.tls;
  server = &tls_server.tls;
  awaits_hello = false;
  OK(ferrule_tls_client_init(&tls_client, &client_config, name, generator(), &client_buffers,
                             session));
  OK(ferrule_tls_server_init(&tls_server, &server_config, generator(), &server_buffers));
}

void start_dtls(const char* name) {
  static uint8_t assemblies[1 + FERRULE_DTLS_ASSEMBLY_SIZE];
  destroy_pair();
  client = &dtls_client.tls;
  server = &dtls_server.tls;
  awaits_hello = true;
  OK(ferrule_dtls_client_init(&dtls_client, &client_config, name, generator(), &client_buffers,
                              NULL));
  OK(ferrule_dtls_listener_init(&listener, &server_config, generator(),
                                ferrule_buffer(assemblies + 1, FERRULE_DTLS_ASSEMBLY_SIZE)));
}

static size_t deliver(ferrule_bytes_t bytes, ferrule_tls_t* to) {
  const ferrule_buffer_t room = ferrule_tls_incoming(to);
  const size_t count = bytes.size < room.size ? bytes.size : room.size;
  if (count != 0) memcpy(room.data, bytes.data, count);
  ferrule_tls_received(to, count);
  return count;
}

static void listen_to(ferrule_bytes_t datagram) {
  ferrule_bytes_t reply;
  OK(ferrule_dtls_listener_take(&listener, datagram, bytes_of("first"), pair_time, &reply));
  deliver(reply, client);
  if (!ferrule_dtls_listener_has_admitted(&listener)) return;
  OK(ferrule_dtls_server_init(&dtls_server, &listener, generator(), &server_buffers));
  awaits_hello = false;
}

bool carry(ferrule_tls_t* from, ferrule_tls_t* to) {
  if ((ferrule_tls_poll(from, pair_time) & FERRULE_TLS_SEND) == 0) return false;
  const ferrule_bytes_t bytes = ferrule_tls_outgoing(from);
  size_t count = bytes.size;
  if (awaits_hello) {
    listen_to(bytes);
  } else {
    ferrule_tls_poll(to, pair_time);
    count = deliver(bytes, to);
  }
  ferrule_tls_sent(from, count);
  return count != 0;
}

void settle(void) {
  for (bool is_busy = true; is_busy;) {
    const unsigned events =
        ferrule_tls_poll(client, pair_time) | ferrule_tls_poll(server, pair_time);
    is_busy = (events & FERRULE_TLS_WORKING) != 0;
    is_busy |= carry(client, server);
    is_busy |= carry(server, client);
    /* Those calls polled too, and may have begun or ended some work. */
    is_busy |= ((ferrule_tls_poll(client, pair_time) | ferrule_tls_poll(server, pair_time)) &
                ~events) != 0;
  }
}

void connect_pair(void) {
  start_tls("server.example", NULL);
  settle();
}

static void check_one_way(ferrule_tls_t* from, ferrule_tls_t* to, const char* text) {
  OK(ferrule_tls_status(from));
  CHECK(ferrule_tls_is_established(from));
  CHECK(ferrule_tls_write(from, text, strlen(text)) == strlen(text));
  settle();
  char got[20] = {0};
  ferrule_tls_read(to, got, sizeof got - 1);
  CHECK_TEXT(got, text);
}

void check_conversation(void) {
  OK(ferrule_tls_status(server));
  check_one_way(client, server, "question");
  check_one_way(server, client, "answer");
}
