// Resumption is safe by default, and whatever is wrong with a session gives a full handshake.
#include "tls/secrets.hpp"
#include "tls/session/ticket_sealer.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

// What a restart leaves: the saved bytes, and nothing else.
void wake_with(Pair& pair, const Buffer& memory, std::uint32_t max_age = 7 * day,
               std::string_view context = {}) {
  pair.drop_connections();
  pair.saved = memory;
  pair.store.emplace(
      pair.saved, [] { return client_clock; }, max_age, bytes_of(context));
}

// A ticket in the clear would link two connections, even if the server did not take it.
bool offers_ticket(Pair& pair, const Buffer& session) {
  pair.start();
  while (pair.client.sent.empty()) REQUIRE(pair.step());
  const Bytes ticket_bytes = Bytes{session}.subspan(tls::SessionStore::overhead);
  return text_of(pair.client.sent.front()).find(text_of(ticket_bytes)) != std::string_view::npos;
}

Buffer session_of(const Pair& pair) {
  REQUIRE(!pair.store->saved().empty());
  return buffer_of(pair.store->saved());
}

void pass_time(std::int64_t seconds) {
  client_clock += seconds;
  server_clock += seconds;
}

// The client's clock stands still, so it offers its session whatever the server thinks.
bool server_takes(Pair& pair, const Buffer& session) {
  wake_with(pair, session);
  REQUIRE(offers_ticket(pair, session));
  return pair.resumes();
}

}  // namespace

TEST_CASE("a saved session outlives a restart, and skips the certificates") {
  for (const Version version : every_version) {
    Pair pair{version, Kind::resumed};
    wake_with(pair, session_of(pair));
    pair.server_config.identities = {};
    CHECK(pair.resumes());
    pair.check_echo();
  }
}

TEST_CASE("version 1.3 resumes with a fresh key exchange, and never offers early data") {
  for (const Version version : versions_13) {
    Pair pair{version};
    pair.client.script.watch();
    pair.server.script.on(MessageType::new_session_ticket, [](Message& message) {
      message.body.resize(message.body.size() - 2);
      message.body = message.body + from_hex("0008 002a 0004 00004000");  // It allows early data.
    });
    std::optional<Buffer> clients_last, servers_last;
    for (const bool is_resumed : {false, true, true}) {
      CHECK(pair.resumes() == is_resumed);
      const Extensible offer = pair.client.script.parts_of_last(MessageType::client_hello);
      const Extensible answer = pair.server.script.parts_of_last(MessageType::server_hello);
      CHECK_FALSE(offer.find(ExtensionType::early_data));
      CHECK(offer.find(ExtensionType::psk_key_exchange_modes) == from_hex("01 01"));
      REQUIRE(answer.find(ExtensionType::key_share));
      CHECK(offer.find(ExtensionType::key_share) != clients_last);
      CHECK(answer.find(ExtensionType::key_share) != servers_last);
      clients_last = offer.find(ExtensionType::key_share);
      servers_last = answer.find(ExtensionType::key_share);
      // The server's own ticket has no extensions, so it allows none.
      const Message& issued = pair.server.script.last(MessageType::new_session_ticket);
      Reader fields{Bytes{issued.body}.subspan(8)};
      fields.prefixed8();
      fields.prefixed16();
      CHECK(buffer_of(fields.rest()) == Buffer(2));
    }
  }
}

TEST_CASE("a server takes no ticket from a client that would go without a key exchange") {
  Pair pair{Version::tls13, Kind::resumed};
  pair.client.script.on_parts(MessageType::client_hello, [](Extensible& hello) {
    hello.set(ExtensionType::psk_key_exchange_modes, from_hex("01 00"));
  });
  CHECK_FALSE(pair.resumes());
}

