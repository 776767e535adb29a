// A DTLS client with a pre-shared key, as CoAP has it.
#include "ferrule/tls/client.hpp"
#include "serve_connection.hpp"

#ifndef VERSION
#define VERSION dtls12_client
#endif
#ifndef SUITE
#define SUITE psk_aes128_ccm8
#endif

using namespace ferrule;

constexpr std::uint8_t identity[8]{}, key[16]{};
constexpr tls::Psk psk{identity, key};
constexpr std::array versions{&tls::VERSION};
constexpr std::array suites{&tls::SUITE};
constexpr tls::ClientConfig config{
    .versions = versions, .suites = suites, .trust = tls::no_certificates, .psk = &psk};

int main() {
  static std::uint8_t receive[512], send[512], scratch[2048], flight[256];
  Random random{board_entropy};
  tls::DatagramClient client{config, "", random, {receive, send, scratch, flight}};
  return serve(client);
}
