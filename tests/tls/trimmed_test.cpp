// A trimmed client does what its configuration asks, and refuses what it has no code for.
#include "ferrule/tls/trimmed.hpp"

#include "tls/secrets.hpp"

using namespace ferrule;
using namespace ferrule::test;
using tls::Keep;

namespace {

// A constant configuration may point to what is filled in later.
std::array<std::uint8_t, 512> lasting_root;
tls::Psk lasting_psk;
LoggedSecrets* lasting_log = nullptr;
union LastingIdentity {
  constexpr LastingIdentity() : none{} {}
  char none;
  tls::Identity identity;
} constinit lasting;

constexpr std::array psk_suites{&tls::tls13_aes128_ccm_sha256, &tls::psk_aes128_ccm8};
constexpr std::array mixed_suites{&tls::tls13_aes128_gcm_sha256, &tls::ecdhe_psk_aes128_gcm_sha256,
                                  &tls::ecdhe_ecdsa_aes128_gcm_sha256};
constexpr std::array one_group{&tls::secp256r1};
constexpr std::array one_scheme{&pki::ecdsa_p256_sha256};
constexpr std::array<std::string_view, 1> only_coap{"coap"};

constexpr tls::ClientConfig psk_alone{.versions = tls::all_client_versions,
                                      .suites = psk_suites,
                                      .trust = tls::no_certificates,
                                      .psk = &lasting_psk};
constexpr tls::ClientConfig psk_and_group{.versions = tls::all_client_versions,
                                          .suites = mixed_suites,
                                          .groups = one_group,
                                          .trust = tls::no_certificates,
                                          .psk = &lasting_psk};
constexpr tls::ClientConfig certificates_alone{
    .versions = tls::all_client_versions,
    .suites = mixed_suites,
    .groups = one_group,
    .trust = pki::ChainPolicy{pki::TrustAnchors{lasting_root}, one_scheme,
                              pki::TimePolicy::at(test_time)}};
constexpr tls::ClientConfig with_the_rest = [] {
  tls::ClientConfig config = certificates_alone;
  config.identities = {&lasting.identity, 1};
  config.alpn = only_coap;
  config.budget = WorkBudget::smallest();
  config.datagrams.connection_id_size = 4;
  config.key_log.write = [](void*, std::string_view line) {
    lasting_log->lines.emplace_back(line);
  };
  return config;
}();

// The client lists every version, so the server's list decides.
struct TrimmedPair : Pair {
  TrimmedPair(Version chosen, const tls::TrimmedClientConfig& config) : Pair{chosen} {
    REQUIRE(test_root().der.size() <= lasting_root.size());
    copy_bytes(test_root().der, lasting_root);
    lasting_psk = client_psk;
    trimmed = &config;
    store.reset();
    for (const tls::ServerVersion* const& listed : tls::all_server_versions) {
      if (listed->version == chosen) server_config.versions = {&listed, 1};
    }
  }
};

}  // namespace

TEST_CASE("a trimmed client with a pre-shared key converses in every version") {
  for (const Version version : every_version) {
    for (const bool has_group : {false, true}) {
      TrimmedPair pair{version, has_group ? tls::trimmed<psk_and_group> : tls::trimmed<psk_alone>};
      pair.name = "";
      pair.establish();
      CHECK(pair.client->version() == version);
      CHECK((pair.client->group() != nullptr) == has_group);
      CHECK(pair.details().psk == &pair.server_psk);
      pair.check_echo(1000);
    }
  }
}

TEST_CASE("a trimmed client with no policy refuses a server that goes on without its key") {
  for (const Version version : every_version) {
    TrimmedPair pair{version, tls::trimmed<psk_and_group>};
    pair.name = "";
    pair.server.script.on_parts(MessageType::server_hello, [&](Extensible& hello) {
      hello.remove(ExtensionType::pre_shared_key);
      if (is_12(version)) hello.suites = from_hex("c02b");  // It is listed, but cannot be used.
    });
    pair.attempt();
    CHECK(pair.client->status() ==
          (is_12(version) ? Status::suite_not_offered : Status::psk_declined));
  }
}

TEST_CASE("a trimmed client checks the certificate, and answers a request with none of its own") {
  for (const Version version : every_version) {
    TrimmedPair pair{version, tls::trimmed<certificates_alone>};
    pair.server_config.trust = pair.policy;
    pair.server_config.allow_anonymous_clients = true;
    pair.establish();
    CHECK(pair.details().requested_name() == "server.example");
    CHECK_FALSE(pair.client->has_shown_certificate());
    pair.check_echo();

    pair.name = "other.example";
    check_refusal(pair, pair.client, Status::name_mismatch, Alert::bad_certificate);
    CHECK(pair.client->failure().chain.status == Status::name_mismatch);
  }
}

TEST_CASE("a trimmed client keeps each feature that its configuration or Keep names") {
  for (const Version version : every_version) {
    TrimmedPair pair{version, tls::trimmed<with_the_rest, Keep::resumption | Keep::reordering>};
    LoggedSecrets log;
    lasting_log = &log;
    std::construct_at(&lasting.identity, pair.identity);
    pair.store.emplace(pair.saved, [] { return client_clock; });
    pair.client.reordering.resize(512);
    pair.server_config.trust = pair.policy;
    pair.server_config.alpn = only_coap;
    pair.server_config.datagrams.connection_id_size = 4;
    pair.establish();
    CHECK(pair.client->has_shown_certificate());
    CHECK(pair.client->alpn_protocol() == "coap");
    CHECK(log.lines.size() == (is_13(version) ? 5 : 1));
    if (is_datagram(version)) CHECK(pair.client.core->channel().ids->own().size() == 4);
    pair.check_echo(3000);
    CHECK(pair.resumes());
    lasting_log = nullptr;
  }
}

TEST_CASE("an argument whose code was trimmed away is named at once") {
  const auto status_after = [](const auto& change) {
    TrimmedPair pair{Version::dtls12, tls::trimmed<psk_alone>};
    pair.name = "";
    change(pair);
    pair.start();
    return pair.client->status();
  };
  CHECK_OK(status_after([](Pair&) {}));
  CHECK(status_after([](Pair& pair) { pair.name = "server.example"; }) == Status::feature_trimmed);
  CHECK(status_after([](Pair& pair) { pair.client.reordering.resize(64); }) ==
        Status::feature_trimmed);
  CHECK(status_after([](Pair& pair) {
          pair.store.emplace(pair.saved, [] { return client_clock; });
        }) == Status::feature_trimmed);
  CHECK_OK(status_after([](Pair& pair) {
    pair.name = "server.example";
    pair.trimmed = &tls::trimmed<psk_alone, Keep::server_name>;
  }));
}
