/* The client blocks, on a transport that runs the server and owns the clock. */
#include "pair.h"

static struct {
  size_t most;      /* That one call moves in TLS. */
  unsigned to_lose; /* Of the datagrams sent next. */
  ptrdiff_t ending; /* What `receive` returns when the server has nothing to say. */
  bool send_is_broken;
  bool has_noise; /* A datagram that is not DTLS arrives each millisecond. */
  bool has_datagrams;
  size_t heard; /* What the TLS server dropped to make room for more. */
} wire;

static ptrdiff_t wire_send(void* context, const uint8_t* data, size_t size) {
  CHECK(context == &wire);
  if (wire.send_is_broken) return -1;
  if (wire.to_lose > 0) return --wire.to_lose, (ptrdiff_t)size;
  if (wire.has_datagrams) return carry(client, server), (ptrdiff_t)size;

  ferrule_tls_poll(server, 0);
  wire.heard += ferrule_tls_data(server).size;
  ferrule_tls_consumed(server, SIZE_MAX);
  ferrule_tls_poll(server, 0);
  const ferrule_buffer_t room = ferrule_tls_incoming(server);
  if (room.size == 0) return (ptrdiff_t)size;
  if (size > room.size) size = room.size;
  if (size > wire.most) size = wire.most;
  memcpy(room.data, data, size);
  ferrule_tls_received(server, size);
  return (ptrdiff_t)size;
}

static ptrdiff_t wire_receive(void* context, uint8_t* buffer, size_t size,
                              ferrule_milliseconds_t timeout) {
  CHECK(context == &wire);
  ferrule_tls_poll(server, pair_time);
  const ferrule_bytes_t ready = ferrule_tls_outgoing(server);
  if (ready.size == 0 && wire.has_noise) return ++pair_time, buffer[0] = 0, 1;
  if (ready.size == 0) return pair_time += timeout, wire.ending;
  if (size > ready.size) size = ready.size;
  if (size > wire.most) size = wire.most;
  memcpy(buffer, ready.data, size);
  ferrule_tls_sent(server, size);
  return (ptrdiff_t)size;
}

static ferrule_milliseconds_t wire_now(void* context) {
  CHECK(context == &wire);
  return pair_time;
}

static const ferrule_transport_t transport = {wire_send, wire_receive, wire_now, &wire, 5000};

static void begin(bool has_datagrams, const char* name) {
  memset(&wire, 0, sizeof wire);
  wire.most = SIZE_MAX;
  wire.ending = FERRULE_TIMED_OUT;
  wire.has_datagrams = has_datagrams;
  pair_time = UINT32_MAX - 2000; /* It wraps soon. */
  configure(NULL);
  has_datagrams ? start_dtls(name) : start_tls(name, NULL);
}

static void server_says(const char* text) {
  ferrule_tls_poll(server, pair_time);
  CHECK(ferrule_tls_write(server, text, strlen(text)) == strlen(text));
}

static ferrule_status_t collect(void* context, const uint8_t* data, size_t size) {
  strncat(context, (const char*)data, size);
  return FERRULE_OK;
}

static ferrule_status_t decline(void* context, const uint8_t* data, size_t size) {
  (void)context, (void)data, (void)size;
  return -5;
}

TEST(a_conversation_survives_a_transport_that_moves_one_byte_at_a_time) {
  char got[20] = "";
  size_t count = 0;
  begin(false, "server.example");
  wire.most = 1;
  OK(ferrule_blocking_write(client, &transport, "question", 8));
  ferrule_tls_poll(server, 0);
  CHECK(ferrule_tls_read(server, got, sizeof got) == 8);
  server_says("answer");
  OK(ferrule_blocking_read(client, &transport, got, 2, &count));
  CHECK(same(ferrule_bytes(got, count), bytes_of("an")));

  ferrule_tls_close(server);
  got[0] = '\0';
  CHECK(ferrule_blocking_read_to_end(client, &transport, decline, NULL) == -5);
  OK(ferrule_blocking_read_to_end(client, &transport, collect, got));
  CHECK_TEXT(got, "swer");
  OK(ferrule_blocking_read(client, &transport, got, sizeof got, &count));
  CHECK(count == 0 && ferrule_tls_poll(server, 0) == FERRULE_TLS_CLOSED);
  GIVES(connection_closing, ferrule_blocking_write(client, &transport, "late", 4));
}

