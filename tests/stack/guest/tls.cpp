// One side of a connection. The test carries its bytes, one scenario for each thing to do.
#include <algorithm>
#include <cstring>

#include "base/memory.hpp"
#include "ferrule/tls/client.hpp"
#include "ferrule/tls/listener.hpp"
#include "guest.hpp"
#include "signing_key.hpp"
#include "tls_settings.hpp"

namespace ferrule::test::guest {
namespace {

pki::UnixTime now() { return 1893456000; }

template <class Item, std::size_t Size, class Key, class Member>
std::span<const Item* const> only(const std::array<const Item*, Size>& all, Key key,
                                  Member member) {
  const auto* const found = std::ranges::find(all, key, member);
  return {found, found == all.end() ? 0U : 1U};
}

// The guest wipes none of these.
struct Memory {
  std::array<std::uint8_t, 2048> receive, send, reordering;
  std::array<std::uint8_t, 4096> flight;
  std::array<std::uint8_t, tls::server_scratch_size> scratch;
  std::array<std::uint8_t, 512> session;
} memory;

class Side {
 public:
  // The inputs are the settings, a pre-shared key, a root, a CRL, a chain and its key.
  explicit Side(Inputs inputs)
      : psk_{bytes_of("device"), inputs[1]}, revocation_{pki::Bundle{inputs[3]}} {
    std::memcpy(static_cast<void*>(&settings_), inputs[0].data(), sizeof settings_);
    if (const auto signer = key_.read(inputs[5])) identity_ = {pki::Bundle{inputs[4]}, *signer};
    const auto version = static_cast<tls::Version>(settings_.version);
    client_.versions = only(tls::all_client_versions, version, &tls::ClientVersion::version);
    server_.versions = only(tls::all_server_versions, version, &tls::ServerVersion::version);
    configure(client_, inputs[2]);
    configure(server_, inputs[2]);
    psk_.hash = client_.suites.front()->hash;
    client_.lists_certificate_curves = true;
    client_.psk = psk_.key.empty() ? nullptr : &psk_;
    server_.psks = {&psk_, psk_.key.empty() ? 0U : 1U};
    server_.tickets = &tickets_;
  }
  ~Side() { sessions_.forget(); }

  Status connect() {
    return watched("%-handshake", [&] {
      const tls::Buffers stream{memory.receive, memory.send, memory.scratch};
      if (settings_.is_server && is_dtls()) {
        listener_.emplace(server_, random_, assemblies_);
      } else if (settings_.is_server) {
        connection_ = &stream_server_.emplace(server_, random_, stream);
      } else if (is_dtls()) {
        connection_ = &datagram_client_.emplace(client_, name, random_, datagrams(), &sessions_);
      } else {
        connection_ = &stream_client_.emplace(client_, name, random_, stream, &sessions_);
      }
      return connection_ == nullptr ? Status::ok : connection_->status();
    });
  }

  // A datagram, or any part of a stream. Gives the connection's status.
  Status receive(Bytes bytes) {
    if (connection_ == nullptr) {
      FERRULE_TRY(bytes.empty() ? Status::ok : admit(bytes));
      if (connection_ == nullptr) return Status::ok;
      bytes = {};
    }
    for (settle(); !bytes.empty() && !connection_->incoming().empty(); settle()) {
      const Bytes part = bytes.first(std::min(bytes.size(), connection_->incoming().size()));
      copy_bytes(part, connection_->incoming());
      act([&] { connection_->received(part.size()); });
      bytes = bytes.subspan(part.size());
    }
    return connection_->status();
  }

  Status write(Bytes bytes) {
    while (!bytes.empty() && connection_->is_established()) {
      act([&] { bytes = bytes.subspan(connection_->write(bytes)); });
      settle();
    }
    return bytes.empty() ? connection_->status() : Status::wrong_state;
  }

  Status update_keys() {
    FERRULE_WATCH("%-records", connection_->update_keys());
    return receive({});
  }

  Status export_keys() {
    Secret<32> exported;
    FERRULE_WATCH("%-export", connection_->export_keys("label", bytes_of("context"), exported));
    show_secret("exported key", exported);
    if (connection_->is_resumed()) show_public("resumed", {});
    return Status::ok;
  }

  // As after a silence of a minute.
  Status wait() {
    time_ += 60000;
    return receive({});
  }

  Status close() {
    act([&] { connection_->close(); });
    return receive({});
  }

