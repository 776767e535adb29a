// The TLS and DTLS server.
#pragma once

#include "ferrule/base/work_budget.hpp"
#include "ferrule/tls/connection.hpp"
#include "ferrule/tls/credentials.hpp"
#include "ferrule/tls/resumption.hpp"

namespace ferrule::tls {

// Give the members by name. One configuration can be a constant that serves many connections; it
// and all that it points to must outlive them. Where both sides have a list, this one's order wins.
struct ServerConfig {
  ServerVersions versions;
  CipherSuites suites;
  Groups groups{};  // But the client's first choice is taken if it is here.
  // Of those whose signature the client accepts: the first for the name that it asks for, or else
  // the first.
  std::span<const Identity> identities{};
  std::span<const Psk> psks{};

  // With a pki::ChainPolicy, a client that has no pre-shared key must show a certificate.
  Trust trust = no_certificates;
  // Lets it go without, though one that it shows must still pass. See ClientDetails.
  bool allow_anonymous_clients = false;

  TicketKeys* tickets = nullptr;  // Lets clients resume.
  // A client that offers protocols, but none of these, is refused. If empty, offers are ignored.
  std::span<const std::string_view> alpn{};
  // The longest plaintext to ask the peer for. Zero means what the receive buffer holds.
  std::uint16_t record_limit = 0;
  Route route{};        // For all of the connection's cryptography.
  WorkBudget budget{};  // For each call of poll() and write().
  DatagramSettings datagrams{};
  CertificateObserver observer{};
  KeyLog key_log{};
};

// Who the client is. Rely on it once the connection is established; it holds for a resumed one too.
struct ClientDetails {
  // The name that it asked for, in printable ASCII; empty if none.
  std::string_view requested_name() const { return detail_name.data(); }

  std::array<char, 256> detail_name{};  // Not API.
  // The SHA-256 of its certificate, if it showed one.
  std::optional<std::array<std::uint8_t, 32>> fingerprint{};
  const Psk* psk = nullptr;  // The one that it used, if any.
};

// `random` must last until the handshake ends.

class FERRULE_CONFIGURED Server : public StreamConnection {
 public:
  Server(const ServerConfig& config, Random& random, const Buffers& buffers);
  Server(const ServerConfig&&, Random&, const Buffers&) = delete;

  const ClientDetails& client() const { return client_; }

 private:
  ClientDetails client_;
};

class Admission;

class FERRULE_CONFIGURED DatagramServer : public DatagramConnection {
 public:
  // The admission comes from a Listener with the same configuration, and is copied.
  DatagramServer(const ServerConfig& config, const Admission& admission, Random& random,
                 const DatagramBuffers& buffers);
  DatagramServer(const ServerConfig&&, const Admission&, Random&, const DatagramBuffers&) = delete;

  // Whether that is this connection's own hello again, and not one from a client that restarted.
  bool began_with(const Admission& admission) const;

  const ClientDetails& client() const { return client_; }

 private:
  ClientDetails client_;
};

}  // namespace ferrule::tls
