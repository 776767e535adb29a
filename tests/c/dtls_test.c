#include "pair.h"

static const ferrule_client_version_t* const both_versions[] = {&ferrule_dtls12_client,
                                                                &ferrule_dtls13_client};

TEST(each_version_connects_through_the_listener) {
  for (size_t i = 0; i < 2; ++i) {
    configure(both_versions[i]);
    start_dtls("server.example");
    settle();
    check_conversation();
    CHECK(ferrule_tls_version(server) == (i == 0 ? 0xfefd : 0xfefc));
    CHECK(same(ferrule_dtls_peer_address(server), bytes_of("first")));
    CHECK_TEXT(ferrule_tls_requested_name(server), "server.example");
    ferrule_dtls_set_mtu(client, 300);
    CHECK(ferrule_tls_write_room(client) > 200 && ferrule_tls_write_room(client) < 300);
  }
}

TEST(a_hello_in_fragments_is_joined_in_memory_of_any_alignment) {
  const ferrule_trust_t trust = trust_in_ca();
  configure(NULL);
  ferrule_tls_config_init_client(&client_config, FERRULE_CLIENT_VERSIONS(&ferrule_dtls13_client),
                                 ferrule_all_suites, FERRULE_GROUPS(&ferrule_x25519_ml_kem768));
  ferrule_tls_config_set_trust(&client_config, &trust);
  start_dtls("server.example");
  settle();
  check_conversation();
  CHECK_TEXT(ferrule_tls_group_name(client), "X25519MLKEM768");
}

TEST(the_timers_follow_the_settings) {
  const ferrule_dtls_settings_t settings = {
      .mtu = 256, .first_timeout = 100, .longest_timeout = 150, .max_retransmissions = 2};
  configure(NULL);
  OK(ferrule_tls_config_set_dtls(&client_config, &settings));
  start_dtls("server.example");
  ferrule_milliseconds_t now = 0, deadline = 0, deadlines[5] = {0};
  size_t count = 0;
  for (unsigned events; ((events = ferrule_tls_poll(client, now)) & FERRULE_TLS_CLOSED) == 0;) {
    if ((events & FERRULE_TLS_SEND) != 0) {
      CHECK(ferrule_tls_outgoing(client).size <= 256);
      ferrule_tls_sent(client, ferrule_tls_outgoing(client).size);
    } else {
      CHECK((events & FERRULE_TLS_TIMER) != 0 && ferrule_dtls_deadline(client, &deadline));
      CHECK(count < COUNT(deadlines));
      now = deadlines[count++] = deadline;
    }
  }
  GIVES(peer_silent, ferrule_tls_status(client));
  CHECK(deadlines[0] == 100 && deadlines[1] == 250 && !ferrule_dtls_deadline(client, &deadline));
}

TEST(a_connection_id_finds_the_connection_and_moves_its_address) {
  for (size_t i = 0; i < 2; ++i) {
    configure(both_versions[i]);
    ferrule_dtls_settings_t settings = {.use_connection_id = true};
    OK(ferrule_tls_config_set_dtls(&client_config, &settings));
    settings.connection_id_size = 8;
    OK(ferrule_tls_config_set_dtls(&server_config, &settings));
    start_dtls("server.example");
    settle();

    CHECK(ferrule_tls_write(client, "moved", 5) == 5);
    const ferrule_bytes_t datagram = ferrule_tls_outgoing(client);
    CHECK(ferrule_dtls_connection_id(server).size == 8);
    CHECK(same(ferrule_dtls_connection_id_in(datagram, 8), ferrule_dtls_connection_id(server)));
    CHECK(!ferrule_dtls_is_client_hello(datagram.data, datagram.size));
    memcpy(ferrule_tls_incoming(server).data, datagram.data, datagram.size);
    ferrule_dtls_received_from(server, datagram.size, "second", 6);
    ferrule_tls_poll(server, 0);
    CHECK(same(ferrule_tls_data(server), bytes_of("moved")));
    CHECK(same(ferrule_dtls_peer_address(server), bytes_of("second")));
  }
}

TEST(a_hello_makes_one_server_and_its_copy_is_known) {
  static uint8_t copy[1200];
  configure(&ferrule_dtls12_client);
  start_dtls("server.example");
  GIVES(wrong_state,
        ferrule_dtls_server_init(&dtls_server, &listener, generator(), &server_buffers));
  CHECK(carry(client, server));
  ferrule_tls_poll(client, 0);
  const ferrule_bytes_t hello = {copy, ferrule_tls_outgoing(client).size};
  memcpy(copy, ferrule_tls_outgoing(client).data, hello.size);
  CHECK(ferrule_dtls_is_client_hello(hello.data, hello.size));
  settle();
  CHECK(!ferrule_dtls_listener_has_admitted(&listener));

  ferrule_bytes_t reply;
  OK(ferrule_dtls_listener_take(&listener, hello, bytes_of("first"), 0, &reply));
  CHECK(reply.size == 0 && ferrule_dtls_server_began_with(&dtls_server, &listener));
  ferrule_dtls_listener_take(&listener, hello, bytes_of("elsewhere"), 0, &reply);
  CHECK(!ferrule_dtls_server_began_with(&dtls_server, &listener));
  CHECK(ferrule_dtls_listener_take(&listener, bytes_of("noise"), bytes_of("first"), 0, &reply) !=
        FERRULE_OK);
}

TEST(its_calls_leave_a_tls_connection_alone) {
  ferrule_milliseconds_t deadline = 7;
  configure(NULL);
  connect_pair();
  ferrule_dtls_set_mtu(client, 300);
  CHECK(!ferrule_dtls_deadline(client, &deadline) && deadline == 7);
  CHECK(ferrule_dtls_peer_address(server).size == 0 &&
        ferrule_dtls_connection_id(server).size == 0);
  check_conversation();
}
