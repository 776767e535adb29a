// Established connections: data, key updates, tickets, closing, and damage.
#include "tls/session.hpp"

using namespace ferrule;
using namespace ferrule::test;
using tls::Alert;

namespace {

const Buffer ticket_message =
    message_of(MessageType::new_session_ticket,
               from_hex("00001c20 01020304 01 00 0003 aabbcc 0008 002a 0004 00004000"));

Buffer key_update(std::uint8_t request) {
  return message_of(MessageType::key_update, {&request, 1});
}

std::size_t count_key_updates(const End& end) {
  std::size_t count = 0;
  for (const Plain& plain : end.arrivals)
    on_message(MessageType::key_update, [&](Buffer&) { ++count; })(plain);
  return count;
}

// Has the server's next record arrive as `plains`.
void check_record_refused(const Plains& plains, Status status, Alert alert) {
  Session session;
  session.establish();
  session.client.rewrite = [&](const Plain&) { return plains; };
  session.write(session.server, bytes_of("x"));
  check_refusal(session, session.client, status, alert);
}

}  // namespace

TEST_CASE("data flows both ways at once through short reads and writes") {
  Session session;
  session.client.send.resize(tls::full_record_size);
  session.start();
  struct Side {
    tls::StreamConnection& connection;
    Buffer to_send, got{};
    std::size_t written = 0;
  };
  Seeded& seeded = session.seeded;
  std::array sides{Side{*session.client.connection, seeded.bytes(70000)},
                   Side{*session.server.connection, seeded.bytes(50000)}};
  const auto at_most = [&](std::size_t limit) { return std::min(limit, seeded.below(3000)); };

  for (unsigned turn = 0; sides[0].got.size() + sides[1].got.size() < 120000; ++turn) {
    REQUIRE(turn < 100000);
    const std::size_t index = seeded.below(2);
    Side &side = sides[index], &peer = sides[1 - index];
    const tls::Events events = side.connection.poll();
    REQUIRE_FALSE(events.closed);
    const Bytes unsent = Bytes{side.to_send}.subspan(side.written);
    const std::size_t count =
        side.connection.write(unsent.first(std::min(unsent.size(), seeded.below(20000) + 1)));
    CHECK((count != 0) == (events.writable && !unsent.empty()));
    side.written += count;

    Buffer piece(at_most(3000));
    piece.resize(side.connection.read(piece));
    side.got = std::move(side.got) + piece;

    const Bytes outgoing = side.connection.outgoing();
    const MutableBytes incoming = peer.connection.incoming();
    const std::size_t moved = at_most(std::min(outgoing.size(), incoming.size()));
    copy_bytes(outgoing.first(moved), incoming);
    side.connection.sent(moved);
    peer.connection.received(moved);
  }
  CHECK(sides[0].got == sides[1].to_send);
  CHECK(sides[1].got == sides[0].to_send);
}

TEST_CASE("tickets and key updates between any two records never reach the reader") {
  Session session;
  session.establish();
  Buffer expected;
  for (std::size_t split = 1; split < ticket_message.size(); ++split) {
    session.server.inject(ContentType::handshake,
                          ticket_message + Bytes{ticket_message}.first(split));
    session.server.inject(ContentType::handshake, Bytes{ticket_message}.subspan(split));
    if (split % 2 == 0) CHECK_OK(session.server->update_keys());
    const Buffer data = session.seeded.bytes(split);
    session.write(session.server, data);
    session.write(session.client, data);
    expected = expected + data;
  }
  CHECK_OK(session.client->status());
  CHECK(session.client.data == expected);
  CHECK(session.server.data == expected);
  // Each request was answered, and no answer asked for another.
  CHECK(count_key_updates(session.client) == (ticket_message.size() - 1) / 2);
  CHECK(count_key_updates(session.server) == (ticket_message.size() - 1) / 2);
}

TEST_CASE("keys change by themselves when they have sealed as many records as the suite allows") {
  tls::detail::Aead aead = *tls::tls13_aes128_gcm_sha256.aead;
  aead.records_per_key = 4;
  tls::CipherSuite suite = tls::tls13_aes128_gcm_sha256;
  suite.aead = &aead;
  const std::array<const tls::CipherSuite*, 1> suites{&suite};
  Session session;
  session.client_config.suites = suites;
  session.establish();
  for (int i = 0; i < 13; ++i) session.write(session.client, bytes_of("x"));
  CHECK(session.server.data == Buffer(13, 'x'));
  CHECK(count_key_updates(session.server) == 3);
  CHECK(count_key_updates(session.client) == 0);
}

TEST_CASE("padding, a few empty records and user_canceled are passed over") {
  Session session;
  session.establish();
  session.client.rewrite = [](Plain plain) {
    Plains plains(tls::detail::FloodGuard::max_idle_records - 1,
                  {ContentType::application_data, {}});
    plains.push_back({ContentType::alert, {1, 90}});
    plain.padding = 16384 - plain.content.size();
    plains.push_back(plain);
    return plains;
  };
  const Buffer data{1, 2, 0, 0};
  session.write(session.server, data);
  session.write(session.server, data);
  CHECK(session.client.data == data + data);
}

