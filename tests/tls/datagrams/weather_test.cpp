// Loss, copies, reordering, small paths and silence (kind K15).
#include <algorithm>

#include "tls/datagrams/network.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

constexpr Weather storm{.loss_percent = 30, .copy_percent = 15, .jitter = 200};

// The seed picks the kind of handshake too. Gives whether it is to be a resumed one.
bool vary(Network& network, bool is_13) {
  Seeded& seeded = network.seeded;
  constexpr std::array<std::uint16_t, 3> mtus{256, 576, 1200};
  tls::DatagramSettings settings{.mtu = mtus.at(seeded.below(mtus.size()))};
  if (seeded.below(2) == 0) settings.connection_id_size = 8;
  network.use_settings(settings);
  if (seeded.below(4) == 0) network.client.reordering = network.server.reordering = {};
  if (seeded.below(4) == 0) {
    network.client_config.budget = network.server_config.budget = WorkBudget::smallest();
  }
  // The client's second hello then has an ML-KEM share, and needs fragments at any MTU.
  if (is_13 && seeded.below(8) == 0) {
    network.server_config.groups = network.server_config.groups.subspan(1);
  }
  network.now = static_cast<tls::Milliseconds>(0 - seeded.below(5000));  // The clock wraps.

  const std::size_t kind = seeded.below(8);
  if (kind < 2) network.use_psk();
  if (kind == 2) network.use_client_certificate();
  return kind == 3;
}

std::size_t bytes_sent(const Network& network, bool to_server) {
  std::size_t total = 0;
  for (const Datagram& datagram : network.log) {
    if (datagram.is_for_server == to_server) total += datagram.bytes.size();
  }
  return total;
}

}  // namespace

TEST_CASE(
    "1,000 of 1,000 handshakes of each version finish through 30% loss, copies and reordering") {
  for (const tls::ClientVersion* version : datagram_versions) {
    unsigned finished = 0;
    for (std::uint32_t seed = 1; seed <= 1000; ++seed) {
      Network network{version, seed};
      const bool resumes = vary(network, version == &tls::dtls13_client);
      if (resumes) network.connect();
      network.weather = storm;
      const bool is_connected = network.try_to_connect();
      network.run();
      network.weather = {};
      INFO(std::string{name(version->version)}, ", seed ", seed, ": ", network.client.description(),
           " / ", network.server.description());
      CHECK(is_connected);
      if (!is_connected) continue;
      CHECK(network.client->is_resumed() == resumes);
      network.say(network.client, "ping");
      network.say(network.server, "pong");
      const auto fits = [&](const Datagram& datagram) {
        return datagram.bytes.size() <= network.client_config.datagrams.mtu;
      };
      CHECK(std::all_of(network.log.begin(), network.log.end(), fits));
      if (network.server.data.size() == 1 && network.client.data.size() == 1) ++finished;
    }
    CHECK(finished == 1000);
  }
}

TEST_CASE("the loss of any one datagram is repaired, and the ticket still arrives") {
  for (const tls::ClientVersion* version : datagram_versions) {
    for (std::size_t lost = 1, total = 1; lost <= total; ++lost) {
      CAPTURE(lost);
      Network network{version};
      network.use_client_certificate();
      network.use_settings({.mtu = 400});
      network.filter = [&](const Datagram&) { return network.log.size() != lost; };
      network.connect();
      CHECK_FALSE(network.sessions.saved().empty());
      CHECK(network.now < 4000);
      if (lost == 1) total = network.log.size();
    }
  }
}

TEST_CASE("a clean path needs no timer, and reordering alone costs no retransmission") {
  for (const tls::ClientVersion* version : datagram_versions) {
    Network network{version};
    network.use_settings({.mtu = 256});
    network.connect();
    CHECK(network.now <= 80);
    const std::size_t in_order = bytes_sent(network, false);

    // All but the ServerHello arrive last first.
    std::vector<Datagram> held;
    network.sessions.forget();
    network.filter = [&](const Datagram& datagram) {
      const bool holds = !datagram.is_for_server && network.server.connection != nullptr;
      if (holds) held.push_back(datagram);
      return !holds;
    };
    network.start();
    REQUIRE(network.run_until([&] { return !held.empty(); }));
    network.filter = nullptr;
    REQUIRE(held.size() > 4);
    std::reverse(held.begin() + 1, held.end());
    for (const Datagram& datagram : held) network.deliver(datagram);
    network.run();
    CHECK(network.client->is_established());
    CHECK(bytes_sent(network, false) < in_order + 100);
  }
}

