/* The mistakes that C lets through. */
#include "pair.h"

static ferrule_tls_client_t own;
static char text[FERRULE_DESCRIPTION_SIZE];

static void check_is_inert(ferrule_tls_t* tls, ferrule_status_t reason) {
  uint8_t byte = 0;
  CHECK(ferrule_tls_status(tls) == reason && ferrule_tls_update_keys(tls) == reason);
  CHECK(ferrule_tls_export_keys(tls, "x", NULL, 0, &byte, 1) == reason);
  CHECK_CONTAINS(ferrule_tls_describe(tls, text, sizeof text), ferrule_status_message(reason));
  CHECK(ferrule_tls_poll(tls, 0) == FERRULE_TLS_CLOSED && ferrule_tls_alert(tls) == -1);
  ferrule_tls_sent(tls, 1);
  ferrule_tls_received(tls, 1);
  ferrule_dtls_received_from(tls, 1, "a", 1);
  ferrule_tls_consumed(tls, 1);
  ferrule_tls_transport_closed(tls);
  ferrule_tls_close(tls);
  ferrule_dtls_set_mtu(tls, 300);
  CHECK(ferrule_tls_outgoing(tls).size + ferrule_tls_incoming(tls).size +
            ferrule_tls_data(tls).size ==
        0);
  CHECK(ferrule_tls_read(tls, &byte, 1) + ferrule_tls_write(tls, &byte, 1) +
            ferrule_tls_write_room(tls) ==
        0);
  CHECK(!ferrule_tls_is_established(tls) && !ferrule_tls_is_resumed(tls) &&
        !ferrule_tls_has_shown_certificate(tls));
  CHECK(ferrule_tls_version(tls) == 0 && !ferrule_dtls_deadline(tls, NULL));
  CHECK(!*ferrule_tls_version_name(tls) && !*ferrule_tls_suite_name(tls) &&
        !*ferrule_tls_group_name(tls));
  CHECK(!*ferrule_tls_alpn(tls) && !*ferrule_tls_requested_name(tls));
  CHECK(ferrule_tls_client_fingerprint(tls) == NULL && ferrule_tls_client_psk(tls) == NULL);
  ferrule_tls_destroy(tls);
  ferrule_tls_destroy(tls);
}

static ferrule_status_t init_own(const ferrule_tls_config_t* config) {
  ferrule_tls_destroy(&own.tls);
  return ferrule_tls_client_init(&own, config, "server.example", generator(), &client_buffers,
                                 NULL);
}

TEST(a_connection_that_is_null_zero_copied_or_destroyed_does_nothing) {
  check_is_inert(NULL, ferrule_status_not_initialised);
  check_is_inert(&(ferrule_tls_t){0}, ferrule_status_not_initialised);
  configure(NULL);
  OK(init_own(&client_config));
  ferrule_tls_client_t copy = own;
  check_is_inert(&copy.tls, ferrule_status_not_initialised);
  CHECK((ferrule_tls_poll(&own.tls, 0) & FERRULE_TLS_SEND) != 0);
  ferrule_tls_destroy(&own.tls);
  check_is_inert(&own.tls, ferrule_status_not_initialised);
}

TEST(a_configuration_keeps_its_first_mistake_for_its_connections) {
  configure(NULL);
  GIVES(list_too_long,
        ferrule_tls_config_set_alpn(&client_config, FERRULE_TEXTS("a", "b", "c", "d", "e")));
  GIVES(list_too_long, ferrule_tls_config_set_budget(&client_config, 1));
  GIVES(list_too_long, init_own(&client_config));
  check_is_inert(&own.tls, ferrule_status_list_too_long);
}

#define SPOILS(wanted, ...) (configure(NULL), GIVES(wanted, __VA_ARGS__))

