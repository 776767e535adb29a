// Common mistakes in the set-up. Each gets its own message, which says what to change.
#include <set>

#include "tls/session.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

struct Mistake {
  const char* name;
  std::function<void(Session&)> make;
  End Session::*finder;
  Status status;
  std::vector<std::string> says;
};

constexpr std::array<std::string_view, 1> mqtt{"mqtt"}, http{"http/1.1"}, unnamed{""};
constexpr std::array only_p384{&pki::ecdsa_p384_sha384};
constexpr std::array only_pkcs1{&pki::rsa_pkcs1_sha256};

Draft server_leaf() { return leaf("DNS:server.example"); }

void disagree_on_suites(Session& session) {
  session.client_config.suites = std::span{usual_suites}.first(1);
  session.server_config.suites = std::span{usual_suites}.last(1);
}

void disagree_on_protocols(Session& session) {
  session.client_config.alpn = mqtt;
  session.server_config.alpn = http;
}

void trust_another_ca(Session& session) {
  session.anchors = ca("/CN=Other Root").self_signed().der;
}

std::vector<Mistake> mistakes() {
  constexpr auto client = &Session::client, server = &Session::server;
  return {
      {"wrong CA",
       trust_another_ca,
       client,
       Status::unknown_issuer,
       {"Test Root", "Other Root", "unknown_ca"}},
      {"wrong name",
       [](Session& s) { s.name = "other.example"; },
       client,
       Status::name_mismatch,
       {"other.example", "server.example"}},
      {"expired",
       [](Session& s) { s.use_leaf(server_leaf().expired().signed_by(test_root())); },
       client,
       Status::certificate_expired,
       {"2030-01-01", "2021-10-15", "certificate_expired"}},
      {"unset clock",
       [](Session& s) { s.time = pki::TimePolicy::clock([] { return pki::UnixTime{0}; }); },
       client,
       Status::clock_not_set,
       {"1970-01-01", "2020-01-01"}},
      {"clock behind",
       [](Session& s) {
         s.use_leaf(
             server_leaf().valid(test_time + day, test_time + 2 * day).signed_by(test_root()));
       },
       client,
       Status::certificate_not_yet_valid,
       {"2030-01-02", "2030-01-01"}},
      {"missing intermediate",
       [](Session& s) {
         s.use_leaf(server_leaf().signed_by(ca("/CN=Middle").signed_by(test_root())));
       },
       client,
       Status::unknown_issuer,
       {"Middle", "intermediate"}},
      {"self-signed server",
       [](Session& s) { s.use_leaf(server_leaf().self_signed()); },
       client,
       Status::untrusted_root,
       {"self-signed"}},
      {"name only in the subject",
       [](Session& s) {
         s.use_leaf(server_leaf()
                        .named("/CN=server.example")
                        .without("subjectAltName")
                        .signed_by(test_root()));
       },
       client,
       Status::name_mismatch,
       {"subjectAltName"}},
      {"client certificate on a server",
       [](Session& s) {
         s.use_leaf(server_leaf().with("extendedKeyUsage", "clientAuth").signed_by(test_root()));
       },
       client,
       Status::wrong_extended_key_usage,
       {"extendedKeyUsage"}},
      {"anchors left as PEM",
       [](Session& s) { s.anchors = buffer_of(bytes_of(test_root().pem())); },
       client,
       Status::no_trust_anchors,
       {"read_certificates"}},
      {"URL for a name",
       [](Session& s) { s.name = "https://server.example/"; },
       client,
       Status::peer_name_malformed,
       {"set-up", "host alone"}},
      {"no suites",
       [](Session& s) { s.client_config.suites = {}; },
       client,
       Status::no_suites_listed,
       {"list"}},
      {"no groups",
       [](Session& s) { s.server_config.groups = {}; },
       server,
       Status::no_groups_listed,
       {"list"}},
      {"PKCS #1 alone",
       [](Session& s) { s.schemes = only_pkcs1; },
       client,
       Status::no_schemes_listed,
       {"RSA-PSS"}},
      {"empty protocol",
       [](Session& s) { s.client_config.alpn = unnamed; },
       client,
       Status::alpn_name_invalid,
       {"1 to 255"}},
      {"no chain",
       [](Session& s) { s.chain.clear(); },
       server,
       Status::no_identity,
       {"give an identity"}},
      {"key never loaded",
       [](Session& s) { s.p256_key.clear(); },
       server,
       Status::key_not_set,
       {"import"}},
      {"key of another certificate",
       [](Session& s) { s.chain = server_leaf().signed_by(test_root()).der; },
       client,
       Status::handshake_signature_invalid,
       {"CertificateVerify", "may not match"}},
      {"suites, at the server",
       disagree_on_suites,
       server,
       Status::no_common_suite,
       {"0x1302", "0x1301"}},
      {"suites, at the client",
       disagree_on_suites,
       client,
       Status::alert_received,
       {"handshake_failure", "list more"}},
      {"groups",
       [](Session& s) {
         s.client_config.groups = std::span{usual_groups}.first(1);
         s.server_config.groups = std::span{usual_groups}.last(1);
       },
       server,
       Status::no_common_group,
       {"0x0018", "0x001d"}},
      {"schemes",
       [](Session& s) { s.schemes = only_p384; },
       server,
       Status::no_common_scheme,
       {"0x0403", "0x0503"}},
      {"protocols, at the server",
       disagree_on_protocols,
       server,
       Status::no_common_protocol,
       {"ALPN"}},
      {"protocols, at the client",
       disagree_on_protocols,
       client,
       Status::alert_received,
       {"no_application_protocol"}},
      {"wrong CA, at the server",
       trust_another_ca,
       server,
       Status::alert_received,
       {"unknown_ca", "give it the root"}},
      {"small receive buffer, and a server that ignores the limit",
       [](Session& s) {
         s.client.receive.resize(256);
         s.client.rewrite = [](Plain plain) {
           plain.padding = 1000;
           return Plains{plain};
         };
       },
       client,
       Status::receive_buffer_too_small,
       {"EncryptedExtensions", "found 256 bytes"}},
      {"small send buffer",
       [](Session& s) { s.client.send.resize(16); },
       client,
       Status::send_buffer_too_small,
       {"at least 64 bytes", "found 16 bytes"}},
      {"small scratch",
       [](Session& s) { s.client.scratch.resize(512); },
       client,
       Status::scratch_too_small,
       {"found 512 bytes"}},
      {"plain HTTP port",
       [](Session& s) {
         s.client.damage = [](Buffer& wire) { wire = buffer_of(bytes_of("HTTP/1.1 400")); };
       },
       client,
       Status::not_tls,
       {"port", "'H'"}},
  };
}

}  // namespace