TEST(a_write_longer_than_the_buffer_goes_whole_under_a_budget_too) {
  static const uint8_t zeros[10000];
  begin(false, "server.example");
  OK(ferrule_tls_config_set_budget(&client_config, 1));
  start_tls("server.example", NULL);
  OK(ferrule_blocking_write(client, &transport, zeros, sizeof zeros));
  ferrule_tls_poll(server, 0);
  CHECK(wire.heard + ferrule_tls_data(server).size == sizeof zeros);
}

TEST(a_timeout_harms_nothing_but_a_cut_stream_is_a_failure) {
  char got[20] = "";
  size_t count = 1;
  begin(false, "server.example");
  GIVES(transport_timed_out, ferrule_blocking_read(client, &transport, got, sizeof got, &count));
  CHECK(count == 0);
  server_says("half");
  wire.ending = 0;
  GIVES(connection_truncated, ferrule_blocking_read_to_end(client, &transport, collect, got));
  CHECK_TEXT(got, "half");

  begin(false, "server.example");
  wire.send_is_broken = true;
  CHECK(ferrule_blocking_handshake(client, &transport) != FERRULE_OK);
}

TEST(a_failed_handshake_sends_its_alert_and_no_data) {
  begin(false, "other.example");
  GIVES(name_mismatch, ferrule_blocking_write(client, &transport, "secret", 6));
  ferrule_tls_poll(server, 0);
  GIVES(alert_received, ferrule_tls_status(server));
  CHECK(wire.heard == 0);
}

TEST(close_reaches_the_peer) {
  begin(false, "server.example");
  OK(ferrule_blocking_handshake(client, &transport));
  OK(ferrule_blocking_close(client, &transport));
  settle();
  CHECK(ferrule_tls_poll(server, 0) == FERRULE_TLS_CLOSED);
  OK(ferrule_tls_status(server));
}

TEST(dtls_repeats_what_is_lost_and_never_splits_a_datagram) {
  static const uint8_t zeros[2000];
  begin(true, "server.example");
  wire.to_lose = 2;
  const ferrule_milliseconds_t start = pair_time;
  OK(ferrule_blocking_handshake(client, &transport));
  CHECK(pair_time - start == 1000 + 2000); /* RFC 9147, 5.8.2. */
  settle();
  const size_t room = ferrule_tls_write_room(client);
  GIVES(datagram_too_long, ferrule_blocking_write(client, &transport, zeros, room + 1));
  OK(ferrule_blocking_write(client, &transport, zeros, room));
  ferrule_tls_poll(server, pair_time);
  CHECK(ferrule_tls_data(server).size == room);
}

TEST(a_dtls_datagram_stays_whole_when_a_key_update_is_due) {
  static const uint8_t zeros[2000];
  begin(true, "server.example");
  OK(ferrule_blocking_handshake(client, &transport));
  settle();
  const size_t room = ferrule_tls_write_room(client);
  OK(ferrule_tls_update_keys(client));
  OK(ferrule_blocking_write(client, &transport, zeros, room));
  ferrule_tls_poll(server, pair_time);
  CHECK(ferrule_tls_data(server).size == room);
}

TEST(a_dtls_call_ends_in_time_through_silence_and_through_noise) {
  for (int has_noise = 0; has_noise < 2; ++has_noise) {
    begin(true, "server.example");
    wire.to_lose = 100;
    wire.has_noise = has_noise;
    const ferrule_milliseconds_t start = pair_time;
    GIVES(transport_timed_out, ferrule_blocking_handshake(client, &transport));
    CHECK(pair_time - start >= 5000 && pair_time - start <= 5002);
    wire.to_lose = 0;
    OK(ferrule_blocking_handshake(client, &transport));
  }
}

TEST(a_missing_callback_or_argument_is_named) {
  char got[1];
  size_t count = 1;
  begin(true, "server.example");
  GIVES(transport_incomplete, ferrule_blocking_handshake(client, NULL));
  GIVES(transport_incomplete,
        ferrule_blocking_close(client, &(ferrule_transport_t){.send = wire_send}));
  begin(true, "server.example");
  GIVES(transport_incomplete,
        ferrule_blocking_handshake(
            client, &(ferrule_transport_t){.send = wire_send, .receive = wire_receive}));
  GIVES(not_initialised, ferrule_blocking_handshake(NULL, &transport));
  GIVES(argument_invalid, ferrule_blocking_write(client, &transport, NULL, 1));
  GIVES(argument_invalid, ferrule_blocking_read(client, &transport, got, 1, NULL));
  GIVES(output_too_small, ferrule_blocking_read(client, &transport, NULL, 1, &count));
  GIVES(argument_invalid, ferrule_blocking_read_to_end(client, &transport, NULL, NULL));
  CHECK(count == 0);
}