TEST(each_setting_refuses_what_it_cannot_hold) {
  ferrule_psk_t psks[2];
  ferrule_tickets_t tickets = {0};
  ferrule_key_t key = {0};
  const ferrule_group_t* const x = &ferrule_x25519;
  SPOILS(wrong_role, ferrule_tls_config_allow_anonymous_clients(&client_config));
  SPOILS(wrong_role, ferrule_tls_config_set_tickets(&client_config, &tickets));
  SPOILS(wrong_role, ferrule_tls_config_list_certificate_curves(&server_config));
  SPOILS(wrong_role, init_own(&server_config));
  SPOILS(wrong_role, ferrule_dtls_listener_init(&listener, &client_config, generator(),
                                                ferrule_buffer(NULL, 0)));
  SPOILS(workspace_too_small, ferrule_dtls_listener_init(&listener, &server_config, generator(),
                                                         ferrule_buffer(text, sizeof text)));
  SPOILS(not_initialised, ferrule_tls_config_set_tickets(&server_config, &tickets));
  SPOILS(not_initialised,
         ferrule_tls_config_add_identity(&client_config, file_of("p256", "der"), &key));
  SPOILS(list_too_long, ferrule_tls_config_set_psks(&client_config, psks, 2));
  SPOILS(list_too_long, ferrule_tls_config_init_client(&client_config, NULL, NULL,
                                                       FERRULE_GROUPS(x, x, x, x, x, x)));
  SPOILS(record_limit_invalid, ferrule_tls_config_set_record_limit(&client_config, 0x10000 + 512));
  SPOILS(argument_invalid, ferrule_tls_config_set_psks(&server_config, NULL, 1));
  SPOILS(argument_invalid, ferrule_tls_config_set_trust(&client_config, NULL));
  SPOILS(argument_invalid, ferrule_tls_config_set_dtls(&client_config, NULL));
  SPOILS(argument_invalid,
         ferrule_tls_config_set_dtls(&client_config,
                                     &(ferrule_dtls_settings_t){.connection_id_size = 8}));
  const ferrule_tls_config_t copy = server_config;
  GIVES(not_initialised, init_own(&copy));
}

TEST(a_client_does_not_start_without_lists_trust_a_name_randomness_or_buffers) {
  configure(NULL);
  GIVES(peer_name_malformed,
        ferrule_tls_client_init(&own, &client_config, NULL, generator(), &client_buffers, NULL));
  ferrule_tls_destroy(&own.tls);
  GIVES(not_initialised,
        ferrule_tls_client_init(&own, &client_config, "a", NULL, &client_buffers, NULL));
  GIVES(not_initialised, ferrule_tls_client_init(&own, &client_config, "a", generator(),
                                                 &client_buffers, &(ferrule_session_t){0}));
  CHECK(ferrule_tls_client_init(&own, &client_config, "a", generator(), NULL, NULL) != FERRULE_OK);
  CHECK_CONTAINS(ferrule_tls_describe(&own.tls, text, sizeof text), "too small");

  ferrule_tls_config_init_client(&client_config, ferrule_all_client_versions, ferrule_all_suites,
                                 ferrule_all_groups);
  GIVES(no_way_to_authenticate, init_own(&client_config));
  ferrule_tls_config_init_client(&client_config, NULL, ferrule_all_suites, ferrule_all_groups);
  const ferrule_trust_t trust = trust_in_ca();
  ferrule_tls_config_set_trust(&client_config, &trust);
  GIVES(no_versions_listed, init_own(&client_config));

  ferrule_psk_t never_set = {0};
  ferrule_tls_config_init_client(&client_config, ferrule_all_client_versions, ferrule_all_suites,
                                 NULL);
  ferrule_tls_config_set_psks(&client_config, &never_set, 1);
  GIVES(psk_invalid, init_own(&client_config));
  ferrule_tls_config_set_psks(&server_config, &never_set, 1);
  ferrule_tls_server_t own_server;
  GIVES(psk_invalid,
        ferrule_tls_server_init(&own_server, &server_config, generator(), &server_buffers));
  ferrule_tls_destroy(&own_server.tls);
}

