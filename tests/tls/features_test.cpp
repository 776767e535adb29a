// What a connection can agree on, in every version.
#include "ferrule/crypto/eddsa.hpp"
#include "ferrule/crypto/rsa_private_key.hpp"
#include "ferrule/job/engines.hpp"
#include "ferrule/pki/key_files.hpp"
#include "ferrule/port/port.hpp"
#include "tls/secrets.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

// A certificate under the test root, and its key.
template <class Key>
struct Holder {
  explicit Holder(const TestKey& made, const std::string& names = "DNS:server.example")
      : certificate{leaf(names, made).signed_by(test_root())} {
    REQUIRE_OK(pki::read_private_key(made.pkcs8(), key));
  }

  const TestCertificate certificate;
  Key key;
  const tls::Identity identity{pki::Bundle{certificate.der}, key};
};

std::optional<Buffer> fingerprint_in(const tls::ClientDetails& details) {
  return details.fingerprint ? std::optional{buffer_of(*details.fingerprint)} : std::nullopt;
}

bool is_device_free() {
  if (!port::try_lock(EngineId::user_1)) return false;
  port::unlock(EngineId::user_1);
  return true;
}

// Of a stream's records with AES-GCM, counting the content type in version 1.3 if `with_type`.
std::size_t longest_content(const Party& party, Version version, bool with_type) {
  std::size_t longest = 0;
  bool has_changed_keys = false;
  for (const Buffer& record : party.sent) {
    if (&record == &party.sent.front() && record[5] == 1) continue;  // The ClientHello.
    const auto type = ContentType{record[0]};
    std::size_t overhead = has_changed_keys ? 8 + 16 : 0;
    if (is_13(version))
      overhead = type == ContentType::application_data ? (with_type ? 16 : 17) : 0;
    longest = std::max(longest, record.size() - 5 - overhead);
    has_changed_keys = has_changed_keys || type == ContentType::change_cipher_spec;
  }
  return longest;
}

void offer_only_max_fragment_length(Pair& pair) {
  pair.client.script.on_parts(MessageType::client_hello, [](Extensible& hello) {
    hello.remove(ExtensionType::record_size_limit);
  });
}

}  // namespace

TEST_CASE("one connection negotiates the newest version that both ends list") {
  static constexpr std::array clients{&tls::tls12_client, &tls::dtls12_client, &tls::tls13_client,
                                      &tls::dtls13_client};
  static constexpr std::array servers{&tls::tls12_server, &tls::dtls12_server, &tls::tls13_server,
                                      &tls::dtls13_server};
  enum Listed : std::size_t { older, newer, both };
  const auto part = [](const auto& all, Listed listed) {
    return std::span{all}.subspan(listed == newer ? 2 : 0, listed == both ? 4 : 2);
  };
  for (const bool is_stream : {true, false}) {
    for (const Listed client : {older, newer, both}) {
      for (const Listed server : {older, newer, both}) {
        Pair pair{is_stream ? Version::tls13 : Version::dtls13};
        pair.client_config.versions = part(clients, client);
        pair.server_config.versions = part(servers, server);
        if (client != server && client != both && server != both) {
          pair.attempt();
          CHECK(pair.client.outcome() == "told protocol_version");
          continue;
        }
        const bool is_older = client == older || server == older;
        const Version expected = (is_older ? versions_12 : versions_13)[is_stream ? 0 : 1];
        CHECK_FALSE(pair.resumes());
        CHECK(pair.client->version() == expected);
        CHECK(pair.server->version() == expected);
        CHECK(pair.resumes());
        pair.check_echo();
      }
    }
  }
}