  Status disconnect() {
    std::array<char, tls::Failure::description_size> text{};
    if (connection_ != nullptr) {
      FERRULE_WATCH("describe-tls-failure",
                    ((void)connection_->failure().describe(text), Status::ok));
    }
    connection_ = nullptr;
    show_secret("session", sessions_.saved());
    return watched("%-records", [&] {
      stream_client_.reset();
      stream_server_.reset();
      datagram_client_.reset();
      datagram_server_.reset();
      listener_.reset();
      return Status::ok;
    });
  }

 private:
  static constexpr const char* name = "server.example";

  bool is_dtls() const { return settings_.mtu != 0; }
  static tls::DatagramBuffers datagrams() {
    return {memory.receive, memory.send, memory.scratch, memory.flight, memory.reordering};
  }

  void configure(auto& config, Bytes root) {
    static constexpr std::string_view protocols[] = {"coap"};
    config.suites = only(tls::all_suites, settings_.suite, &tls::CipherSuite::code);
    config.groups = only(tls::all_groups, settings_.group, &tls::Group::code);
    config.alpn = protocols;
    if (identity_) config.identities = {&*identity_, 1};
    if (!root.empty()) {
      config.trust = pki::ChainPolicy{
          pki::TrustAnchors{root},
          pki::all_schemes,
          pki::TimePolicy::clock(now),
          {},
          {.name_constraints = &pki::name_constraints, .revocation = &revocation_}};
    }
    if (settings_.has_budget) config.budget = WorkBudget::smallest();
    config.datagrams = {.mtu = settings_.mtu, .connection_id_size = 4, .ccm8_forgery_limit = 128};
    config.key_log.write = [](void* /*context*/, std::string_view line) {
      show_secret("key log", bytes_of(line));
    };
  }

  Status admit(Bytes datagram) {
    tls::Listener::Verdict verdict;
    FERRULE_WATCH("%-handshake", (verdict = listener_->take(datagram, bytes_of("peer"), 0)).status);
    if (!verdict.reply.empty()) show_public("sent", verdict.reply);
    if (!verdict.admission) return Status::ok;
    return watched("%-handshake", [&] {
      connection_ = &datagram_server_.emplace(server_, *verdict.admission, random_, datagrams());
      return connection_->status();
    });
  }

  void act(const auto& call) {
    (void)watched(connection_->is_established() ? "%-records" : "%-handshake",
                  [&] { return call(), Status::ok; });
  }

  void settle() {
    for (tls::Events events{.working = true}; events.working || events.send || events.data;) {
      act([&] { events = connection_->poll(time_); });
      if (events.send) {
        show_public("sent", connection_->outgoing());
        act([&] { connection_->sent(connection_->outgoing().size()); });
      }
      if (events.data) {
        show_public("data", connection_->data());
        act([&] { connection_->consumed(connection_->data().size()); });
      }
    }
  }

  TlsSettings settings_;
  tls::Milliseconds time_ = 0;
  ShownRandom random_;
  AnySigningKey key_;
  std::optional<tls::Identity> identity_;
  tls::Psk psk_;
  pki::Revocation revocation_;
  tls::TicketKeys tickets_{now};
  tls::SessionStore sessions_{memory.session, now};
  tls::ClientConfig client_{.versions = {}, .suites = {}, .trust = tls::no_certificates};
  tls::ServerConfig server_{.versions = {}, .suites = {}};
  std::array<tls::HelloAssembly, 1> assemblies_;
  std::optional<tls::Listener> listener_;
  std::optional<tls::Client> stream_client_;
  std::optional<tls::Server> stream_server_;
  std::optional<tls::DatagramClient> datagram_client_;
  std::optional<tls::DatagramServer> datagram_server_;
  tls::Connection* connection_ = nullptr;
};

alignas(Side) std::uint8_t side_storage[sizeof(Side)];
Side* side;

constexpr Scenario protocols[] = {
    {"set-up", [](Inputs inputs) { return side = new (side_storage) Side{inputs}, Status::ok; }},
    {"connect", [](Inputs) { return side->connect(); }},
    {"receive", [](Inputs inputs) { return side->receive(inputs[0]); }},
    {"write", [](Inputs inputs) { return side->write(inputs[0]); }},
    {"update-keys", [](Inputs) { return side->update_keys(); }},
    {"export-keys", [](Inputs) { return side->export_keys(); }},
    {"wait", [](Inputs) { return side->wait(); }},
    {"close", [](Inputs) { return side->close(); }},
    {"disconnect", [](Inputs) { return side->disconnect(); }},
    {"tear-down", [](Inputs) { return side->~Side(), Status::ok; }},
};

}  // namespace

constinit const Scenarios tls_scenarios{protocols};

}  // namespace ferrule::test::guest
