// Whole connections between two simulated devices.
#include <optional>

#include "ferrule/tls/version.hpp"
#include "stack/credentials.hpp"
#include "stack/guest/tls_settings.hpp"
#include "stack/limits.hpp"
#include "stack/tls_secrets.hpp"

namespace ferrule::test {
namespace {

using tls::Version;

struct Terms {
  const char* key_type;  // Or "psk". With certificates, each side shows one.
  const tls::CipherSuite &suite_13, &suite_12;
  const tls::Group* group;
};

// A device, and how much of what it sent has been carried.
struct Party : Device {
  std::size_t carried = 0;
  std::ptrdiff_t earlier_public = 0, earlier_secret = 0;  // Values of other connections.

  Record this_connection() const {
    return {.public_values = {public_values.begin() + earlier_public, public_values.end()},
            .secret_values = {secret_values.begin() + earlier_secret, secret_values.end()}};
  }
};

class Talk {
 public:
  Talk(Party& client, Party& server, Version version, const Terms& terms,
       const Credentials* credentials, bool has_budget)
      : client_{client},
        server_{server},
        is_13_{version == Version::tls13 || version == Version::dtls13},
        is_dtls_{version == Version::dtls12 || version == Version::dtls13},
        suite_{is_13_ ? terms.suite_13 : terms.suite_12},
        group_{terms.group == &tls::x25519_ml_kem768 && !is_13_ ? &tls::x25519 : terms.group},
        psk_{credentials == nullptr ? Seeded{9}.bytes(32) : Buffer{}} {
    all_.add("the pre-shared key", psk_);
    if (credentials != nullptr) credentials->add_key_to(all_);
    const bool is_hybrid = group_ == &tls::x25519_ml_kem768;
    for (Party* party : {&client, &server}) {
      const bool is_server = party == &server;
      // The hybrid's secrets are read off the wire, so its hello is not cut up.
      const guest::TlsSettings settings{
          .version = std::uint16_t(version),
          .suite = suite_.code,
          .group = std::uint16_t(group_ == nullptr ? 0 : group_->code),
          .mtu = std::uint16_t(!is_dtls_   ? 0
                               : is_hybrid ? 2000
                                           : 300),
          .is_server = is_server,
          .has_budget = has_budget};
      std::vector<Buffer> inputs(6);
      inputs[0] = buffer_of({reinterpret_cast<const std::uint8_t*>(&settings), sizeof settings});
      inputs[1] = psk_;
      if (credentials != nullptr) {
        inputs = {inputs[0],
                  {},
                  credentials->root.der,
                  credentials->revocations,
                  credentials->own.der,
                  credentials->own.key.pkcs8()};
      }
      // In version 1.2, a client cannot prove an Ed25519 key.
      if (is_server && !is_13_ && terms.key_type == std::string_view{"ed25519"}) inputs[2] = {};
      party->start(std::string{is_dtls_ ? "dtls1" : "tls1"} + (is_13_ ? "3" : "2") +
                       (is_server ? "-server-" : "-client-") + terms.key_type +
                       (has_budget ? "-stepped" : "-whole"),
                   is_server ? 1 : 2);
      REQUIRE_OK(party->run("set-up", inputs));
    }
  }

  // A handshake, data, key updates and a close. Then the connections are destroyed.
  void converse() {
    connect();
    while (carry(client_, server_) + carry(server_, client_) != 0) continue;
    for (Party* party : both()) REQUIRE_OK(party->run("export-keys"));
    REQUIRE_EQ(client_.all("exported key"), server_.all("exported key"));
    REQUIRE_EQ(!client_.this_connection().all("resumed").empty(), has_session_);

    Secrets passing, in_use;
    add_handshake_secrets(passing, conversation());
    add_traffic_secrets(in_use, conversation());
    for (Party* party : both()) {
      CHECK_EQ(passing.found_in(party->ram()), "");
      // The search finds a key while it is meant to be there.
      CHECK_NE(in_use.found_in(party->ram()).find("a traffic key"), std::string::npos);
    }

    const Buffer data = Seeded{5}.bytes(200);
    for (const auto& [from, to] : {std::pair{&client_, &server_}, {&server_, &client_}}) {
      if (is_13_) REQUIRE_OK(from->run("update-keys"));
      while (carry(*from, *to) + carry(*to, *from) != 0) continue;
      REQUIRE_OK(from->run("write", {data}));
      carry(*from, *to);
      REQUIRE_EQ(to->all("data").back().back(), data.back());
    }
    REQUIRE_OK(client_.run("close"));
    while (carry(client_, server_) + carry(server_, client_) != 0) continue;
    disconnect();
  }

  // The client is destroyed after the server's answer to it; the server fails on the next flight.
  void break_off() {
    connect();
    for (int flight = 0; flight < (is_dtls_ ? 2 : 1); ++flight) {
      carry(client_, server_);
      carry(server_, client_);
    }
    if (is_dtls_) {
      REQUIRE_OK(server_.run("wait"));
    } else {
      CHECK_NE(server_.run("receive", {from_hex("170303 0011" + std::string(34, 'a'))}),
               Status::ok);
    }
    disconnect();
  }