TEST_CASE("a session ends at the client's age limit or the server's, however often it is renewed") {
  for (const Version version : every_version) {
    for (const bool is_clients_limit : {true, false}) {
      Pair pair{version, Kind::ecdhe_psk};
      if (is_clients_limit) wake_with(pair, pair.saved, 1000);
      if (!is_clients_limit) pair.tickets.emplace([] { return server_clock; }, 1000);
      CHECK_FALSE(pair.resumes());
      for (const std::int64_t seconds : {400, 400, 199}) {
        const Buffer before = session_of(pair);
        pass_time(seconds);
        CHECK(pair.resumes());
        CHECK((session_of(pair) != before) == is_13(version));
      }
      const Buffer last = session_of(pair);
      pass_time(1);
      CHECK_FALSE(offers_ticket(pair, last));
      // The server holds to its limit by itself too.
      --client_clock;
      CHECK(server_takes(pair, last) == is_clients_limit);
    }
  }
}

TEST_CASE("a clock that has gone back ends a session, and nothing makes one last over seven days") {
  for (const Version version : stream_versions) {
    Pair pair{version, Kind::ecdhe_psk};
    wake_with(pair, pair.saved, UINT32_MAX);
    pair.tickets.emplace([] { return server_clock; }, UINT32_MAX);
    pair.server.script.on(MessageType::new_session_ticket,
                          [](Message& message) { Writer{message.body}.u32(UINT32_MAX); });
    pair.establish();
    const Buffer session = session_of(pair);
    for (const std::int64_t age : {std::int64_t{-1}, 7 * day - 1, 7 * day}) {
      client_clock = test_time + age;
      CHECK(offers_ticket(pair, session) == (age == 7 * day - 1));
    }
    client_clock = test_time;
    for (const std::int64_t age : {7 * day - 1, 7 * day, std::int64_t{-1}}) {
      server_clock = test_time + age;
      CHECK(server_takes(pair, session) == (age == 7 * day - 1));
    }
  }
}

TEST_CASE("a session is offered only with the same name, identities, key and context") {
  const TestCertificate renewed =
      leaf("DNS:server.example", test_leaf().key).signed_by(test_root());
  for (const Version version : every_version) {
    Pair pair{version, Kind::client_certificates};
    pair.client_config.psk = &pair.client_psk;
    pair.server_config.psks = {};
    wake_with(pair, pair.saved, day, "anchors-1");
    pair.establish();
    const Buffer session = session_of(pair);
    const auto check_bound_to = [&](auto& setting, const auto& other) {
      const auto original = std::exchange(setting, other);
      CHECK_FALSE(offers_ticket(pair, session));
      setting = original;
      CHECK(offers_ticket(pair, session));
    };
    using Identities = std::span<const tls::Identity>;
    const tls::Identity other{pki::Bundle{renewed.der}, pair.key};
    check_bound_to(pair.name, "other.example");
    check_bound_to(pair.client_config.identities, Identities{&other, 1});
    check_bound_to(pair.client_config.identities, Identities{});
    check_bound_to(pair.client_config.psk, nullptr);
    check_bound_to(pair.client_psk.identity, bytes_of("device-2"));
    check_bound_to(pair.client_psk.key, bytes_of("0123456789abcdeF"));
    wake_with(pair, session, day, "anchors-2");
    CHECK_FALSE(offers_ticket(pair, session));
  }
}

TEST_CASE("a session is not offered in another version, or without its suite") {
  for (const Version saved_in : every_version) {
    Pair first{saved_in, Kind::ecdhe_psk};
    first.establish();
    const Buffer session = session_of(first);
    for (const Version version : every_version) {
      Pair pair{version, Kind::ecdhe_psk};
      wake_with(pair, session);
      CHECK(offers_ticket(pair, session) == (version == saved_in));
    }
    std::vector<const tls::CipherSuite*> others{tls::all_suites.begin(), tls::all_suites.end()};
    std::erase(others, first.client->suite());
    first.client_config.suites = others;
    CHECK_FALSE(offers_ticket(first, session));
    first.drop_connections();
  }
}