TEST_CASE("every suite works over a stream and over datagrams") {
  using tls::detail::SuiteKind;
  const Holder<RsaPrivateKey> rsa{TestKey::two_prime_rsa()};
  for (const tls::CipherSuite* const& suite : tls::all_suites) {
    for (const Version version : suite->kind == SuiteKind::tls13 ? versions_13 : versions_12) {
      CAPTURE(std::string{suite->name});
      Pair pair{version};
      pair.client_config.psk = uses_psk(suite->kind) ? &pair.client_psk : nullptr;
      pair.client_config.datagrams.ccm8_forgery_limit = 128;
      pair.server_config.datagrams.ccm8_forgery_limit = 128;
      pair.server_config.suites = {&suite, 1};
      if (suite->kind == SuiteKind::ecdhe_rsa) pair.server_config.identities = {&rsa.identity, 1};
      pair.establish();
      CHECK(pair.client->suite() == suite);
      CHECK((pair.client->group() == nullptr) == (suite->kind == SuiteKind::psk));
      CHECK((pair.details().psk != nullptr) == uses_psk(suite->kind));
      pair.check_echo();
    }
  }
}

TEST_CASE("every group works in each version that has it") {
  for (const Version version : stream_versions) {
    for (const tls::Group* const& group : tls::all_groups) {
      Pair pair{version, Kind::ecdhe_psk};
      pair.client_config.groups = tls::all_groups;
      pair.server_config.groups = {&group, 1};
      pair.establish();
      // Without a curve in common, version 1.2 uses the pre-shared key alone.
      const bool is_missing = is_12(version) && group == &tls::x25519_ml_kem768;
      CHECK(pair.client->group() == (is_missing ? nullptr : group));
    }
  }
}

TEST_CASE("every type of key serves a server and a client") {
  const Holder<RsaPrivateKey> rsa{TestKey::two_prime_rsa()};
  const Holder<Ed25519PrivateKey> edwards{TestKey::ed25519()};
  const Holder<EcPrivateKey<P384>> p384{TestKey::p384()};
  const Holder<EcPrivateKey<P521>> p521{TestKey::p521()};
  for (const Version version : stream_versions) {
    for (const tls::Identity* identity :
         {&rsa.identity, &edwards.identity, &p384.identity, &p521.identity}) {
      CAPTURE(std::string{identity->key.schemes().front().name});
      Pair pair{version, Kind::client_certificates};
      pair.client_config.identities = pair.server_config.identities = {identity, 1};
      pair.server_config.allow_anonymous_clients = true;
      pair.establish();
      // In version 1.2 a client signs a digest, which Ed25519 cannot.
      const bool can_sign = is_13(version) || identity != &edwards.identity;
      CHECK(fingerprint_in(pair.details()).value_or(Buffer{}) ==
            (can_sign ? reference::hash("SHA256", identity->chain.front()) : Buffer{}));
    }
  }
}

TEST_CASE("the published scratch sizes do for the largest groups, keys and ordinary chains") {
  const TestCertificate middle = ca("/CN=Middle").padded(1500).signed_by(test_root());
  const Holder<RsaPrivateKey> rsa{TestKey::two_prime_rsa()};
  const Buffer chain =
      leaf("DNS:server.example", rsa.certificate.key).padded(2000).signed_by(middle).der +
      middle.der;
  const tls::Identity identity{pki::Bundle{chain}, rsa.key};
  for (const Version version : stream_versions) {
    const std::array largest{is_13(version) ? &tls::x25519_ml_kem768 : &tls::secp521r1};
    Pair pair{version, Kind::client_certificates};
    pair.client_config.identities = pair.server_config.identities = {&identity, 1};
    pair.client_config.groups = pair.server_config.groups = largest;
    pair.server.scratch.resize(tls::server_scratch_size);
    // So every message is put together in the scratch.
    for (Party* party : {&pair.client, &pair.server}) party->receive.resize(256);
    CHECK_FALSE(pair.resumes());
    CHECK(pair.resumes());
  }
}