TEST_CASE("each common mistake has a message of its own") {
  std::set<std::string> descriptions;
  for (const Mistake& mistake : mistakes()) {
    Session session;
    mistake.make(session);
    session.start();
    session.run();
    End& finder = session.*mistake.finder;
    const std::string description = finder.description();
    INFO(std::string{mistake.name}, ": ", description);
    CHECK(finder->status() == mistake.status);
    CHECK(finder.poll().closed);
    CHECK(description.size() + 1 < tls::Failure::description_size);
    for (const std::string& part : mistake.says)
      CHECK_MESSAGE(description.find(part) != std::string::npos, part);
    CHECK(descriptions.insert(description).second);
  }
  CHECK(descriptions.size() >= 20);
}

TEST_CASE("one buffer given twice is refused before anything is sent") {
  Session session;
  session.start();
  Buffer memory(8192);
  tls::Client client{
      session.client_config, "server.example", session.random, {memory, memory, memory}};
  CHECK(client.status() == Status::tls_buffers_overlap);
  CHECK(client.poll().closed);
}

TEST_CASE("a key that is not the certificate's is found at set-up") {
  Session session;
  CHECK_OK(tls::Identity{pki::Bundle{session.chain}, session.p256_key}.check());
  CHECK(tls::Identity{pki::Bundle{test_root().der}, session.p256_key}.check() ==
        Status::key_certificate_mismatch);
}

TEST_CASE("a failed entropy source ends the connection before anything is sent") {
  Session session;
  session.start();
  Random stuck{EntropySource{nullptr, nullptr, 8}};
  Buffer receive(1024), send(1024), scratch(8192);
  tls::Client client{session.client_config, "server.example", stuck, {receive, send, scratch}};
  CHECK(client.poll().closed);
  CHECK(client.status() == Status::entropy_unavailable);
}

// Leaving out the anchors, the time policy or the name does not compile. Each has a twin that does.
template <class Config>
concept IsCompleteWithoutTrust = requires {
  Config{.versions = {}, .suites = {}};
};
template <class Config>
concept IsCompleteWithTrust = requires(pki::ChainPolicy policy) {
  Config{.versions = {}, .suites = {}, .trust = policy};
};
template <class... Part>
concept MakesPolicy = requires(Part... parts) {
  pki::ChainPolicy{parts...};
};
template <class... Name>
constexpr bool makes_client =
    std::is_constructible_v<tls::Client, const tls::ClientConfig&, Name..., Random&, tls::Buffers>;

TEST_CASE("a client without anchors, a time policy and a name does not compile") {
  CHECK(IsCompleteWithTrust<tls::ClientConfig>);
  CHECK_FALSE(IsCompleteWithoutTrust<tls::ClientConfig>);
  CHECK(MakesPolicy<pki::TrustAnchors, pki::SignatureSchemes, pki::TimePolicy>);
  CHECK_FALSE(MakesPolicy<pki::TrustAnchors, pki::SignatureSchemes>);
  CHECK_FALSE(MakesPolicy<>);
  CHECK(makes_client<const char*>);
  CHECK_FALSE(makes_client<>);
  CHECK_FALSE(makes_client<std::nullptr_t>);
  CHECK_FALSE(makes_client<pki::AnyName>);
}