  void tear_down() {
    for (Party* party : both()) {
      REQUIRE_OK(party->run("tear-down"));
      // These are mostly public, and their secrets have been taken from them.
      std::erase_if(party->secret_values, [](const Named& value) {
        return value.name == "session" || value.name == "key log";
      });
      // So are a ticket's nonce and name, which are drawn with its key but may be sent encrypted.
      for (const Buffer& draw : server_.all("draw")) {
        if (draw.size() != 52) continue;
        party->public_values.push_back({"ticket", buffer_of(Bytes{draw}.first(16))});
      }
      all_.remove_public(party == &client_ ? server_ : client_);
      check_device(*party, all_);
    }
  }

 private:
  std::array<Party*, 2> both() const { return {&client_, &server_}; }
  Conversation conversation() const {
    return {client_.this_connection(), server_.this_connection(), suite_, group_, is_dtls_, psk_};
  }

  void connect() {
    for (Party* party : both()) {
      party->carried = party->public_values.size();
      party->earlier_public = std::ssize(party->public_values);
      party->earlier_secret = std::ssize(party->secret_values);
      REQUIRE_OK(party->run("connect"));
    }
    REQUIRE_OK(client_.run("receive", {{}}));
  }

  // Gives how many parts went.
  static int carry(Party& from, Party& to) {
    int count = 0;
    for (; from.carried < from.public_values.size(); ++from.carried) {
      if (from.public_values[from.carried].name != "sent") continue;
      REQUIRE_OK(to.run("receive", {from.public_values[from.carried].bytes}));
      ++count;
    }
    return count;
  }

  // Of a connection's secrets, only that of the client's saved session outlasts it.
  void disconnect() {
    for (Party* party : both()) REQUIRE_OK(party->run("disconnect"));
    const Buffer session = client_.all("session").back();
    const Buffer saved = session.empty() ? Buffer{} : buffer_of(Bytes{session}.subspan(32, 48));
    Secrets ended;
    for (Secrets* secrets : {&ended, &all_}) {
      add_handshake_secrets(*secrets, conversation());
      add_traffic_secrets(*secrets, conversation());
    }
    CHECK_EQ(ended.found_in(server_.ram()), "");
    ended.remove_public({.public_values = {{"", saved}}});
    CHECK_EQ(ended.found_in(client_.ram()), "");

    all_.add("the session's secret", saved);
    has_session_ = !saved.empty();
    if (has_session_) psk_ = buffer_of(Bytes{saved}.first(suite_.hash->digest_size));
  }

  Party &client_, &server_;
  bool is_13_, is_dtls_, has_session_ = false;
  const tls::CipherSuite& suite_;
  const tls::Group* group_;
  Buffer psk_;
  Secrets all_;
};

void check_every_version(const Terms& terms) {
  std::optional<Credentials> credentials;
  if (terms.key_type != std::string_view{"psk"}) credentials.emplace(terms.key_type);
  Party client, server;
  for (const Version version : {Version::tls13, Version::tls12, Version::dtls13, Version::dtls12}) {
    for (const bool has_budget : {false, true}) {
      INFO(std::string{tls::name(version)}, ", ", std::string{terms.key_type}, ", budget ",
           has_budget);
      Talk talk{client, server, version, terms, credentials ? &*credentials : nullptr, has_budget};
      talk.converse();
      talk.converse();  // Resumed, if the first gave a ticket.
      talk.break_off();
      talk.tear_down();
    }
  }
}

TEST_CASE("Connections on a pre-shared key keep to their stack and leave no secret") {
  check_every_version({"psk", tls::tls13_aes128_ccm8_sha256, tls::psk_aes256_ccm8, nullptr});
}

TEST_CASE("Connections on P-256 keep to their stack and leave no secret") {
  check_every_version(
      {"p256", tls::tls13_aes256_gcm_sha384, tls::ecdhe_ecdsa_aes256_gcm_sha384, &tls::secp256r1});
}

TEST_CASE("Connections on Ed25519 and ML-KEM keep to their stack and leave no secret") {
  check_every_version({"ed25519", tls::tls13_chacha20_poly1305_sha256,
                       tls::ecdhe_ecdsa_chacha20_poly1305_sha256, &tls::x25519_ml_kem768});
}

TEST_CASE("The C API keeps to its stack, and its destroyed objects hold no secret") {
  const Credentials given{"p256"};
  const TestCertificate root = ca("/CN=Root").self_signed();  // With SHA-256.
  const TestCertificate own = leaf("DNS:server.example", given.own.key).signed_by(root);
  Device device;
  device.start("c");
  REQUIRE_OK(device.run("c", {own.key.pkcs8(), own.der, root.der}));
  REQUIRE_EQ(device.all("key log").size(), 5);
  Secrets secrets;
  given.add_key_to(secrets);
  add_traffic_secrets(secrets, {device, {}, tls::tls13_aes128_gcm_sha256, nullptr, false, {}});
  std::erase_if(device.secret_values, [](const Named& value) { return value.name == "key log"; });
  check_device(device, secrets);
}

TEST_CASE("Connections on P-384, P-521 and RSA keep to their stack and leave no secret") {
  if (!runs_slow_cases("connections on the longer keys")) return;
  check_every_version(
      {"p384", tls::tls13_aes128_ccm_sha256, tls::ecdhe_ecdsa_aes128_ccm, &tls::secp384r1});
  check_every_version(
      {"p521", tls::tls13_aes256_gcm_sha384, tls::ecdhe_ecdsa_aes256_gcm_sha384, &tls::secp521r1});
  check_every_version(
      {"rsa2048", tls::tls13_aes128_gcm_sha256, tls::ecdhe_rsa_aes256_gcm_sha384, &tls::x25519});
}

}  // namespace
}  // namespace ferrule::test
