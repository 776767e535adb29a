#include "tls/datagrams/network.hpp"

#include "base/memory.hpp"

namespace ferrule::test {
namespace {

struct Credentials {
  TestCertificate root = ca("/CN=Root").self_signed();
  TestCertificate middle = ca("/CN=Middle").signed_by(root);
  TestCertificate own = leaf("DNS:server.example").signed_by(middle);
  Buffer chain = bundle_of({own, middle});
  EcPrivateKey<P256> key{own.key.scalar()};
  std::array<tls::Identity, 1> identities{{{pki::Bundle{chain}, key}}};
  pki::ChainPolicy policy{pki::TrustAnchors{root.der}, pki::all_schemes,
                          pki::TimePolicy::at(test_time)};
  tls::Psk psk{bytes_of("device-1"), bytes_of("0123456789abcdef")};
};

const Credentials& credentials() {
  static const Credentials made_once;
  return made_once;
}

pki::UnixTime fixed_clock() { return test_time; }

}  // namespace

std::string Network::End::description() const {
  if (connection == nullptr) return "not admitted";
  std::array<char, tls::Failure::description_size> buffer{};
  return std::string{connection->failure().describe(buffer)};
}

Network::Network(const tls::ClientVersion* version, std::uint32_t seed)
    : seeded{seed},
      tickets{&fixed_clock},
      sessions{session_memory, &fixed_clock},
      client_config{.versions = {&version_, 1},
                    .suites = tls::all_suites,
                    .groups = tls::all_groups,
                    .trust = credentials().policy},
      server_config{.versions = tls::all_server_versions,
                    .suites = tls::all_suites,
                    .groups = tls::all_groups,
                    .identities = credentials().identities,
                    .tickets = &tickets},
      version_{version} {}

void Network::use_psk() {
  client_config.trust = tls::no_certificates;
  client_config.psk = &credentials().psk;
  server_config.psks = {&credentials().psk, 1};
}

void Network::use_client_certificate() {
  client_config.identities = credentials().identities;
  server_config.trust = credentials().policy;
}

void Network::use_settings(const tls::DatagramSettings& settings) {
  client_config.datagrams = server_config.datagrams = settings;
}

void Network::start() {
  in_flight_.clear();
  log.clear();
  server.connection = nullptr;
  server_connection_.reset();
  client.connection = &client_connection_.emplace(client_config, "server.example", random,
                                                  client.buffers(), &sessions);
}

void Network::transmit(Datagram datagram) {
  datagram.sent_at = now;
  log.push_back(datagram);
  if ((filter && !filter(datagram)) || datagram.bytes.size() > weather.longest) return;
  if (seeded.below(100) < weather.loss_percent) return;
  do {
    in_flight_.emplace(elapsed_ + 10 + seeded.below(weather.jitter + 1), datagram);
  } while (seeded.below(100) < weather.copy_percent);
}

// It polls only as the events ask.
void Network::drive(End& end) {
  const bool is_client = &end == &client;
  for (bool goes_on = end.connection != nullptr; goes_on;) {
    const tls::Events events = end->poll(now);
    if (events.send) {
      const std::string address{is_client ? client_address : text_of(end->peer_address())};
      const Buffer bytes = buffer_of(end->outgoing());
      end->sent(bytes.size());
      transmit({bytes, is_client, address});
    }
    if (events.data) {
      end.data.emplace_back(text_of(end->data()));
      end->consumed(end->data().size());
    }
    goes_on = events.send || events.data || events.working;
  }
}

void Network::deliver(const Datagram& datagram) {
  End& end = datagram.is_for_server ? server : client;
  const Bytes address = bytes_of(datagram.client_address);
  if (end.connection == nullptr) {
    const tls::Listener::Verdict verdict = listener.take(datagram.bytes, address, now);
    if (!verdict.reply.empty())
      transmit({buffer_of(verdict.reply), false, datagram.client_address});
    if (!verdict.admission) return;
    end.connection =
        &server_connection_.emplace(server_config, *verdict.admission, random, end.buffers());
    return;
  }
  if (!datagram.is_for_server && datagram.client_address != client_address) return;
  drive(end);
  if (end->poll(now).closed) return;
  REQUIRE(end->incoming().size() >= datagram.bytes.size());
  copy_bytes(datagram.bytes, end->incoming());
  end->received(datagram.bytes.size(), datagram.is_for_server ? address : bytes_of("server"));
  drive(end);
}

// To the next arrival or deadline, if there is one.
bool Network::advance() {
  std::optional<std::uint64_t> next;
  if (!in_flight_.empty()) next = in_flight_.begin()->first;
  for (const End* end : {&client, &server}) {
    const auto deadline = end->connection != nullptr ? (*end)->deadline() : std::nullopt;
    if (!deadline) continue;
    const auto wait = static_cast<std::int32_t>(*deadline - now);
    REQUIRE(wait > 0);  // Or the application would spin.
    next = std::min(next.value_or(UINT64_MAX), elapsed_ + static_cast<std::uint64_t>(wait));
  }
  if (!next) return false;
  now += static_cast<tls::Milliseconds>(*next - elapsed_);
  elapsed_ = *next;
  if (!in_flight_.empty() && in_flight_.begin()->first == elapsed_) {
    deliver(in_flight_.extract(in_flight_.begin()).mapped());
  }
  return true;
}

bool Network::run_until(const std::function<bool()>& is_done) {
  do {
    drive(client);
    drive(server);
    if (is_done()) return true;
    REQUIRE(log.size() < 5000);
  } while (advance());
  return false;
}

void Network::run() {
  run_until([] { return false; });
}

bool Network::try_to_connect() {
  start();
  return run_until([&] {
    return client->is_established() && server.connection != nullptr && server->is_established();
  });
}

void Network::connect() {
  const bool is_connected = try_to_connect();
  REQUIRE_MESSAGE(is_connected, client.description(), " / ", server.description());
  run();
}

Datagram Network::seal(End& from, std::string_view text) {
  REQUIRE(from->write(bytes_of(text)) == text.size());
  Datagram datagram{buffer_of(from->outgoing()), &from == &client, client_address};
  from->sent(datagram.bytes.size());
  return datagram;
}

void Network::say(End& from, std::string_view text) {
  REQUIRE(from->write(bytes_of(text)) == text.size());
  run();
}

}  // namespace ferrule::test
