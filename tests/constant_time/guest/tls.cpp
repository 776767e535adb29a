// Whole connections, with both ends in one program. Their generator, long-term keys and application
// data are secret, and so is all that follows from them, until it is on the wire.
#include <algorithm>
#include <optional>

#include "constant_time/guest/certificates.hpp"
#include "constant_time/guest/inputs.hpp"
#include "ferrule/tls/client.hpp"
#include "ferrule/tls/listener.hpp"

namespace ferrule::timing {
namespace {

enum class Proof { psk, certificates };

struct Setting {
  const tls::ClientVersion* version;
  const tls::CipherSuite* suite;
  const tls::Group* group;
  Proof proof;
  bool resumes = false;
  WorkBudget budget{};
  std::optional<std::uint8_t> connection_id_size{};
};

pki::UnixTime clock_in_2030() { return 1'900'000'000; }

struct Memory {
  tls::Buffers for_stream() { return {receive, send, scratch}; }
  tls::DatagramBuffers for_datagrams() { return {receive, send, scratch, flight}; }

  std::array<std::uint8_t, 2048> receive, send;
  std::array<std::uint8_t, tls::server_scratch_size> scratch;
  std::array<std::uint8_t, 4096> flight;
};

Bytes on_the_wire(const tls::Connection& from) {
  ct::declassify(from.outgoing());
  return from.outgoing();
}

// Returns whether anything happened.
bool pass_on(tls::Connection& from, tls::Connection& to) {
  const bool is_working = from.poll(0).working;
  const Bytes bytes = on_the_wire(from);
  const MutableBytes room = to.incoming();
  const std::size_t size = std::min(bytes.size(), room.size());
  std::ranges::copy(bytes.first(size), room.begin());
  from.sent(size);
  to.received(size);
  return is_working || size != 0;
}

Status settle(tls::Connection& client, tls::Connection& server) {
  for (unsigned idle = 0; idle < 2;) {
    const bool client_moved = pass_on(client, server), server_moved = pass_on(server, client);
    idle = client_moved || server_moved ? 0 : idle + 1;
  }
  FERRULE_TRY(client.status());
  return server.status();
}

Status send_secret(tls::Connection& from, tls::Connection& to) {
  const Concealed<50> sent;
  std::array<std::uint8_t, 50> received{};
  if (from.write(sent) != sent.size()) return Status::wrong_state;
  FERRULE_TRY(settle(from, to));
  to.read(received);
  return expect_equal(sent, received);
}

Status converse(tls::Connection& client, tls::Connection& server, bool is_resumed) {
  FERRULE_TRY(settle(client, server));
  if (client.is_resumed() != is_resumed) return Status::no_usable_session;
  FERRULE_TRY(send_secret(client, server));
  if (client.version() == tls::Version::tls13 || client.version() == tls::Version::dtls13) {
    FERRULE_TRY(client.update_keys());
    FERRULE_TRY(settle(client, server));
  }
  FERRULE_TRY(send_secret(server, client));
  std::array<std::uint8_t, 32> exported;
  FERRULE_TRY(client.export_keys("label", std::nullopt, exported));
  client.close();
  return settle(client, server);
}

class Ends {
 public:
  explicit Ends(const Setting& setting) : setting_{setting} {
    if (setting.group != nullptr) client_.groups = server_.groups = {&setting.group, 1};
    client_.budget = server_.budget = setting.budget;
    client_.datagrams.connection_id_size = setting.connection_id_size;
    server_.datagrams = client_.datagrams;
    server_.tickets = &tickets_;
    if (setting.proof == Proof::psk) {
      client_.psk = &psk_;
      server_.psks = {&psk_, 1};
    } else {
      client_.identities = server_.identities = {&identity_, 1};
      client_.trust = server_.trust = policy_;
    }
  }

  Status connect(bool is_resumed) {
    const tls::Version version = setting_.version->version;
    if (version == tls::Version::dtls12 || version == tls::Version::dtls13) {
      return connect_by_datagrams(is_resumed);
    }
    tls::Client client{client_, name_, random_, near_.for_stream(), &store_};
    tls::Server server{server_, random_, far_.for_stream()};
    return converse(client, server, is_resumed);
  }

 private:
  Status connect_by_datagrams(bool is_resumed) {
    tls::DatagramClient client{client_, name_, random_, near_.for_datagrams(), &store_};
    tls::Listener listener{server_, random_};
    for (;;) {
      while (client.poll(0).working && client.outgoing().empty()) continue;
      FERRULE_TRY(client.status());
      const Bytes hello = on_the_wire(client);
      const tls::Listener::Verdict verdict = listener.take(hello, public_bytes(6), 0);
      FERRULE_TRY(verdict.status);
      if (verdict.admission) {
        tls::DatagramServer server{server_, *verdict.admission, random_, far_.for_datagrams()};
        client.sent(hello.size());
        return converse(client, server, is_resumed);
      }
      if (verdict.reply.empty()) return Status::peer_silent;
      client.sent(hello.size());
      ct::declassify(verdict.reply);
      std::ranges::copy(verdict.reply, client.incoming().begin());
      client.received(verdict.reply.size());
    }
  }

  const Setting& setting_;
  const pki::PeerName name_{"device.example"};
  const Concealed<32> secret_;
  const tls::Psk psk_{public_bytes(8), secret_};
  const EcPrivateKey<P256> key_{secret_};
  const tls::Identity identity_{pki::Bundle{leaf_certificate}, key_};
  const std::array<const pki::SignatureScheme*, 1> schemes_{&pki::ecdsa_p256_sha256};
  const pki::ChainPolicy policy_{pki::TrustAnchors{root_certificate}, schemes_,
                                 pki::TimePolicy::at(clock_in_2030())};
  std::array<std::uint8_t, 400> saved_{};
  tls::SessionStore store_{saved_, clock_in_2030};
  tls::TicketKeys tickets_{clock_in_2030};
  tls::ClientConfig client_{.versions = {&setting_.version, 1},
                            .suites = {&setting_.suite, 1},
                            .trust = tls::no_certificates};
  tls::ServerConfig server_{.versions = tls::all_server_versions, .suites = client_.suites};
  SecretRandom random_;
  Memory near_{}, far_{};
};

Status connect_with(const Setting& setting) {
  Ends ends{setting};
  FERRULE_TRY(ends.connect(false));
  return setting.resumes ? ends.connect(true) : Status::ok;
}

constexpr Operation connections[] = {
    {"tls13-psk",
     [] {
       return connect_with(
           {&tls::tls13_client, &tls::tls13_aes128_ccm_sha256, nullptr, Proof::psk});
     }},
    {"tls13-certificates-x25519-resumed",
     [] {
       return connect_with({&tls::tls13_client, &tls::tls13_aes256_gcm_sha384, &tls::x25519,
                            Proof::certificates, true});
     }},
    {"tls13-psk-hybrid-in-steps",
     [] {
       return connect_with({&tls::tls13_client, &tls::tls13_aes128_gcm_sha256,
                            &tls::x25519_ml_kem768, Proof::psk, false, WorkBudget{50000}});
     }},
    {"tls12-certificates-p256-resumed",
     [] {
       return connect_with({&tls::tls12_client, &tls::ecdhe_ecdsa_aes128_gcm_sha256,
                            &tls::secp256r1, Proof::certificates, true});
     }},
    {"tls12-psk-x25519",
     [] {
       return connect_with({&tls::tls12_client, &tls::ecdhe_psk_chacha20_poly1305_sha256,
                            &tls::x25519, Proof::psk});
     }},
    {"dtls12-psk",
     [] {
       return connect_with({&tls::dtls12_client, &tls::psk_aes128_ccm8, nullptr, Proof::psk});
     }},
    {"dtls12-psk-connection-id",
     [] {
       return connect_with(
           {&tls::dtls12_client, &tls::psk_aes128_gcm_sha256, nullptr, Proof::psk, false, {}, 8});
     }},
    {"dtls13-psk-aes",
     [] {
       return connect_with(
           {&tls::dtls13_client, &tls::tls13_aes128_gcm_sha256, nullptr, Proof::psk});
     }},
    {"dtls13-psk-chacha20-connection-id",
     [] {
       return connect_with({&tls::dtls13_client,
                            &tls::tls13_chacha20_poly1305_sha256,
                            nullptr,
                            Proof::psk,
                            false,
                            {},
                            8});
     }},
};

}  // namespace

constinit const Operations tls_operations{connections};

}  // namespace ferrule::timing