TEST_CASE("closing is answered, and data in flight both ways still arrives") {
  Session session;
  session.establish();
  CHECK(session.server->write(bytes_of("late")) == 4);
  CHECK(session.client->write(bytes_of("last")) == 4);
  session.client->close();
  CHECK(session.client->write(bytes_of("x")) == 0);
  CHECK(session.client->update_keys() == Status::wrong_state);
  CHECK_FALSE(session.client.poll().closed);
  session.run();
  for (End* end : {&session.client, &session.server}) {
    (*end)->transport_closed();
    const tls::Events events = end->poll();
    CHECK(events.closed);
    CHECK_FALSE((events.send || events.receive || events.writable || events.working));
    CHECK_OK((*end)->status());
  }
  CHECK(text_of(session.client.data) == "late");
  CHECK(text_of(session.server.data) == "last");
}

TEST_CASE("closing during the handshake gives up, and the peer learns of it") {
  Session session;
  session.start();
  session.client.poll();
  session.client->close();
  session.server.rewrite = [](const Plain& plain) {
    return plain.type == ContentType::alert ? Plains{plain} : Plains{};
  };
  session.run();
  CHECK(session.client->status() == Status::cancelled);
  CHECK(session.server->status() == Status::handshake_abandoned);
}

TEST_CASE("a transport that ends without close_notify is a truncation, wherever it is cut") {
  constexpr std::size_t record_size = 5 + 4 + 1 + 16, alert_size = 5 + 2 + 1 + 16;
  for (std::size_t kept = 0; kept < record_size + alert_size; kept += 7) {
    Session session;
    session.establish();
    CHECK(session.server->write(bytes_of("data")) == 4);
    session.server->close();
    session.server.poll();
    session.client.feed(session.server->outgoing().first(kept));
    session.client->transport_closed();
    CHECK(session.client.poll().closed);
    CHECK(session.client->status() == Status::connection_truncated);
    CHECK(text_of(session.client.data) == (kept >= record_size ? "data" : ""));
  }
}

TEST_CASE("any damaged byte of a record ends the connection and releases no plaintext") {
  const Bytes secret = bytes_of("attack at dawn");
  for (std::size_t position = 0; position < 5 + secret.size() + 17; ++position) {
    CAPTURE(position);
    Session session;
    session.server_config.suites = std::span{usual_suites}.subspan(position % 3, 1);
    session.establish();
    session.client.damage = [=](Buffer& wire) {
      wire[position] ^= 1;
      wire.resize(300);  // A longer length is met by what follows.
    };
    session.write(session.server, secret);
    const bool is_type = position == 0;
    check_refusal(session, session.client,
                  is_type ? Status::unexpected_record : Status::record_damaged,
                  is_type ? Alert::unexpected_message : Alert::bad_record_mac);
    CHECK(text_of(session.client.receive).find("at dawn") == std::string_view::npos);
  }
}

TEST_CASE("a record that is replayed, or follows a lost one, is refused") {
  for (const bool is_replay : {true, false}) {
    Session session;
    session.establish();
    Buffer first;
    session.client.damage = [&](Buffer& wire) {
      if (!first.empty()) {
        if (is_replay) wire = first;
        return;
      }
      first = is_replay ? wire : std::exchange(wire, {});
    };
    session.write(session.server, bytes_of("one"));
    session.client.data.clear();
    session.write(session.server, bytes_of("two"));
    check_refusal(session, session.client, Status::record_damaged, Alert::bad_record_mac);
  }
}

TEST_CASE("records that break the rules after the handshake get their alerts") {
  using Type = ContentType;
  const auto unexpected = [](const Plains& plains, Status status = Status::unexpected_record) {
    check_record_refused(plains, status, Alert::unexpected_message);
  };
  const auto malformed = [](const Plain& plain) {
    check_record_refused({plain}, Status::message_malformed, Alert::decode_error);
  };
  unexpected({{Type::alert, {1, 0}, true}});  // A close_notify that anyone could forge.
  unexpected({{Type::handshake, ticket_message, true}});
  unexpected({{Type::change_cipher_spec, {1}, true}});
  unexpected({{Type::change_cipher_spec, {1}}});
  unexpected({{Type{0}, {}}});
  unexpected({{Type{24}, {1}}});
  unexpected({{Type::handshake, {}}});
  unexpected({{Type::handshake, {4}}, {Type::application_data, {1}}});
  unexpected({{Type::handshake, {4}}, {Type::alert, {1, 0}}});
  unexpected(Plains(33, {Type::application_data, {}}), Status::too_many_idle_records);
  unexpected({{Type::handshake, message_of(MessageType::client_hello, {})}},
             Status::unexpected_message);
  unexpected({{Type::handshake, key_update(0) + ticket_message}}, Status::message_spans_key_change);

  malformed({Type::alert, {2}});
  malformed({Type::alert, {2, 40, 0}});
  malformed({Type::handshake, message_of(MessageType::key_update, {})});
  malformed({Type::handshake, message_of(MessageType::key_update, Buffer(2))});
  malformed({Type::handshake, message_of(MessageType::new_session_ticket, Buffer(13))});
  malformed({Type::handshake,
             message_of(MessageType::new_session_ticket, Bytes{ticket_message}.subspan(4, 20))});
  check_record_refused({{Type::handshake, key_update(2)}}, Status::field_invalid,
                       Alert::illegal_parameter);
  for (const std::size_t size : {16385U, 16700U}) {
    check_record_refused({{Type::application_data, Buffer(size, 1)}}, Status::record_too_long,
                         Alert::record_overflow);
  }
}

TEST_CASE("a server takes no tickets") {
  Session session;
  session.establish();
  session.client.inject(ContentType::handshake, ticket_message);
  check_refusal(session, session.server, Status::unexpected_message, Alert::unexpected_message);
}
