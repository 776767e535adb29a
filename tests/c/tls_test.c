#include "pair.h"

static const ferrule_client_version_t* const both_versions[] = {&ferrule_tls12_client,
                                                                &ferrule_tls13_client};

TEST(each_version_connects_and_says_what_was_agreed) {
  static const struct {
    unsigned number;
    const char *name, *suite;
  } wanted[] = {{0x0303, "TLS 1.2", "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256"},
                {0x0304, "TLS 1.3", "TLS_AES_128_GCM_SHA256"}};
  for (size_t i = 0; i < 2; ++i) {
    configure(both_versions[i]);
    OK(ferrule_tls_config_set_alpn(&client_config, FERRULE_TEXTS("h2", "mqtt")));
    OK(ferrule_tls_config_set_alpn(&server_config, FERRULE_TEXTS("mqtt")));
    start_tls("server.example", NULL);
    CHECK_TEXT(ferrule_tls_suite_name(client), "");
    CHECK_TEXT(ferrule_tls_version_name(server), "");
    settle();
    check_conversation();
    CHECK(ferrule_tls_version(client) == wanted[i].number);
    CHECK_TEXT(ferrule_tls_version_name(client), wanted[i].name);
    CHECK_TEXT(ferrule_tls_suite_name(client), wanted[i].suite);
    CHECK_TEXT(ferrule_tls_group_name(client), "x25519");
    CHECK_TEXT(ferrule_tls_alpn(client), "mqtt");
    CHECK_TEXT(ferrule_tls_requested_name(server), "server.example");
    CHECK(ferrule_tls_client_fingerprint(server) == NULL && ferrule_tls_client_psk(server) == NULL);
    CHECK(ferrule_tls_alert(client) == -1 && !ferrule_tls_is_resumed(client));
  }
}

TEST(a_constant_stands_for_the_algorithm_of_its_name) {
  configure(NULL);
  const ferrule_trust_t trust = trust_in_ca();
  ferrule_tls_config_init_client(&client_config, ferrule_all_client_versions,
                                 FERRULE_SUITES(&ferrule_ecdhe_ecdsa_aes256_ccm8),
                                 FERRULE_GROUPS(&ferrule_secp384r1));
  ferrule_tls_config_set_trust(&client_config, &trust);
  OK(ferrule_tls_config_list_certificate_curves(&client_config));
  connect_pair();
  check_conversation();
  CHECK_TEXT(ferrule_tls_suite_name(server), "TLS_ECDHE_ECDSA_WITH_AES_256_CCM_8");
  CHECK_TEXT(ferrule_tls_group_name(server), "secp384r1");
}

TEST(a_wrong_name_fails_with_its_reason_and_an_alert) {
  char text[FERRULE_DESCRIPTION_SIZE];
  configure(NULL);
  start_tls("other.example", NULL);
  settle();
  GIVES(name_mismatch, ferrule_tls_status(client));
  CHECK_CONTAINS(ferrule_tls_describe(client, text, sizeof text), "other.example");
  GIVES(alert_received, ferrule_tls_status(server));
  CHECK(ferrule_tls_alert(server) > 0 && ferrule_tls_alert(server) == ferrule_tls_alert(client));
  CHECK(ferrule_tls_poll(client, 0) == FERRULE_TLS_CLOSED && !ferrule_tls_is_established(client));
  CHECK_TEXT(ferrule_tls_requested_name(server), "");
}

TEST(data_is_consumed_in_parts_and_a_close_is_answered) {
  configure(NULL);
  connect_pair();
  CHECK(ferrule_tls_poll(client, 0) == (FERRULE_TLS_RECEIVE | FERRULE_TLS_WRITABLE));
  CHECK(ferrule_tls_write_room(client) > 1000 && ferrule_tls_write(client, "abcdef", 6) == 6);
  ferrule_tls_close(client);
  settle();
  CHECK((ferrule_tls_poll(server, 0) & FERRULE_TLS_DATA) != 0);
  ferrule_tls_consumed(server, 2);
  CHECK(same(ferrule_tls_data(server), bytes_of("cdef")));
  ferrule_tls_consumed(server, 100);
  settle();
  CHECK(ferrule_tls_poll(client, 0) == FERRULE_TLS_CLOSED);
  OK(ferrule_tls_status(client));

  connect_pair();
  ferrule_tls_transport_closed(client);
  settle();
  GIVES(connection_truncated, ferrule_tls_status(client));
}

TEST(a_server_knows_its_client_by_its_certificate) {
  ferrule_key_t key;
  const ferrule_bytes_t file = file_of("p384", "key");
  const ferrule_trust_t trust = trust_in_ca();
  configure(NULL);
  OK(ferrule_tls_config_set_trust(&server_config, &trust));
  connect_pair();
  GIVES(client_certificate_required, ferrule_tls_status(server));

  OK(ferrule_tls_config_allow_anonymous_clients(&server_config));
  connect_pair();
  check_conversation();
  CHECK(!ferrule_tls_has_shown_certificate(client));

  OK(ferrule_key_read_p384(&key, file.data, file.size, any_route, NULL));
  OK(ferrule_tls_config_add_identity(&client_config, file_of("p384", "der"), &key));
  connect_pair();
  check_conversation();
  CHECK(ferrule_tls_has_shown_certificate(client));
  CHECK(same(ferrule_bytes(ferrule_tls_client_fingerprint(server), 32), file_of("p384", "sha256")));
}