TEST_CASE("after an ACK, DTLS 1.3 sends again only what is missing") {
  Network network{&tls::dtls13_client};
  network.use_settings({.mtu = 256});
  network.connect();
  const std::size_t lossless = bytes_sent(network, false);
  REQUIRE(lossless > 1400);

  network.sessions.forget();
  unsigned from_server = 0;
  network.filter = [&](const Datagram& datagram) {
    return datagram.is_for_server || ++from_server != 4;
  };
  const tls::Milliseconds start = network.now;
  network.connect();
  CHECK(bytes_sent(network, false) < lossless + 256 + 100);
  CHECK(network.now - start < 1000);  // The ACK came before the timer.
}

TEST_CASE("fragments shrink when long datagrams keep vanishing") {
  for (const tls::ClientVersion* version : datagram_versions) {
    for (const std::size_t path : {600U, 300U}) {
      Network network{version};
      network.use_client_certificate();
      network.weather.longest = path;
      network.connect();
      const auto is_too_long = [&](const Datagram& datagram) {
        return datagram.bytes.size() > path;
      };
      CHECK(std::any_of(network.log.begin(), network.log.end(), is_too_long));
    }
  }
}

TEST_CASE("the MTU can change, and sets the size of a record") {
  for (const tls::ClientVersion* version : datagram_versions) {
    Network network{version};
    network.connect();
    const Buffer text(2000, 'x');
    for (const std::size_t mtu : {1200U, 300U}) {
      network.client->set_mtu(mtu);
      const std::size_t room = network.client->write_room();
      CHECK(network.client->write(text) == room);
      CHECK(network.client->outgoing().size() == mtu);
      network.run();
      CHECK(network.server.data.back().size() == room);
    }
  }
}

TEST_CASE("the wait doubles up to its longest, and then the peer is named as silent") {
  for (const tls::ClientVersion* version : datagram_versions) {
    Network network{version};
    network.use_psk();
    network.client_config.groups = {};
    network.use_settings({.first_timeout = 100, .longest_timeout = 500, .max_retransmissions = 4});
    network.weather.loss_percent = 100;
    CHECK_FALSE(network.try_to_connect());
    std::vector<tls::Milliseconds> times;
    for (const Datagram& datagram : network.log) times.push_back(datagram.sent_at);
    CHECK(times == std::vector<tls::Milliseconds>{0, 100, 300, 700, 1200});
    CHECK(network.now == 1700);
    CHECK(network.client->status() == Status::peer_silent);
    CHECK(network.client->poll(network.now).closed);
  }
}

TEST_CASE("keys are updated through loss, many times over, and data goes on meanwhile") {
  for (std::uint32_t seed = 1; seed <= 20; ++seed) {
    CAPTURE(seed);
    Network network{&tls::dtls13_client, seed};
    network.use_psk();
    network.connect();
    for (std::size_t round = 1; round <= 6; ++round) {
      CHECK_OK((round % 3 == 0 ? network.server : network.client)->update_keys());
      network.weather = storm;
      network.run_until([] { return true; });
      network.deliver(network.seal(network.client, "during"));
      network.run();
      network.weather = {};
      const Datagram after = network.seal(network.client, "after");
      CHECK((after.bytes.front() & 3U) == (3 + round) % 4);  // The epoch's low bits.
      network.deliver(after);
      network.say(network.server, "back");
      CHECK(network.server.data.size() == 2 * round);
      CHECK(network.client.data.size() == round);
    }
  }
}

TEST_CASE("a flight buffer that is too small is named, with a size that gets further") {
  for (const tls::ClientVersion* version : datagram_versions) {
    Network network{version};
    network.client.flight.resize(64);
    CHECK_FALSE(network.try_to_connect());
    CHECK(network.client->status() == Status::flight_buffer_too_small);
    CHECK(network.client->failure().expected > 64);
    CHECK(network.log.size() <= 1);
  }
}

TEST_CASE("one client negotiates either version") {
  for (const tls::ServerVersion* const& version : {&tls::dtls12_server, &tls::dtls13_server}) {
    Network network{&tls::dtls13_client};
    network.client_config.versions = tls::all_client_versions;
    network.server_config.versions = {&version, 1};
    network.connect();
    CHECK(network.client->version() == version->version);
  }
}
