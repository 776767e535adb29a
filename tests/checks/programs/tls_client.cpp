// A client with one version, one suite, X25519 and P-256 certificates.
#include "ferrule/tls/client.hpp"
#include "serve_connection.hpp"

#ifndef VERSION
#define VERSION tls13_client
#endif
#ifndef SUITE
#define SUITE tls13_aes128_gcm_sha256
#endif

using namespace ferrule;

constexpr std::uint8_t in_flash[64]{};
constexpr std::array versions{&tls::VERSION};
constexpr std::array suites{&tls::SUITE};
constexpr std::array groups{&tls::x25519};
constexpr std::array schemes{&pki::ecdsa_p256_sha256};
constexpr tls::ClientConfig config{
    .versions = versions,
    .suites = suites,
    .groups = groups,
    .trust = pki::ChainPolicy{pki::TrustAnchors{in_flash}, schemes, pki::TimePolicy::unchecked()}};

int main() {
  static std::uint8_t receive[2048 + tls::record_overhead], send[1024], scratch[5120];
  Random random{board_entropy};
  tls::Client client{config, "example.com", random, {receive, send, scratch}};
  return serve(client);
}