TEST(null_for_what_a_call_sets_up_or_fills_in_is_refused) {
  const ferrule_bytes_t none = {NULL, 0};
  const ferrule_buffer_t no_room = {NULL, 0};
  ferrule_key_t key;
  ferrule_session_t session;
  ferrule_tickets_t tickets;
  size_t size = 0;
  const ferrule_status_t statuses[] = {
      ferrule_tls_config_init_client(NULL, NULL, NULL, NULL),
      ferrule_tls_config_init_server(NULL, NULL, NULL, NULL),
      ferrule_tls_client_init(NULL, NULL, NULL, NULL, NULL, NULL),
      ferrule_tls_server_init(NULL, NULL, NULL, NULL),
      ferrule_dtls_client_init(NULL, NULL, NULL, NULL, NULL, NULL),
      ferrule_dtls_server_init(NULL, NULL, NULL, NULL),
      ferrule_dtls_listener_init(NULL, NULL, NULL, no_room),
      ferrule_dtls_listener_take(NULL, none, none, 0, NULL),
      ferrule_session_init(NULL, NULL),
      ferrule_session_init(&session, NULL),
      ferrule_session_init(
          &session, &(ferrule_session_settings_t){.memory = {NULL, 500}, .clock = host_time}),
      ferrule_session_init(&session,
                           &(ferrule_session_settings_t){.context = {NULL, 8}, .clock = host_time}),
      ferrule_dtls_listener_init(&listener, NULL, NULL,
                                 ferrule_buffer(NULL, FERRULE_DTLS_ASSEMBLY_SIZE)),
      ferrule_tickets_init(NULL, host_time, 0),
      ferrule_tickets_init(&tickets, NULL, 0),
      ferrule_certificates_read(none, no_room, NULL, NULL),
      ferrule_crls_read(none, no_room, NULL, NULL),
      ferrule_certificate_parse(NULL, none),
      ferrule_verify_chain(NULL, NULL, NULL),
      ferrule_verify_chain(NULL, &(ferrule_verification_t){0}, NULL),
      ferrule_key_read_p256(NULL, NULL, 0, any_route, NULL),
      ferrule_key_read_rsa(NULL, NULL, 0, any_route, NULL),
      ferrule_key_in_device_p256(NULL, NULL),
      ferrule_key_in_device_p256(&key, NULL),
      ferrule_key_from_signer_p256(NULL, NULL),
      ferrule_key_from_signer_rsa(&key, NULL),
      ferrule_key_from_signer_rsa(&key, &(ferrule_signer_t){0}),
      ferrule_key_write_public(NULL, NULL, 0, NULL),
      ferrule_request_write(NULL, NULL, generator(), NULL, 0, &size),
      ferrule_device_key_generate(0, 0, false, NULL, 0, NULL),
      ferrule_device_key_load(NULL, 0, none),
      ferrule_random_fill(generator(), NULL, 1)};
  for (size_t i = 0; i < COUNT(statuses); ++i) GIVES(argument_invalid, statuses[i]);
}

TEST(null_elsewhere_is_not_followed) {
  ferrule_key_t key;
  ferrule_random_t random;
  ferrule_bytes_t bundle;
  uint8_t byte;
  GIVES(no_private_key, ferrule_key_read_p256(&key, NULL, 100, any_route, NULL));
  GIVES(no_certificate, ferrule_certificates_read(ferrule_bytes(NULL, 100),
                                                  ferrule_buffer(NULL, 100), &bundle, NULL));
  GIVES(not_initialised, ferrule_key_check(NULL, bundle));
  GIVES(not_initialised, ferrule_tls_config_set_budget(NULL, 1));
  GIVES(not_initialised, ferrule_dtls_listener_take(NULL, bundle, bundle, 0, &bundle));
  ferrule_random_init(&random, NULL);
  GIVES(entropy_unavailable, ferrule_random_fill(&random, &byte, 1));
  CHECK(ferrule_bundle_next(NULL).size == 0 && ferrule_session_saved(NULL).size == 0);
  CHECK(!ferrule_certificate_matches(NULL, "a") && !ferrule_dtls_server_began_with(NULL, NULL));
  CHECK(!ferrule_dtls_listener_has_admitted(NULL) && !ferrule_dtls_is_client_hello(NULL, 100));
  CHECK(ferrule_format_time(0, NULL, 100) == NULL && ferrule_tls_describe(NULL, NULL, 100) == NULL);
  CHECK(ferrule_failure_describe(NULL, text, sizeof text) == text);
  CHECK_TEXT(ferrule_format_alt_names(NULL, text, sizeof text), "");
  ferrule_random_init(NULL, NULL);
  ferrule_random_destroy(NULL);
  ferrule_key_destroy(NULL);
  ferrule_psk_init(NULL, bundle, bundle);
  ferrule_session_forget(NULL);
  ferrule_tickets_revoke_all(NULL);
  ferrule_tickets_destroy(NULL);
  ferrule_dtls_listener_destroy(NULL);
  ferrule_wipe(NULL, 100);
}

TEST(a_number_that_is_no_status_is_not_taken_for_one) {
  CHECK_TEXT(ferrule_status_name(ferrule_status_certificate_expired), "certificate_expired");
  CHECK_TEXT(ferrule_status_name(0x10000), ferrule_status_name(-1));
  CHECK(strcmp(ferrule_status_message(0x10000), ferrule_status_message(FERRULE_OK)) != 0);
}
