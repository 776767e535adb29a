// What keys and signatures cover. Two ends that left out the same thing would still agree, so these
// tests change one end's secret, or have OpenSSL do the sum.
#include "tls/secrets.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

Buffer bytes_from(const Party& party, std::size_t first, std::size_t end) {
  Buffer bytes;
  for (std::size_t i = first; i < end; ++i) bytes = bytes + party.script.meant.at(i).bytes();
  return bytes;
}

void establish_watched(Pair& pair) {
  pair.client.script.watch();
  pair.server.script.watch();
  pair.establish();
}

Buffer randoms_of(const Pair& pair) {
  return pair.client.script.parts_of_last(MessageType::client_hello).random +
         pair.server.script.parts_of_last(MessageType::server_hello).random;
}

}  // namespace

TEST_CASE("a server of TLS 1.3 that lacks the pre-shared key or the agreed secret cannot be read") {
  for (const bool lacks_psk : {true, false}) {
    Pair pair{Version::tls13, Kind::ecdhe_psk};
    pair.server.script.on(MessageType::server_hello, [&](Message& /*message*/) {
      tls::detail::Handshake& handshake = *pair.server.script.handshake;
      if (lacks_psk) handshake.psk = bytes_of("fedcba9876543210");
      if (!lacks_psk) handshake.shares.secret[0] ^= 1;
    });
    check_refusal(pair, pair.client, Status::record_damaged, Alert::bad_record_mac);
  }
}

// RFC 8446, 4.4.3.
TEST_CASE("a signature of TLS 1.3 covers its role and the transcript") {
  Pair pair{Version::tls13, Kind::client_certificates};
  establish_watched(pair);
  const auto check = [](const Party& signer, const std::string& role, const Buffer& transcript) {
    const Buffer content = Buffer(64, ' ') + bytes_of("TLS 1.3, " + role + " CertificateVerify") +
                           Buffer{0} + reference::hash("SHA256", transcript);
    const Bytes body = signer.script.last(MessageType::certificate_verify).body;
    CHECK(test_leaf().key.verifies(content, body.subspan(4)));
  };
  const Buffer hello = bytes_from(pair.client, 0, 1);
  check(pair.server, "server", hello + bytes_from(pair.server, 0, 4));
  check(pair.client, "client",
        hello + bytes_from(pair.server, 0, 6) + bytes_from(pair.client, 1, 2));
}

// RFC 8422, 5.4.
TEST_CASE("a server's signature of TLS 1.2 covers both randoms and its share") {
  Pair pair{Version::tls12};
  establish_watched(pair);
  const Bytes body = pair.server.script.last(MessageType::server_key_exchange).body;
  constexpr std::size_t parameters_size = 4 + 32;
  CHECK(test_leaf().key.verifies(randoms_of(pair) + body.first(parameters_size),
                                 body.subspan(parameters_size + 4)));
}

// RFC 7627, section 4, and RFC 4279, section 2.
TEST_CASE("the extended master secret covers the pre-shared key and the transcript") {
  Pair pair{Version::tls12, Kind::psk};
  LoggedSecrets logged;
  pair.client_config.key_log = logged.log();
  establish_watched(pair);
  const Buffer premaster = Buffer{0, 16} + Buffer(16) + Buffer{0, 16} + pair.client_psk.key;
  const Buffer transcript =
      bytes_from(pair.client, 0, 1) + bytes_from(pair.server, 0, 2) + bytes_from(pair.client, 1, 2);
  CHECK(logged.secret("CLIENT_RANDOM") == reference_prf(premaster, "extended master secret",
                                                        reference::hash("SHA256", transcript), 48));
}
