// A peer that mixes the two versions in one handshake, when the other end has both.
#include "tls/pair.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

constexpr std::array servers_of_12{&tls::tls12_server, &tls::dtls12_server};

struct PairOfBoth : Pair {
  explicit PairOfBoth(Version servers_newest, Kind kind = Kind::certificates)
      : Pair{servers_newest, kind} {
    client_config.versions = tls::all_client_versions;
    if (is_12(servers_newest)) server_config.versions = servers_of_12;
  }
};

}  // namespace

TEST_CASE("a suite that was offered for one version is refused in the other") {
  for (const Version version : stream_versions) {
    PairOfBoth pair{version};
    pair.server.script.on_parts(MessageType::server_hello, [=](Extensible& hello) {
      hello.suites = from_hex(is_12(version) ? "1301" : "c02b");
    });
    check_refusal(pair, pair.client, Status::suite_not_offered, Alert::illegal_parameter);
  }
}

TEST_CASE("neither end may fall back to version 1.2 after a HelloRetryRequest") {
  for (const bool is_peer_client : {true, false}) {
    PairOfBoth pair{Version::tls13, Kind::retried};
    Party& peer = is_peer_client ? pair.client : pair.server;
    peer.script.on_parts(is_peer_client ? MessageType::client_hello : MessageType::server_hello,
                         [&](Extensible& hello) {
                           if (peer.script.meant.size() == 1) return;
                           hello.remove(ExtensionType::supported_versions);
                         });
    check_refusal(pair, pair.other(peer), Status::retry_invalid, Alert::illegal_parameter);
  }
}

TEST_CASE("DTLS 1.3 may not follow a HelloVerifyRequest") {
  PairOfBoth pair{Version::dtls12};
  pair.server.script.on_parts(MessageType::server_hello, [](Extensible& hello) {
    hello.set(ExtensionType::supported_versions, from_hex("fefc"));
  });
  check_refusal(pair, pair.client, Status::retry_invalid, Alert::illegal_parameter);
}

TEST_CASE("a ChangeCipherSpec that only version 1.3 would drop ends a handshake of 1.2 at once") {
  PairOfBoth pair{Version::tls12};
  pair.server.script.watch();
  pair.server.on_wire = [&](Buffer& record) {
    if (pair.server.sent.empty()) record = from_hex("14 0303 0001 01") + record;
  };
  check_refusal(pair, pair.client, Status::unexpected_record, Alert::unexpected_message);
  CHECK(pair.client->failure().step == tls::Step::certificate);
}
