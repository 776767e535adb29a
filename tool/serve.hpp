// The echo server of `ferrule serve`, over either transport.
#pragma once

#include "ferrule/tls/server.hpp"
#include "tool/tls_options.hpp"

namespace ferrule::tool {

struct Service {
  // Says that a client's handshake is over.
  void announce(const std::string& peer, const tls::Connection& connection,
                const std::string& summary) const;
  // Says what went wrong for a client, if anything. With `once`, that is thrown as a Failure.
  void report_end(const std::optional<std::string>& error) const;

  const tls::ServerConfig& config;
  const TlsOptions& options;
  double idle_seconds;  // Only DTLS drops silent clients.
  bool once;
};

// These return only with `once`.
void serve_streams(const Socket& listener, const Service& service);
void serve_datagrams(const Socket& socket, const Service& service);

}  // namespace ferrule::tool