TEST_CASE("a server takes a ticket only for its name, and while its client would be let in") {
  for (const Version version : stream_versions) {
    Pair named{version, Kind::resumed};
    named.client.script.on_parts(MessageType::client_hello, [](Extensible& hello) {
      hello.remove(ExtensionType::server_name);
    });
    CHECK_FALSE(named.resumes());

    Pair anonymous{version, Kind::resumed};
    anonymous.server_config.trust = anonymous.policy;
    check_refusal(anonymous, anonymous.server, Status::client_certificate_required,
                  is_13(version) ? Alert::certificate_required : Alert::handshake_failure);

    for (const bool is_removed : {true, false}) {
      Pair keyed{version, Kind::ecdhe_psk};
      keyed.establish();
      keyed.server_psk.key = bytes_of("the key's successor");
      if (is_removed) keyed.server_config.psks = {};
      keyed.attempt();
      CHECK(keyed.server.outcome() != "established");
    }
  }
}

TEST_CASE("every damaged byte and every truncation of a saved session gives a full handshake") {
  for (const Version version : stream_versions) {
    // A handshake of TLS 1.2 with a key alone is quick. Version 1.3 resumes only with a group, so
    // there each hello is looked at, and every eighth handshake is finished.
    Pair pair{version, is_12(version) ? Kind::psk : Kind::ecdhe_psk};
    const auto hello_size_with = [&](const Buffer& memory) {
      wake_with(pair, memory);
      pair.start();
      pair.client->poll(0);
      return pair.client->outgoing().size();
    };
    const std::size_t without_session = hello_size_with(Buffer(400));
    pair.establish();
    const Buffer session = session_of(pair);
    REQUIRE(hello_size_with(session) > without_session);

    for (std::size_t position = 0; position < session.size(); ++position) {
      CAPTURE(position);
      Buffer damaged = session;
      damaged[position] ^= static_cast<std::uint8_t>(1U << position % 8);
      for (const Buffer& memory : {damaged, buffer_of(Bytes{session}.first(position))}) {
        CHECK(hello_size_with(memory) == without_session);
        if (is_13(version) && position % 8 != 0) continue;
        pair.run();
        CHECK((pair.client->is_established() && !pair.client->is_resumed()));
      }
    }
    wake_with(pair, Buffer(400, 0xff));  // Erased flash.
    CHECK_FALSE(pair.resumes());
    CHECK(pair.resumes());
  }
}

TEST_CASE("a ticket that is damaged on its way gives a full handshake") {
  for (const Version version : stream_versions) {
    Pair pair{version, Kind::ecdhe_psk};
    // From the end: the tag, the text, the nonce and the key's name.
    for (const std::size_t from_end : {1U, 30U, 120U, 129U}) {
      pair.store->forget();
      pair.server.script.on(MessageType::new_session_ticket, [&](Message& message) {
        message.body[message.body.size() - (is_13(version) ? 2 : 0) - from_end] ^= 1;
      });
      pair.establish();
      CHECK_FALSE(server_takes(pair, session_of(pair)));
    }
  }
}

TEST_CASE("ticket keys rotate, and a ticket from just before lasts its whole life") {
  for (const Version version : stream_versions) {
    Pair pair{version, Kind::ecdhe_psk};
    pair.tickets.emplace([] { return server_clock; }, 1000);
    const auto session_at = [&](std::int64_t time) {
      server_clock = test_time + time;
      wake_with(pair, Buffer(400));
      pair.establish();
      return session_of(pair);
    };
    const auto key_name = [](const Buffer& session) {
      return buffer_of(Bytes{session}.subspan(tls::SessionStore::overhead, 4));
    };
    const Buffer first = session_at(0), late = session_at(999), next = session_at(1000);
    CHECK(key_name(first) == key_name(late));
    CHECK(key_name(late) != key_name(next));
    CHECK_FALSE(server_takes(pair, first));
    server_clock = test_time + 1998;
    CHECK(server_takes(pair, late));

    // The old key is gone, not just its tickets too old.
    tls::detail::TicketSealer& sealer = pair.tickets->sealer();
    CHECK(sealer.may_open(Bytes{late}.subspan(tls::SessionStore::overhead)));
    server_clock = test_time + 2000;
    CHECK_FALSE(sealer.may_open(Bytes{late}.subspan(tls::SessionStore::overhead)));
  }
}

