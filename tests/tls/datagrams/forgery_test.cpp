// Datagrams that are forged, replayed or sent from elsewhere.
#include "tls/datagrams/network.hpp"
#include "tls/record/aead.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

using Texts = std::vector<std::string>;

// A record with a full header.
Buffer record_of(std::uint8_t type, std::uint8_t epoch, Bytes body) {
  Buffer record{
      type, 0xfe, 0xfd, 0, epoch, 0, 0, 0, 0, 1, 0, 0, static_cast<std::uint8_t>(body.size())};
  record.insert(record.end(), body.begin(), body.end());
  return record;
}

std::vector<Buffer> forgeries(Seeded& seeded) {
  std::vector<Buffer> all{record_of(21, 0, Buffer{2, 40}), record_of(21, 0, Buffer{1, 0}),
                          record_of(20, 0, Buffer{1}), record_of(26, 0, Buffer(18)),
                          record_of(23, 0, bytes_of("forged"))};
  for (std::uint8_t type = 20; type <= 26; ++type) {
    for (std::uint8_t epoch = 1; epoch <= 3; ++epoch) {
      all.push_back(record_of(type, epoch, seeded.bytes(seeded.below(60))));
    }
  }
  for (std::uint8_t unified = 0x20; unified < 0x40; ++unified) {
    all.push_back(seeded.bytes(1 + seeded.below(60)));
    all.back().front() = unified;
  }
  for (int i = 0; i < 8; ++i) all.push_back(seeded.bytes(1 + seeded.below(1400)));
  return all;
}

Datagram damaged(Datagram datagram) {
  datagram.bytes.back() ^= 1;
  return datagram;
}

Datagram from(Datagram datagram, const char* address) {
  datagram.client_address = address;
  return datagram;
}

}  // namespace

TEST_CASE("forged datagrams at every point of a handshake, and after it, do no harm") {
  for (const tls::ClientVersion* version : datagram_versions) {
    for (const bool has_ids : {false, true}) {
      Network network{version};
      network.use_client_certificate();
      network.use_settings(
          {.mtu = 400,
           .connection_id_size = has_ids ? std::optional<std::uint8_t>{4} : std::nullopt});
      network.start();
      network.run_until([&] {
        for (const Buffer& bytes : forgeries(network.seeded)) {
          network.deliver({bytes, true, "elsewhere"});
          network.deliver({bytes, false, network.client_address});
        }
        return false;
      });
      INFO(network.client.description(), " / ", network.server.description());
      REQUIRE(network.client->is_established());
      CHECK(network.now < 1000);
      network.say(network.client, "ping");
      network.say(network.server, "pong");
      CHECK(network.server.data == Texts{"ping"});
      CHECK(network.client.data == Texts{"pong"});
    }
  }
}

TEST_CASE(
    "a record with any bit changed, or cut anywhere, is dropped, and the true one still counts") {
  for (const tls::ClientVersion* version : datagram_versions) {
    Network network{version};
    network.use_settings({.connection_id_size = 4});
    network.connect();
    const Datagram genuine = network.seal(network.client, "open the valve");
    for (std::size_t bit = 0; bit < 8 * genuine.bytes.size(); ++bit) {
      Datagram changed = genuine;
      changed.bytes[bit / 8] ^= static_cast<std::uint8_t>(1U << bit % 8);
      network.deliver(changed);
      changed = genuine;
      changed.bytes.resize(bit / 8);
      network.deliver(changed);
    }
    CHECK(network.server.data.empty());
    network.deliver(genuine);
    CHECK(network.server.data == Texts{"open the valve"});
  }
}

TEST_CASE("a replay of the whole handshake changes nothing") {
  for (const tls::ClientVersion* version : datagram_versions) {
    Network network{version};
    network.connect();
    network.say(network.client, "once");
    network.now += 5000;
    for (const Datagram& datagram : std::vector{network.log}) network.deliver(datagram);
    network.run();
    network.say(network.client, "later");
    CHECK(network.server.data == Texts{"once", "later"});
  }
}

TEST_CASE("each record is taken once, in any order, unless it is older than the window") {
  for (const tls::ClientVersion* version : datagram_versions) {
    Network network{version};
    network.connect();
    std::vector<Datagram> records;
    records.reserve(100);
    for (int i = 0; i < 100; ++i)
      records.push_back(network.seal(network.client, std::to_string(i)));
    for (const std::size_t index : {2U, 0U, 2U, 1U, 0U, 99U, 36U, 35U, 36U, 99U, 98U}) {
      network.deliver(records[index]);
    }
    CHECK(network.server.data == Texts{"2", "0", "1", "99", "36", "98"});
  }
}

