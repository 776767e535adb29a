#include "pair.h"

static char text[FERRULE_DESCRIPTION_SIZE];
static ferrule_failure_t failure;

static ferrule_status_t verify(const ferrule_trust_t* trust, const char* chain, const char* name) {
  static uint8_t workspace[16000];
  const size_t size = ferrule_verify_workspace_size(trust, 2);
  CHECK(size <= sizeof workspace);
  const ferrule_verification_t verification = {
      .chain = file_of(chain, "der"), .name = name, .workspace = {workspace, size}};
  return ferrule_verify_chain(trust, &verification, &failure);
}

TEST(a_pem_file_becomes_the_der_that_openssl_wrote) {
  uint8_t room[4000];
  ferrule_bytes_t bundle;
  OK(ferrule_certificates_read(file_of("both", "pem"), ferrule_buffer(room, sizeof room), &bundle,
                               NULL));
  CHECK(same(ferrule_bundle_next(&bundle), file_of("p256", "der")));
  CHECK(same(ferrule_bundle_next(&bundle), file_of("ca", "der")));
  CHECK(ferrule_bundle_next(&bundle).size == 0);
  OK(ferrule_crls_read(file_of("crl", "pem"), ferrule_buffer(room, sizeof room), &bundle, NULL));
  CHECK(same(bundle, file_of("crl", "der")));

  GIVES(key_instead_of_certificate,
        ferrule_certificates_read(file_of("p256", "key"), ferrule_buffer(room, sizeof room),
                                  &bundle, &failure));
  CHECK(bundle.size == 0);
  const ferrule_failure_t copy = failure;
  CHECK_CONTAINS(ferrule_failure_describe(&copy, text, sizeof text),
                 ferrule_status_message(ferrule_status_key_instead_of_certificate));
  GIVES(output_too_small, ferrule_certificates_read(file_of("both", "pem"),
                                                    ferrule_buffer(room, 100), &bundle, NULL));
}

TEST(a_certificate_shows_its_fields) {
  ferrule_certificate_t leaf, root;
  OK(ferrule_certificate_parse(&leaf, file_of("p256", "der")));
  OK(ferrule_certificate_parse(&root, file_of("ca", "der")));
  CHECK(root.is_ca && !leaf.is_ca && same(leaf.issuer, root.subject));
  CHECK(same(leaf.serial_number, bytes_of("\x12\x34")));
  CHECK(same(leaf.public_key, file_of("p256", "spki")));
  CHECK(leaf.not_before <= host_time() && leaf.not_after - leaf.not_before >= 30 * 86400 - 1);
  CHECK_TEXT(ferrule_format_name(leaf.subject, text, sizeof text), "CN=p256");
  CHECK_TEXT(ferrule_format_alt_names(&leaf, text, sizeof text),
             "DNS:server.example, IP:127.0.0.1");
  CHECK_TEXT(ferrule_format_time(INT64_C(1) << 31, text, sizeof text), "2038-01-19T03:14:08Z");
  CHECK(strlen(ferrule_format_time(0, text, 8)) < 8);
  CHECK(ferrule_certificate_matches(&leaf, "SERVER.example") &&
        ferrule_certificate_matches(&leaf, "127.0.0.1"));
  CHECK(!ferrule_certificate_matches(&leaf, "example") &&
        !ferrule_certificate_matches(&leaf, NULL));

  CHECK(ferrule_certificate_parse(&leaf, ferrule_bytes(root.der.data, root.der.size - 1)) !=
        FERRULE_OK);
  CHECK(leaf.der.data == NULL && leaf.subject.size == 0 &&
        !ferrule_certificate_matches(&leaf, "ca"));
}

TEST(a_chain_needs_its_root_its_name_and_its_scheme) {
  ferrule_trust_t trust = trust_in_ca();
  OK(verify(&trust, "p256", "server.example"));
  GIVES(name_mismatch, verify(&trust, "p256", "other.example"));
  CHECK_CONTAINS(ferrule_failure_describe(&failure, text, sizeof text), "other.example");
  GIVES(peer_name_malformed, verify(&trust, "p256", NULL));
  trust.schemes = FERRULE_SCHEMES(&ferrule_ed25519);
  GIVES(scheme_not_listed, verify(&trust, "p256", "server.example"));
  trust = trust_in_ca();
  trust.anchors = file_of("narrow", "der");
  GIVES(unknown_issuer, verify(&trust, "p256", "server.example"));
}

