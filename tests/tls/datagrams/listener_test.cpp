// Cookies, and hellos that come in fragments.
#include "tls/datagrams/network.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

// The datagrams of each ClientHello in a handshake without loss.
struct Hellos {
  explicit Hellos(Network& network) {
    network.start();
    REQUIRE(network.run_until([&] { return network.server.connection != nullptr; }));
    for (const Datagram& datagram : network.log) {
      if (tls::is_client_hello(datagram.bytes))
        (datagram.sent_at == 0 ? first : second).push_back(datagram.bytes);
    }
  }

  std::vector<Buffer> first, second;
};

const Bytes home = bytes_of("client:1");

}  // namespace

TEST_CASE("a hello is admitted only with a fresh cookie for its own address") {
  for (const tls::ClientVersion* version : datagram_versions) {
    Network network{version};
    const Hellos hellos{network};
    tls::Listener& listener = network.listener;
    const tls::Listener::Verdict challenge = listener.take(hellos.first.front(), home, 0);
    CHECK_FALSE(challenge.admission);
    CHECK_FALSE(challenge.reply.empty());
    CHECK(challenge.reply.size() <= hellos.first.front().size());  // No amplification.

    const Buffer& hello = hellos.second.front();
    CHECK(listener.take(hello, home, 100).admission);
    CHECK_FALSE(listener.take(hello, bytes_of("client:2"), 100).admission);
    CHECK_FALSE(listener.take(hello, home, tls::Listener::cookie_lifetime + 100).admission);
    CHECK_FALSE(
        tls::Listener{network.server_config, network.random}.take(hello, home, 100).admission);

    Buffer other_random = hello;
    other_random[13 + 12 + 2] ^= 1;
    CHECK_FALSE(listener.take(other_random, home, 100).admission);

    // The cookie ends the challenge. In version 1.3 it has the retry's terms after the time.
    const Buffer reply = network.log.at(1).bytes;
    const auto mac = std::search(hello.begin(), hello.end(), reply.end() - 8, reply.end());
    REQUIRE((mac != hello.end()));
    const std::size_t end = static_cast<std::size_t>(mac - hello.begin()) + 8;
    for (std::size_t back = 1; back <= (version == &tls::dtls12_client ? 20 : 56); ++back) {
      Buffer changed = hello;
      changed[end - back] ^= 1;
      CHECK_FALSE(listener.take(changed, home, 100).admission);
    }
  }
}

TEST_CASE("a first hello that is cut or changed anywhere is never admitted") {
  for (const tls::ClientVersion* version : datagram_versions) {
    Network network{version};
    const Buffer hello = Hellos{network}.first.front();
    for (std::size_t position = 0; position < hello.size(); ++position) {
      const tls::Listener::Verdict cut =
          network.listener.take(Bytes{hello}.first(position), home, 0);
      CHECK((!cut.admission && cut.reply.empty()));
      for (const int change : {1, 0x80}) {
        Buffer changed = hello;
        changed[position] ^= static_cast<std::uint8_t>(change);
        CHECK_FALSE(network.listener.take(changed, home, 0).admission);
      }
    }
  }
}

TEST_CASE("fragments of hellos are joined for each address, in any order") {
  Network network{&tls::dtls13_client};
  network.client_config.groups = std::span{tls::all_groups}.subspan(1);
  network.use_settings({.mtu = 400});
  const std::vector<Buffer> pieces = Hellos{network}.first;
  REQUIRE(pieces.size() > 3);
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const bool is_last = i + 1 == pieces.size();
    CHECK(network.listener.take(pieces[i], bytes_of("a"), 0).reply.empty() != is_last);
    CHECK(network.listener.take(pieces[pieces.size() - 1 - i], bytes_of("b"), 0).reply.empty() !=
          is_last);
  }

  // A third address takes the stalest place.
  for (const auto& [address, time] : {std::pair{"a", 1U}, std::pair{"b", 2U}, std::pair{"c", 3U}}) {
    (void)network.listener.take(pieces.front(), bytes_of(address), time);
  }
  for (const auto& [address, is_answered] : {std::pair{"b", true}, std::pair{"a", false}}) {
    Bytes reply;
    for (std::size_t i = 1; i < pieces.size(); ++i)
      reply = network.listener.take(pieces[i], bytes_of(address), 4).reply;
    CHECK(reply.empty() != is_answered);
  }

  tls::Listener without_room{network.server_config, network.random};
  CHECK(without_room.take(pieces.front(), home, 0).status == Status::hello_too_long);
}

TEST_CASE("a listener names a mistake in its configuration, and answers nothing") {
  Network network{&tls::dtls12_client};
  const Buffer hello = Hellos{network}.first.front();
  network.server_config.versions = std::span{tls::all_server_versions}.first(2);
  const tls::Listener::Verdict verdict = network.listener.take(hello, home, 0);
  CHECK(verdict.status == Status::no_versions_listed);
  CHECK(verdict.reply.empty());
}
