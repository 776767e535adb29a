// The TLS client. It always verifies the server: it cannot be built without trust anchors, a time
// policy and the name expected, and nothing turns the checks off.
#pragma once

#include "ferrule/crypto/random.hpp"
#include "ferrule/pki/chain_verifier.hpp"
#include "ferrule/tls/connection.hpp"

namespace ferrule::tls {

// Shown each of the peer's certificates as it arrives, the leaf at position 0. They are not yet
// verified, and the bytes last only for the call.
struct CertificateObserver {
  void (*see)(void* context, std::size_t position, Bytes der) = nullptr;
  void* context = nullptr;
};

// Give the members by name. One configuration can be a constant that serves many connections; it
// and all that it points to must outlive them.
struct ClientConfig {
  CipherSuites suites;
  Groups groups;  // A key share is sent for the first; a server that wants another asks for it.
  pki::SignatureSchemes schemes;  // For the server's signature and its chain.
  pki::TrustAnchors anchors;
  pki::TimePolicy time;

  std::span<const std::string_view> alpn{};  // Protocols to offer, such as "http/1.1".
  Route route{};                             // For all of the connection's cryptography.
  CertificateObserver observer{};
};

class FERRULE_CONFIGURED Client : public Connection {
 public:
  // The certificate must be for `server`. A DNS name is also sent as the server name; an address is
  // not. Its text and `random` must last until the handshake ends.
  Client(const ClientConfig& config, pki::PeerName server, Random& random, const Buffers& buffers);
  Client(const ClientConfig&&, pki::PeerName, Random&, const Buffers&) = delete;
};

}  // namespace ferrule::tls