TEST(the_purpose_is_checked_and_the_name_is_left_out_only_on_request) {
  static uint8_t workspace[16000];
  const ferrule_trust_t trust = trust_in_ca();
  ferrule_verification_t verification = {
      .chain = file_of("p256", "der"), .any_name = true, .workspace = FERRULE_ARRAY(workspace)};
  OK(ferrule_verify_chain(&trust, &verification, NULL));
  verification.purpose = FERRULE_PURPOSE_CLIENT;
  GIVES(wrong_extended_key_usage, ferrule_verify_chain(&trust, &verification, NULL));
  verification.purpose = FERRULE_PURPOSE_ANY;
  OK(ferrule_verify_chain(&trust, &verification, NULL));
  verification.name = "server.example";
  GIVES(argument_invalid, ferrule_verify_chain(&trust, &verification, NULL));
  verification.any_name = false;
  verification.purpose = 256;
  GIVES(argument_invalid, ferrule_verify_chain(&trust, &verification, NULL));
}

TEST(each_time_policy_judges_the_dates_in_its_way) {
  const ferrule_time_t early = host_time() - 86400, late = host_time() + 31 * 86400;
  const struct {
    ferrule_time_policy_t time;
    ferrule_status_t wanted;
  } rows[] = {{FERRULE_TIME_AT(early), ferrule_status_certificate_not_yet_valid},
              {FERRULE_TIME_AT(late), ferrule_status_certificate_expired},
              {FERRULE_TIME_AT_LEAST(early), FERRULE_OK},
              {FERRULE_TIME_AT_LEAST(late), ferrule_status_certificate_expired},
              {FERRULE_TIME_UNCHECKED, FERRULE_OK},
              {FERRULE_TIME_CLOCK(NULL), ferrule_status_clock_not_set},
              {{0}, ferrule_status_clock_not_set}};
  ferrule_trust_t trust = trust_in_ca();
  for (size_t i = 0; i < COUNT(rows); ++i) {
    trust.time = rows[i].time;
    CHECK(verify(&trust, "p256", "server.example") == rows[i].wanted);
  }
}

TEST(pins_revocation_and_name_constraints_are_enforced) {
  ferrule_pin_t pin;
  memcpy(pin.digest, file_of("p256", "pin").data, sizeof pin.digest);
  ferrule_trust_t trust = trust_in_ca();
  trust.pins = (ferrule_pins_t)FERRULE_PINS(&pin, 1);
  OK(verify(&trust, "p256", "server.example"));
  GIVES(pin_mismatch, verify(&trust, "p384", "server.example"));

  const ferrule_bytes_t crl = file_of("crl", "der");
  trust = trust_in_ca();
  trust.crls = (ferrule_crls_t)FERRULE_CRLS(crl.data, crl.size, FERRULE_CRL_FOR_ALL);
  OK(verify(&trust, "p384", "server.example"));
  GIVES(certificate_revoked, verify(&trust, "p256", "server.example"));
  configure(NULL);
  OK(ferrule_tls_config_set_trust(&client_config, &trust));
  connect_pair();
  GIVES(certificate_revoked, ferrule_tls_status(client));

  trust = trust_in_ca();
  trust.anchors = file_of("narrow", "der");
  GIVES(unsupported_name_constraints, verify(&trust, "outsider", "server.example"));
  trust.name_constraints = &ferrule_name_constraints;
  GIVES(name_not_permitted, verify(&trust, "outsider", "server.example"));
}

TEST(a_check_that_was_filled_in_by_hand_is_refused_and_not_passed_over) {
  const ferrule_pin_t pin = {{0}};
  const ferrule_bytes_t crl = file_of("crl", "der");
  ferrule_trust_t trusts[] = {trust_in_ca(), trust_in_ca(), trust_in_ca(), trust_in_ca(),
                              trust_in_ca()};
  trusts[0].pins = (ferrule_pins_t){.keys = &pin, .count = 1};
  trusts[1].pins = (ferrule_pins_t)FERRULE_PINS(NULL, 1);
  trusts[2].crls = (ferrule_crls_t){.lists = crl};
  trusts[3].crls = (ferrule_crls_t)FERRULE_CRLS(crl.data, crl.size, 3);
  trusts[4].crls = (ferrule_crls_t)FERRULE_CRLS(NULL, crl.size, FERRULE_CRL_FOR_NONE);
  for (size_t i = 0; i < COUNT(trusts); ++i) {
    GIVES(argument_invalid, verify(&trusts[i], "p256", "server.example"));
    CHECK(ferrule_verify_workspace_size(&trusts[i], 2) == 0);
  }
}