TEST(a_server_says_which_pre_shared_key_was_used) {
  ferrule_psk_t psks[2];
  ferrule_psk_init(&psks[0], bytes_of("first"), bytes_of("0123456789abcdef"));
  ferrule_psk_init_sha384(&psks[1], bytes_of("second"), bytes_of("fedcba9876543210"));
  for (size_t i = 0; i < 2; ++i) {
    configure_anonymous(NULL);
    ferrule_tls_config_init_client(&client_config, ferrule_all_client_versions, ferrule_all_suites,
                                   ferrule_all_groups);
    OK(ferrule_tls_config_set_psks(&client_config, &psks[i], 1));
    OK(ferrule_tls_config_set_psks(&server_config, psks, 2));
    start_tls(NULL, NULL);
    settle();
    check_conversation();
    CHECK(ferrule_tls_client_psk(server) == &psks[i]);
    CHECK_CONTAINS(ferrule_tls_suite_name(client), i == 0 ? "SHA256" : "SHA384");
  }
}

static ferrule_time_t seconds;
static ferrule_time_t read_seconds(void) { return seconds; }

static bool resumes(ferrule_session_t* session) {
  start_tls("server.example", session);
  settle();
  check_conversation();
  return ferrule_tls_is_resumed(client);
}

TEST(a_session_is_resumed_until_it_is_forgotten_revoked_or_old) {
  static uint8_t memory[FERRULE_SESSION_OVERHEAD + 400];
  static ferrule_session_t session;
  static ferrule_tickets_t tickets;
  const ferrule_session_settings_t settings = {
      .memory = FERRULE_ARRAY(memory), .clock = read_seconds, .max_age = 100};
  for (size_t i = 0; i < 2; ++i) {
    configure(both_versions[i]);
    OK(ferrule_tickets_init(&tickets, read_seconds, 0));
    OK(ferrule_tls_config_set_tickets(&server_config, &tickets));
    OK(ferrule_session_init(&session, &settings));
    CHECK(!resumes(&session) && resumes(&session));
    CHECK(ferrule_session_saved(&session).data == memory &&
          ferrule_session_saved(&session).size > 0);
    ferrule_session_forget(&session);
    CHECK(ferrule_session_saved(&session).size == 0 && !resumes(&session));
    ferrule_tickets_revoke_all(&tickets);
    CHECK(!resumes(&session) && resumes(&session));
    seconds += 101;
    CHECK(!resumes(&session));
    ferrule_tls_destroy(server);
    ferrule_tickets_destroy(&tickets);
    CHECK(memcmp(&tickets, &(ferrule_tickets_t){0}, sizeof tickets) == 0);
  }
}

TEST(both_sides_export_the_same_keys_and_only_version_1_3_updates_them) {
  for (size_t i = 0; i < 2; ++i) {
    uint8_t own[32], peers[32], with_empty_context[32];
    configure(both_versions[i]);
    connect_pair();
    OK(ferrule_tls_export_keys(client, "EXPORTER-test", NULL, 0, own, sizeof own));
    OK(ferrule_tls_export_keys(server, "EXPORTER-test", NULL, 0, peers, sizeof peers));
    OK(ferrule_tls_export_keys(server, "EXPORTER-test", "", 0, with_empty_context, 32));
    CHECK(memcmp(own, peers, 32) == 0);
    CHECK((memcmp(own, with_empty_context, 32) == 0) == (i == 1)); /* RFC 8446, 7.5. */
    GIVES(export_label_invalid, ferrule_tls_export_keys(client, NULL, NULL, 0, own, 32));
    GIVES(argument_invalid, ferrule_tls_export_keys(client, "x", NULL, 1, own, 32));
    GIVES(argument_invalid, ferrule_tls_export_keys(client, "x", NULL, 0, NULL, 32));
    CHECK(ferrule_tls_update_keys(client) == (i == 1 ? FERRULE_OK : ferrule_status_wrong_state));
    settle();
    check_conversation();
  }
}

static void see_leaf(void* context, size_t position, const uint8_t* der, size_t size) {
  *(bool*)context = position == 0 && same(ferrule_bytes(der, size), file_of("p256", "der"));
}

static void log_line(void* context, const char* line, size_t size) { strncat(context, line, size); }

TEST(the_observer_and_the_key_log_are_called_with_their_contexts) {
  bool has_seen_leaf = false;
  char log[2000] = "";
  configure(NULL);
  OK(ferrule_tls_config_set_observer(&client_config, see_leaf, &has_seen_leaf));
  OK(ferrule_tls_config_set_key_log(&client_config, log_line, log));
  connect_pair();
  CHECK(has_seen_leaf);
  CHECK_CONTAINS(log, "CLIENT_TRAFFIC_SECRET_0 ");

  has_seen_leaf = false;
  log[0] = '\0';
  OK(ferrule_tls_config_set_observer(&client_config, NULL, NULL));
  OK(ferrule_tls_config_set_key_log(&client_config, NULL, NULL));
  connect_pair();
  check_conversation();
  CHECK(!has_seen_leaf && log[0] == '\0');
}

TEST(the_record_limit_the_budget_and_the_route_take_effect) {
  configure(&ferrule_tls13_client);
  OK(ferrule_tls_config_set_record_limit(&client_config, 512));
  OK(ferrule_tls_config_set_budget(&client_config, 1));
  start_tls("server.example", NULL);
  CHECK((ferrule_tls_poll(client, 0) & FERRULE_TLS_WORKING) != 0);
  settle();
  check_conversation();
  CHECK(ferrule_tls_write_room(server) == 511); /* RFC 8449, section 4: the content type counts. */
  OK(ferrule_tls_config_set_budget(&client_config, 0));
  start_tls("server.example", NULL);
  CHECK((ferrule_tls_poll(client, 0) & FERRULE_TLS_WORKING) == 0);

  OK(ferrule_tls_config_set_route(&client_config, ferrule_route_hardware_only()));
  connect_pair();
  GIVES(no_engine, ferrule_tls_status(client));
}
