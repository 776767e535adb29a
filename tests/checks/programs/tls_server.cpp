// A server with one version, one suite, X25519 and a P-256 key.
#include "ferrule/tls/server.hpp"
#include "serve_connection.hpp"

#ifndef VERSION
#define VERSION tls13_server
#endif
#ifndef SUITE
#define SUITE tls13_aes128_gcm_sha256
#endif

using namespace ferrule;

constexpr std::uint8_t chain[64]{}, scalar[32]{1};
constexpr std::array versions{&tls::VERSION};
constexpr std::array suites{&tls::SUITE};
constexpr std::array groups{&tls::x25519};

int main() {
  static std::uint8_t receive[2048 + tls::record_overhead], send[1024], scratch[4096];
  const EcPrivateKey<P256> key{scalar};
  const tls::Identity identity{pki::Bundle{chain}, key};
  const tls::ServerConfig config{
      .versions = versions, .suites = suites, .groups = groups, .identities = {&identity, 1}};
  Random random{board_entropy};
  tls::Server server{config, random, {receive, send, scratch}};
  return serve(server);
}
