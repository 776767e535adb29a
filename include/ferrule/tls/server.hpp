// The TLS server.
#pragma once

#include "ferrule/pki/bundle.hpp"
#include "ferrule/pki/signer.hpp"
#include "ferrule/tls/connection.hpp"

namespace ferrule::tls {

// A certificate chain, leaf first, and the leaf's key. The key's own route applies to its signing.
struct Identity {
  pki::Bundle chain;
  pki::Signer key;

  // Whether the key is the leaf's. It costs as much as a signature, so call it once, at set-up.
  Status check() const;
};

// Give the members by name. One configuration can be a constant that serves many connections; it
// and all that it points to must outlive them. Where both sides have a list, this one's order wins.
struct ServerConfig {
  CipherSuites suites;
  Groups groups;
  // Of those whose signature the client accepts: the first for the name that it asks for, or else
  // the first.
  std::span<const Identity> identities;

  // A client that offers protocols, but none of these, is refused. If empty, offers are ignored.
  std::span<const std::string_view> alpn{};
  Route route{};  // For all of the connection's cryptography.
};

class FERRULE_CONFIGURED Server : public Connection {
 public:
  // `random` must last until the handshake ends.
  Server(const ServerConfig& config, Random& random, const Buffers& buffers);
  Server(const ServerConfig&&, Random&, const Buffers&) = delete;

  // The name that the client asked for, in printable ASCII; empty if none.
  std::string_view server_name() const { return server_name_.data(); }

 private:
  std::array<char, 256> server_name_{};
};

}  // namespace ferrule::tls
