// Handshakes that succeed.
#include "ferrule/job/engines.hpp"
#include "support/locks.hpp"
#include "tls/session.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

std::size_t count_messages(const End& end, MessageType type) {
  std::size_t count = 0;
  for (const Plain& plain : end.arrivals) on_message(type, [&](Buffer&) { ++count; })(plain);
  return count;
}

void check_echo(Session& session, std::size_t size = 300) {
  const Buffer there = session.seeded.bytes(size), back = session.seeded.bytes(size + 1);
  session.write(session.client, there);
  session.write(session.server, back);
  CHECK(std::exchange(session.server.data, {}) == there);
  CHECK(std::exchange(session.client.data, {}) == back);
}

// Cuts each handshake record after `first` bytes, and then every `rest`.
Rewrite cut(std::size_t first, std::size_t rest) {
  return [=](const Plain& plain) {
    if (plain.type != ContentType::handshake) return Plains{plain};
    Plains parts;
    for (Reader reader{plain.content}; !reader.empty();) {
      const std::size_t size = std::min(parts.empty() ? first : rest, reader.unread().size());
      parts.push_back({plain.type, buffer_of(reader.take(size)), plain.in_clear});
    }
    return parts;
  };
}

}  // namespace

TEST_CASE("every suite works with every group, by a retry where the first share does not suit") {
  for (const tls::CipherSuite* const& suite : usual_suites) {
    for (const tls::Group* const& group : usual_groups) {
      Session session;
      session.server_config.suites = {&suite, 1};
      session.server_config.groups = {&group, 1};
      session.establish();
      CHECK(session.client->suite() == suite);
      CHECK(session.client->group() == group);
      CHECK(session.server->group() == group);
      CHECK(count_messages(session.server, MessageType::client_hello) ==
            (group == &tls::x25519 ? 1 : 2));
      check_echo(session);
    }
  }
}

TEST_CASE("the server's order picks the suite, but it takes the share that it was sent") {
  constexpr std::array suites{&tls::tls13_aes256_gcm_sha384, &tls::tls13_aes128_gcm_sha256};
  constexpr std::array groups{&tls::secp384r1, &tls::x25519};
  Session session;
  session.server_config.suites = suites;
  session.server_config.groups = groups;
  session.establish();
  CHECK(session.client->suite() == suites[0]);
  CHECK(session.client->group() == &tls::x25519);
}

TEST_CASE("ALPN takes the server's first choice, and is ignored by a server without a list") {
  constexpr std::array<std::string_view, 2> offered{"mqtt", "http/1.1"}, served{"http/1.1", "mqtt"};
  Session session;
  session.client_config.alpn = offered;
  session.establish();
  CHECK(session.client->alpn_protocol().empty());

  session.server_config.alpn = served;
  session.establish();
  CHECK(session.client->alpn_protocol() == "http/1.1");
  CHECK(session.server->alpn_protocol() == "http/1.1");
}

TEST_CASE("one name sets the server name and the check, and an address is checked but not sent") {
  Session session;
  session.use_leaf(leaf("DNS:*.fleet.example,IP:192.0.2.7,IP:2001:db8::7").signed_by(test_root()));
  for (const auto& [name, sent] : {std::pair{"a.fleet.example.", "a.fleet.example"},
                                   std::pair{"192.0.2.7", ""}, std::pair{"2001:db8::7", ""}}) {
    session.name = name;
    session.establish();
    CHECK(session.server_connection->client().requested_name() == sent);
  }
}

TEST_CASE("the server picks its identity by name and by the schemes that the client accepts") {
  const TestCertificate other =
      leaf("DNS:other.example,DNS:server.example", TestKey::p384()).signed_by(test_root());
  Session session;
  REQUIRE_OK(session.p384_key.set(other.key.scalar()));
  session.identities = {{pki::Bundle{session.chain}, session.p256_key},
                        {pki::Bundle{other.der}, session.p384_key}};
  Buffer seen;
  session.client_config.observer = {[](void* context, std::size_t, Bytes der) {
                                      *static_cast<Buffer*>(context) = buffer_of(der);
                                    },
                                    &seen};
  session.establish();
  CHECK(seen == session.chain);
  session.name = "other.example";
  session.establish();
  CHECK(seen == other.der);

  // This client cannot verify the P-256 root, but is shown the leaf first.
  session.name = "server.example";
  constexpr std::array only_p384{&pki::ecdsa_p384_sha384};
  session.schemes = only_p384;
  seen.clear();
  session.start();
  session.run();
  CHECK(seen == other.der);
}