TEST_CASE("revoke_all ends every ticket, under the present key and the one before") {
  for (const Version version : every_version) {
    Pair pair{version, Kind::ecdhe_psk};
    pair.tickets.emplace([] { return server_clock; }, 1000);
    std::vector<Buffer> sessions;
    for (const std::int64_t time : {0, 900, 1100}) {
      server_clock = test_time + time;
      pair.store->forget();
      pair.establish();
      if (time != 0) sessions.push_back(session_of(pair));
    }
    for (const Buffer& session : sessions) CHECK(server_takes(pair, session));
    pair.tickets->revoke_all();
    for (const Buffer& session : sessions) CHECK_FALSE(server_takes(pair, session));
    CHECK(pair.resumes());
  }
}

TEST_CASE("a resumption that is under way does not carry its session past revoke_all") {
  for (const Version version : versions_13) {
    for (const bool has_new_key : {false, true}) {
      Pair pair{version, Kind::resumed};
      pair.client.script.on(MessageType::finished, [&](Message& /*message*/) {
        pair.tickets->revoke_all();
        if (!has_new_key) return;
        Pair another{version, Kind::ecdhe_psk};
        another.server_config.tickets = &*pair.tickets;
        another.establish();
      });
      CHECK(pair.resumes());
      pair.client.script.watch();
      CHECK_FALSE(pair.resumes());
    }
  }
}

TEST_CASE("a resumed connection knows its client as the first did") {
  for (const Version version : every_version) {
    for (const Kind kind : {Kind::certificates, Kind::client_certificates, Kind::ecdhe_psk}) {
      Pair pair{version, kind};
      const std::array keys{tls::Psk{bytes_of("device-0"), bytes_of("another key of 16+")},
                            pair.server_psk};
      pair.server_config.psks = keys;
      for (const bool is_resumed : {false, true, true}) {
        CHECK(pair.resumes() == is_resumed);
        const tls::ClientDetails& details = pair.details();
        CHECK(details.requested_name() == "server.example");
        CHECK(details.psk == (kind == Kind::ecdhe_psk ? &keys[1] : nullptr));
        REQUIRE(details.fingerprint.has_value() == (kind == Kind::client_certificates));
        if (!details.fingerprint) continue;
        CHECK(buffer_of(*details.fingerprint) == reference::hash("SHA256", test_leaf().der));
      }
    }
  }
}

TEST_CASE("no session is kept from a handshake that fails, or when its ticket does not fit") {
  for (const Version version : every_version) {
    for (const Kind kind : {Kind::certificates, Kind::resumed}) {
      Pair pair{version, kind};
      pair.server.script.on(MessageType::finished, [](Message& message) { message.body[0] ^= 1; });
      check_refusal(pair, pair.client, Status::finished_mismatch, Alert::decrypt_error);
      CHECK(pair.saved == Buffer(pair.saved.size()));
    }
    Pair pair{version, Kind::ecdhe_psk};
    pair.establish();
    wake_with(pair, Buffer(session_of(pair).size() - 1));
    pair.establish();
    CHECK(pair.store->saved().empty());
  }
}

TEST_CASE("a client of version 1.2 resumes by session ID with a server that gives no tickets") {
  for (const Version version : versions_12) {
    Pair pair{version, Kind::psk};
    pair.server_config.tickets = nullptr;
    const Buffer id = pair.seeded.bytes(32);
    LoggedSecrets cache;
    pair.server_config.key_log = cache.log();
    pair.client.script.watch();
    pair.server.script.on_parts(MessageType::server_hello, [&](Extensible& hello) {
      hello.session_id = id;
      if (pair.client.script.parts_of_last(MessageType::client_hello).session_id != id) return;
      pair.server.script.handshake->traffic.is_resumed = true;
      copy_bytes(cache.secret("CLIENT_RANDOM"), pair.server.script.handshake->secret);
    });
    for (const bool is_resumed : {false, true, true}) CHECK(pair.resumes() == is_resumed);
  }
}