TEST_CASE("a client certificate may be required or optional, but one that is shown must pass") {
  const TestCertificate stranger =
      leaf("DNS:device.example", test_leaf().key).signed_by(ca("/CN=Other Root").self_signed());
  const TestCertificate for_servers = leaf("DNS:device.example", test_leaf().key)
                                          .with("extendedKeyUsage", "serverAuth")
                                          .signed_by(test_root());
  for (const Version version : every_version) {
    for (const bool is_optional : {false, true}) {
      Pair pair{version, Kind::client_certificates};
      pair.store.reset();
      pair.server_config.allow_anonymous_clients = is_optional;
      pair.establish();
      CHECK(fingerprint_in(pair.details()) == reference::hash("SHA256", test_leaf().der));

      tls::Identity identity{pki::Bundle{stranger.der}, pair.key};
      pair.client_config.identities = {&identity, 1};
      check_refusal(pair, pair.server, Status::unknown_issuer, Alert::unknown_ca);
      CHECK_FALSE(fingerprint_in(pair.details()));
      identity.chain = pki::Bundle{for_servers.der};
      check_refusal(pair, pair.server, Status::wrong_extended_key_usage,
                    Alert::unsupported_certificate);

      pair.client_config.identities = {};
      if (is_optional) {
        pair.establish();
        CHECK_FALSE(fingerprint_in(pair.details()));
      } else {
        check_refusal(pair, pair.server, Status::client_certificate_required,
                      is_13(version) ? Alert::certificate_required : Alert::handshake_failure);
      }
    }
  }
}

TEST_CASE("a key in a device answers late, and can be cancelled while it signs") {
  const Buffer scalar = test_leaf().key.scalar();
  const EcPrivateKey<P256> held{DeviceKey{.owner = EngineId::user_1, .blob = scalar}};
  const tls::Identity identity{pki::Bundle{test_leaf().der}, held};
  for (const Version version : every_version) {
    for (const bool is_clients : {true, false}) {
      Pair pair{version, Kind::client_certificates};
      pair.store.reset();
      (is_clients ? pair.client_config.identities : pair.server_config.identities) = {&identity, 1};
      Party& signer = is_clients ? pair.client : pair.server;
      const auto start_signing = [&] {
        pair.start();
        while (is_device_free()) REQUIRE(pair.step());
        CHECK(signer->poll(0).working);
        CHECK_FALSE(is_device_free());
      };

      start_signing();
      signer->close();
      CHECK(is_device_free());
      CHECK(signer->status() == Status::cancelled);
      CHECK(signer.scratch == Buffer(signer.scratch.size()));
      pair.wait_out();
      CHECK(pair.other(signer).outcome() != "established");

      start_signing();
      pair.drop_connections();
      CHECK(is_device_free());

      reset_job_counts();
      pair.establish();
      CHECK(job_counts(EngineId::user_1, JobKind::ecdsa).done == 1);
      CHECK(fingerprint_in(pair.details()));
    }
  }
}

TEST_CASE("the server name picks the certificate in every version") {
  const Holder<EcPrivateKey<P256>> second{TestKey::p256(), "DNS:*.fleet.example"};
  const Holder<Ed25519PrivateKey> third{TestKey::ed25519(), "DNS:third.example"};
  for (const Version version : every_version) {
    Pair pair{version};
    const std::array identities{pair.identity, second.identity, third.identity};
    pair.server_config.identities = identities;
    for (const char* host : {"server.example", "a.fleet.example", "THIRD.example"}) {
      pair.name = host;
      CHECK_FALSE(pair.resumes());  // The client has checked the name.
      CHECK(pair.details().requested_name() == host);
    }
    pair.name = "unknown.example";
    check_refusal(pair, pair.client, Status::name_mismatch, Alert::bad_certificate);
  }
}