TEST_CASE("a flight may be split in two at every byte") {
  const TestCertificate small = leaf("DNS:server.example").without_key_ids().self_signed();
  Session session;
  session.use_leaf(small);
  session.anchors = small.der;
  session.establish();
  std::size_t longest = 0;
  for (const Plain& plain : session.client.arrivals)
    longest = std::max(longest, plain.content.size());
  REQUIRE(longest > small.der.size());  // The server merged its messages into one record.

  for (std::size_t position = 1; position < longest; ++position) {
    CAPTURE(position);
    session.client.rewrite = session.server.rewrite = cut(position, longest);
    session.establish();
  }
}

TEST_CASE("messages may come in records of any small size, retries too") {
  for (std::size_t size = 1; size <= 9; ++size) {
    Session session;
    session.server_config.groups = std::span{usual_groups}.subspan(size % 2, 1);
    session.chain = session.chain + test_root().der;
    session.client.rewrite = session.server.rewrite = cut(size, size);
    session.establish();
    check_echo(session);
  }
}

TEST_CASE("a Certificate message far over 16 KiB passes through small buffers") {
  const TestCertificate middle = ca("/CN=Middle").padded(2000).signed_by(test_root());
  Session session;
  session.use_leaf(leaf("DNS:server.example").padded(2000).signed_by(middle));
  // One extra is larger than the whole scratch, and the one that is needed comes last.
  session.chain = session.chain + ca("/CN=Huge").padded(20000).self_signed().der;
  for (int i = 0; i < 4; ++i)
    session.chain = session.chain + leaf("DNS:extra.example").padded(2000).signed_by(middle).der;
  session.chain = session.chain + middle.der;
  REQUIRE(session.chain.size() > 30000);
  session.server.send.resize(512);
  session.client.receive.resize(512);
  session.establish();
  check_echo(session, 5000);
}

TEST_CASE("the smallest send buffers do, and the scratch is wiped and free after the handshake") {
  Session session;
  for (End* end : {&session.client, &session.server}) end->send.resize(tls::min_send_size);
  session.establish();
  for (End* end : {&session.client, &session.server}) {
    CHECK(end->scratch == Buffer(end->scratch.size()));
    end->scratch = Buffer{};  // The sanitizer would see any further use.
  }
  CHECK_OK(session.client->update_keys());
  check_echo(session, 3000);
}

TEST_CASE("a scratch of any size works, or the error asks for more until it does") {
  for (const bool is_client : {true, false}) {
    Session session;
    End& end = is_client ? session.client : session.server;
    end.rewrite = cut(100, 100);
    std::size_t size = 0;
    for (unsigned attempts = 0;; ++attempts) {
      REQUIRE(attempts < 16);  // Each step of the handshake may ask once.
      session.client_connection.reset();
      session.server_connection.reset();
      end.scratch = Buffer(size);
      session.start();
      session.run();
      if (end->is_established()) break;
      REQUIRE_MESSAGE(end->status() == Status::scratch_too_small, end.description());
      REQUIRE(end->failure().found == size);
      REQUIRE(end->failure().expected > size);
      size = *end->failure().expected + 8;  // Signatures vary a little in length.
    }
    CHECK(size < (is_client ? tls::client_scratch_size : tls::server_scratch_size));
  }
}

TEST_CASE("a device that answers late makes the connection report work, and never blocks it") {
  Session session;
  const Route route = Route::prefer(EngineId::user_1);
  session.client_config.route = session.server_config.route = route;
  REQUIRE_OK(session.p256_key.set(test_leaf().key.scalar(), route));
  reset_job_counts();
  session.start();
  const tls::Events first = session.client->poll();
  CHECK(first.working);
  CHECK_FALSE(first.send);
  session.run();
  CHECK(session.client->is_established());
  CHECK(hardware_job_count(JobKind::x25519) == 4);
  CHECK(hardware_job_count(JobKind::ecdsa) == 3);
  CHECK(job_counts(EngineId::software, JobKind::ecdsa).done == 0);
  check_echo(session);
}

TEST_CASE("a connection dropped at any step frees the engine and wipes its scratch") {
  Session session;
  session.client_config.route = session.server_config.route = Route::prefer(EngineId::user_1);
  session.server_config.groups = std::span{usual_groups}.subspan(1, 1);
  std::size_t steps = 0, drops_while_working = 0;
  for (bool is_finished = false; !is_finished; ++steps) {
    session.start();
    for (std::size_t i = 0; i < steps; ++i) session.step();
    is_finished = session.server->is_established();
    REQUIRE_OK(session.client->status());
    REQUIRE_OK(session.server->status());
    if (!is_free(EngineId::user_1)) ++drops_while_working;
    session.client_connection.reset();
    session.server_connection.reset();
    CHECK(is_free(EngineId::user_1));
    CHECK(session.client.scratch == Buffer(session.client.scratch.size()));
    CHECK(session.server.scratch == Buffer(session.server.scratch.size()));
  }
  CHECK(drops_while_working > 0);
}