TEST_CASE("DTLS 1.3's short record numbers are completed past their wrap") {
  Network network{&tls::dtls13_client};
  network.server_config.suites = std::span{tls::all_suites}.subspan(1, 1);
  network.connect();
  for (unsigned i = 1; i <= 70000; ++i) {
    const Datagram record = network.seal(network.client, "x");
    if (i % 10000 == 0) network.deliver(record);
  }
  CHECK(network.server.data.size() == 7);
}

TEST_CASE("a key is given up after as many forgeries as its AEAD allows") {
  for (const tls::ClientVersion* version : datagram_versions) {
    tls::CipherSuite suite = version == &tls::dtls13_client ? tls::tls13_aes128_gcm_sha256
                                                            : tls::ecdhe_ecdsa_aes128_gcm_sha256;
    tls::detail::Aead aead = *suite.aead;
    aead.forgeries_per_key = 5;
    suite.aead = &aead;
    const std::array<const tls::CipherSuite*, 1> suites{&suite};
    Network network{version};
    network.server_config.suites = suites;
    network.connect();
    const Datagram forged = damaged(network.seal(network.client, std::string(40, 'x')));
    for (int i = 0; i < 5; ++i) network.deliver(forged);
    CHECK_OK(network.server->status());
    network.deliver(forged);
    CHECK(network.server->status() == Status::too_many_forgeries);
  }
}

TEST_CASE("DTLS 1.3 takes CCM-8 only with a forgery limit of the user's, and keeps to that") {
  constexpr std::array short_tag_first{&tls::tls13_aes128_ccm8_sha256,
                                       &tls::tls13_aes128_ccm_sha256};
  Network network{&tls::dtls13_client};
  network.client_config.suites = network.server_config.suites = short_tag_first;
  for (tls::DatagramSettings* only_one :
       {&network.client_config.datagrams, &network.server_config.datagrams}) {
    network.use_settings({});
    only_one->ccm8_forgery_limit = 2;
    network.connect();
    CHECK(network.client->suite() == &tls::tls13_aes128_ccm_sha256);
  }

  network.use_settings({.ccm8_forgery_limit = 2});
  network.connect();
  CHECK(network.client->suite() == &tls::tls13_aes128_ccm8_sha256);
  network.say(network.client, "x");  // Shorter than the mask's sample.
  CHECK(network.server.data == Texts{"x"});
  const Datagram forged = damaged(network.seal(network.client, std::string(40, 'x')));
  for (int i = 0; i < 3; ++i) network.deliver(forged);
  CHECK(network.server->status() == Status::too_many_forgeries);
}

TEST_CASE("only an authentic, newest record with a connection ID moves the peer") {
  for (const tls::ClientVersion* version : datagram_versions) {
    Network network{version};
    network.client_config.datagrams.connection_id_size = 0;
    network.server_config.datagrams.connection_id_size = 8;
    network.connect();
    const Datagram older = network.seal(network.client, "older");
    const Datagram newer = network.seal(network.client, "newer");
    REQUIRE(network.server->connection_id().size() == 8);
    CHECK(buffer_of(tls::connection_id_in(newer.bytes, 8)) ==
          buffer_of(network.server->connection_id()));

    network.deliver(newer);
    network.deliver(from(newer, "replayer"));
    network.deliver(from(older, "delayer"));
    network.deliver(from(damaged(network.seal(network.client, "forged")), "forger"));
    CHECK(text_of(network.server->peer_address()) == "client:1");

    network.client_address = "client:2";  // The NAT has forgotten it.
    network.say(network.server, "lost");
    network.say(network.client, "moved");
    network.say(network.server, "found");
    CHECK(network.server.data == Texts{"newer", "older", "moved"});
    CHECK(network.client.data == Texts{"found"});
  }
}

TEST_CASE("without a connection ID on both sides, the peer never moves") {
  for (const tls::ClientVersion* version : datagram_versions) {
    Network network{version};
    network.server_config.datagrams.connection_id_size = 8;
    network.connect();
    CHECK_FALSE(network.server->has_connection_ids());
    network.deliver(from(network.seal(network.client, "x"), "client:2"));
    CHECK(text_of(network.server->peer_address()) == "client:1");
  }
}

TEST_CASE("a true alert in the clear ends the handshake once the peer has stayed silent") {
  for (const tls::ClientVersion* version : datagram_versions) {
    Network network{version};
    network.client_config.groups = std::span{tls::all_groups}.first(1);
    network.server_config.groups = std::span{tls::all_groups}.last(1);
    CHECK_FALSE(network.try_to_connect());
    CHECK(network.client->status() == Status::alert_received);
    CHECK(network.client->failure().alert == tls::Alert::handshake_failure);
    CHECK(network.now < 3100);
  }
}