TEST_CASE("record_size_limit holds in each direction, for handshake messages too") {
  for (const Version version : stream_versions) {
    for (const auto& [clients, servers] : {std::pair{64, 300}, std::pair{301, 64}}) {
      Pair pair{version, Kind::client_certificates};
      pair.client_config.record_limit = static_cast<std::uint16_t>(clients);
      pair.server_config.record_limit = static_cast<std::uint16_t>(servers);
      for (const bool is_resumed : {false, true}) {
        CHECK(pair.resumes() == is_resumed);
        if (is_resumed) pair.check_echo(1000);
        CHECK(longest_content(pair.server, version, true) == clients);
        CHECK(longest_content(pair.client, version, true) == servers);
      }
    }
  }
}

TEST_CASE("max_fragment_length holds in both directions, for handshake messages too") {
  const TestCertificate long_one =
      leaf("DNS:server.example", test_leaf().key).padded(4200).signed_by(test_root());
  for (const Version version : stream_versions) {
    for (const std::size_t limit : {512U, 1024U, 2048U, 4096U}) {
      Pair pair{version, Kind::client_certificates};
      const tls::Identity identity{pki::Bundle{long_one.der}, pair.key};
      pair.client_config.identities = pair.server_config.identities = {&identity, 1};
      for (Party* party : {&pair.client, &pair.server}) {
        for (Buffer* buffer : {&party->receive, &party->send, &party->scratch})
          buffer->resize(20000);
      }
      pair.client_config.record_limit = static_cast<std::uint16_t>(limit + 100);
      offer_only_max_fragment_length(pair);
      pair.establish();
      CHECK(longest_content(pair.server, version, false) == limit);
      // A scripted peer's small budget may keep its records shorter still.
      CHECK(longest_content(pair.client, version, false) <= limit);
    }
  }
}

TEST_CASE("both size extensions hold over datagrams") {
  for (const Version version : {Version::dtls12, Version::dtls13}) {
    for (const bool is_older : {false, true}) {
      Pair pair{version, Kind::client_certificates};
      pair.client_config.record_limit = is_older ? 512 : 64;
      if (is_older) offer_only_max_fragment_length(pair);
      pair.establish();  // The client would refuse a protected record that was longer.
      CHECK(pair.server->write_room() == (is_older ? 512 : is_13(version) ? 63 : 64));
      pair.check_echo(2000);
    }
  }
}

TEST_CASE("a record over the limit that was agreed is a record_overflow") {
  for (const Version version : every_version) {
    Pair pair{version, Kind::psk};
    pair.client_config.record_limit = 100;
    pair.establish();
    pair.server.core->channel().send_limit = 101;
    pair.write(pair.server, Buffer(101));
    CHECK(pair.client.outcome() == "record_overflow");
    CHECK(pair.client.data.empty());
  }
}

TEST_CASE("a 2 KiB receive buffer takes 1 MB by either extension, or else learns the size needed") {
  static constexpr std::array quickest{&tls::tls13_chacha20_poly1305_sha256,
                                       &tls::ecdhe_ecdsa_chacha20_poly1305_sha256};
  for (const Version version : stream_versions) {
    Pair pair{version};
    pair.store.reset();
    pair.server_config.suites = quickest;
    pair.server.send.resize(tls::full_record_size);
    REQUIRE(pair.client.receive.size() == 2048);
    const Buffer download = pair.seeded.bytes(1000000);
    for (const bool is_older : {false, true}) {
      if (is_older) offer_only_max_fragment_length(pair);
      pair.establish();
      pair.write(pair.server, download);
      CHECK(same_bytes(pair.client.data, download));
    }

    pair.client.script.on_parts(MessageType::client_hello, [](Extensible& hello) {
      hello.remove(ExtensionType::record_size_limit);
      hello.remove(ExtensionType::max_fragment_length);
    });
    pair.establish();
    pair.write(pair.server, Bytes{download}.first(16384));
    CHECK(pair.client->status() == Status::receive_buffer_too_small);
    CHECK(pair.client->failure().expected == 5 + 16384 + 16 + (is_13(version) ? 1 : 0));
    CHECK(pair.client->failure().found == 2048);
  }
}
