// The C API, on P-256. The guest wipes none of its objects and buffers.
#include <algorithm>

#include "base/memory.hpp"
#include "ferrule/c/ferrule.h"
#include "guest.hpp"

#define FERRULE_WATCH_C(name, ...) FERRULE_WATCH(name, static_cast<Status>(__VA_ARGS__))

namespace ferrule::test::guest {
namespace {

struct CSide {
  ferrule_tls_buffers_t buffers() {
    return {{receive, sizeof receive}, {send, sizeof send}, {scratch, sizeof scratch}, {}, {}};
  }

  ferrule_tls_config_t config;
  std::uint8_t receive[1024 + FERRULE_TLS_RECORD_OVERHEAD], send[1024],
      scratch[FERRULE_TLS_CLIENT_SCRATCH_SIZE];
};

void carry_in_c(ferrule_tls_t* from, ferrule_tls_t* to) {
  (void)watched("c-tls-poll", [&] { return ferrule_tls_poll(from, 0), Status::ok; });
  const ferrule_bytes_t outgoing = ferrule_tls_outgoing(from);
  const ferrule_buffer_t room = ferrule_tls_incoming(to);
  const Bytes part{outgoing.data, std::min(outgoing.size, room.size)};
  show_public("sent", part);
  copy_bytes(part, {room.data, room.size});
  ferrule_tls_received(to, part.size());
  ferrule_tls_sent(from, part.size());
}

Status connect_in_c(const ferrule_trust_t& trust, ferrule_bytes_t chain, const ferrule_key_t& key,
                    ferrule_random_t& random) {
  static constexpr const ferrule_client_version_t* client_versions[] = {&ferrule_tls13_client, {}};
  static constexpr const ferrule_server_version_t* server_versions[] = {&ferrule_tls13_server, {}};
  static constexpr const ferrule_suite_t* suites[] = {&ferrule_tls13_aes128_gcm_sha256, {}};
  static constexpr const ferrule_group_t* groups[] = {&ferrule_secp256r1, {}};
  static CSide clients, servers;
  ferrule_tls_client_t client;
  ferrule_tls_server_t server;
  const ferrule_tls_buffers_t buffers[] = {clients.buffers(), servers.buffers()};
  ferrule_tls_config_init_client(&clients.config, client_versions, suites, groups);
  ferrule_tls_config_init_server(&servers.config, server_versions, suites, groups);
  ferrule_tls_config_set_trust(&clients.config, &trust);
  ferrule_tls_config_add_identity(&servers.config, chain, &key);
  const auto log = [](void* /*context*/, const char* line, std::size_t size) {
    show_secret("key log", bytes_of({line, size}));
  };
  ferrule_tls_config_set_key_log(&clients.config, log, nullptr);
  FERRULE_WATCH_C("c-tls-init", ferrule_tls_client_init(&client, &clients.config, "server.example",
                                                        &random, &buffers[0], nullptr));
  FERRULE_WATCH_C("c-tls-init",
                  ferrule_tls_server_init(&server, &servers.config, &random, &buffers[1]));
  for (int turn = 0; turn < 40; ++turn) {
    carry_in_c(&client.tls, &server.tls);
    carry_in_c(&server.tls, &client.tls);
  }
  FERRULE_TRY(static_cast<Status>(ferrule_tls_status(&client.tls)));
  FERRULE_TRY(static_cast<Status>(ferrule_tls_status(&server.tls)));
  FERRULE_WATCH("c-tls-write",
                ferrule_tls_write(&server.tls, "hello", 5) == 5 ? Status::ok : Status::wrong_state);
  ferrule_tls_destroy(&client.tls);
  ferrule_tls_destroy(&server.tls);
  return Status::ok;
}

// The inputs are a key's file, its certificate and the root.
Status c_calls(Inputs in) {
  static constexpr const ferrule_scheme_t* schemes[] = {&ferrule_ecdsa_p256_sha256, {}};
  ferrule_key_t key;
  ferrule_random_t random;
  std::uint8_t workspace[4096], output[1024];
  std::size_t size = 0;
  const ferrule_bytes_t chain{in[1].data(), in[1].size()};
  ferrule_trust_t trust{};
  trust.anchors = {in[2].data(), in[2].size()};
  trust.schemes = schemes;
  trust.time = FERRULE_TIME_UNCHECKED;
  trust.name_constraints = &ferrule_name_constraints;
  ferrule_verification_t verification{};
  verification.chain = chain;
  verification.name = "server.example";
  verification.workspace = {workspace, sizeof workspace};
  const ferrule_request_t request{"CN=device-1", nullptr, false, verification.workspace};

  ferrule_random_init(&random, &c_entropy);
  FERRULE_WATCH_C("c-key-read",
                  ferrule_key_read_p256(&key, in[0].data(), in[0].size(), {}, nullptr));
  FERRULE_WATCH_C("c-verify-chain", ferrule_verify_chain(&trust, &verification, nullptr));
  FERRULE_WATCH_C("c-request",
                  ferrule_request_write(&request, &key, &random, output, sizeof output, &size));
  FERRULE_TRY(connect_in_c(trust, chain, key, random));
  ferrule_key_destroy(&key);
  ferrule_random_destroy(&random);
  return Status::ok;
}

constexpr Scenario c_api[] = {{"c", c_calls}};

}  // namespace

constinit const Scenarios c_scenarios{c_api};

}  // namespace ferrule::test::guest
