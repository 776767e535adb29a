// The configurations of both roles, from the first bytes of an input.
#pragma once

#include "ferrule/tls/client.hpp"
#include "ferrule/tls/server.hpp"
#include "fuzz/target.hpp"

namespace ferrule::fuzz {

// Any bytes are options. Zeros give the plainest handshake, with room to spare.
struct Options {
  enum Credentials : std::uint8_t { p256, ed25519, rsa, psk, ecdhe_psk, p256_or_psk, kinds };
  enum Flag : std::uint8_t {
    both_versions = 1,
    client_certificate = 2,
    anonymous = 4,  // The client has no certificate, and the server lets it in.
    budget = 8,
    alpn = 16,
    connection_ids = 32,
    no_reordering = 64,
    no_sessions = 128,
  };
  bool has(Flag flag) const { return (flags & flag) != 0; }

  std::uint8_t credentials = p256;
  std::uint8_t flags = 0;
  std::uint8_t first_suite = 0;
  std::uint8_t first_group = 0;
  std::uint8_t only_server_group = 0;  // Counted from one.
  std::uint8_t receive_size = 0, send_size = 0, scratch_size = 0, flight_size = 0;
};

class Setup {
 public:
  Setup(tls::Version version, const Options& chosen);
  Setup(const Setup&) = delete;
  Setup& operator=(const Setup&) = delete;

  const Options options;
  const bool is_datagram;
  tls::ClientConfig client;
  tls::ServerConfig server;

 private:
  std::vector<const tls::ClientVersion*> client_versions_;
  std::vector<const tls::ServerVersion*> server_versions_;
  std::vector<const tls::CipherSuite*> suites_;
  std::vector<const tls::Group*> groups_;
};

inline pki::UnixTime still_clock() { return 1893456000; }

}  // namespace ferrule::fuzz
