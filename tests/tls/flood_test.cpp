// A peer may send much that brings the application nothing, but not without end. The numbers are
// those of docs/limits.md.
#include "tls/dtls/reassembly.hpp"
#include "tls/pair.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

constexpr unsigned most_idle_records = 32, most_idle_messages = 128, most_fragments = 16384;
constexpr std::size_t longest_message = std::size_t{256} * 1024;

using Nuisance = std::function<void(Party& from)>;

Nuisance record_of(ContentType type, const Buffer& content) {
  return [=](Party& from) { REQUIRE_OK(from.core->channel().send_record(type, content)); };
}

void repeat(Pair& pair, Party& from, const Nuisance& nuisance, unsigned count) {
  for (unsigned i = 0; i < count; ++i) {
    nuisance(from);
    pair.run();
  }
}

// `most` are borne, again after data, and one more ends the connection.
void check_flood(Pair& pair, Party& from, const Nuisance& nuisance, unsigned most, Status status) {
  const Party& flooded = pair.other(from);
  INFO(pair.version, ", from the ", &from == &pair.client ? "client" : "server");
  pair.establish();
  for (int round = 0; round < (most < most_fragments ? 2 : 1); ++round) {
    pair.write(from, bytes_of("data"));
    repeat(pair, from, nuisance, most);
    REQUIRE_OK(flooded->status());
  }
  repeat(pair, from, nuisance, 1);
  CHECK(flooded->status() == status);
  CHECK(flooded.outcome() == "unexpected_message");
}

Message ticket_of(std::size_t size) {
  Buffer body = from_hex("00000e10 01020304 00 0000");
  Writer{MutableBytes{body}.last(2)}.u16(static_cast<std::uint16_t>(size));
  return {MessageType::new_session_ticket, body + Buffer(size, 7) + from_hex("0000")};
}

}  // namespace

// connection_test.cpp has the lower limit of TLS.
TEST_CASE("DTLS bears thousands of empty records, and then refuses") {
  for (const Version version : {Version::dtls12, Version::dtls13}) {
    Pair pair{version, Kind::psk};
    check_flood(pair, is_13(version) ? pair.client : pair.server,
                record_of(ContentType::application_data, {}), most_fragments,
                Status::too_many_fragments);
  }
}

TEST_CASE("a flood of warnings is refused") {
  for (const Version version : every_version) {
    Pair pair{version, Kind::psk};
    for (Party* from : {&pair.client, &pair.server}) {
      check_flood(pair, *from, record_of(ContentType::alert, {1, 90}), most_idle_records,
                  Status::too_many_idle_records);
    }
  }
}

TEST_CASE("a flood of change_cipher_spec is refused in a handshake of TLS 1.3") {
  for (const unsigned count : {most_idle_records, most_idle_records + 1}) {
    Pair pair{Version::tls13, Kind::psk};
    pair.start();
    pair.client.inbox.assign(count, from_hex("14 0303 0001 01"));
    pair.run();
    CHECK(pair.client->status() ==
          (count == most_idle_records ? Status::ok : Status::too_many_idle_records));
  }
}

TEST_CASE("a flood of key updates is refused") {
  const Nuisance update = [](Party& from) { REQUIRE_OK(from->update_keys()); };
  for (const Version version : versions_13) {
    Pair pair{version, Kind::psk};
    for (Party* from : {&pair.client, &pair.server}) {
      check_flood(pair, *from, update, most_idle_messages, Status::too_many_idle_messages);
    }
  }
}

TEST_CASE("key updates never add up at an end that writes, or that asked for them") {
  for (const Version version : versions_13) {
    Pair pair{version, Kind::psk};
    pair.establish();
    for (unsigned i = 0; i < most_idle_messages + 2; ++i) {
      REQUIRE_OK(pair.server->update_keys());
      pair.run();
      if (i % 100 == 99) pair.write(pair.client, bytes_of("data"));
    }
    CHECK_OK(pair.client->status());
    pair.server.data.clear();

    // This peer answers, and never gets data that would clear its own count.
    for (unsigned i = 0; i < most_idle_messages + 2; ++i) {
      pair.client.core->channel().flood.on_use();
      REQUIRE_OK(pair.server->update_keys());
      pair.run();
    }
    pair.check_echo();
  }
}

TEST_CASE("a flood of tickets is refused") {
  const Nuisance ticket = [](Party& from) { from.inject(ticket_of(20)); };
  for (const Version version : versions_13) {
    Pair pair{version, Kind::psk};
    check_flood(pair, pair.server, ticket, most_idle_messages, Status::too_many_idle_messages);
  }
}

TEST_CASE("a flood of requests to renegotiate is refused") {
  for (const Version version : versions_12) {
    Pair pair{version, Kind::psk};
    for (Party* from : {&pair.client, &pair.server}) {
      const Nuisance request = [&](Party& party) {
        party.core->channel().flood.on_use();  // It does not mind the warnings.
        party.inject(
            {from == &pair.client ? MessageType::client_hello : MessageType::hello_request});
      };
      check_flood(pair, *from, request, most_idle_messages, Status::too_many_idle_messages);
    }
  }
}

TEST_CASE("a message that comes a byte at a time is refused in the end, whatever is in between") {
  Pair pair{Version::tls13, Kind::psk};
  const Buffer ticket = ticket_of(most_fragments).bytes();
  std::size_t sent = 0;
  const Nuisance next = [&](Party& from) {
    const bool is_warning = sent % 2 == 1;
    record_of(is_warning ? ContentType::alert : ContentType::handshake,
              is_warning ? Buffer{1, 90} : Buffer{ticket[sent / 2]})(from);
    ++sent;
  };
  check_flood(pair, pair.server, next, most_fragments, Status::too_many_fragments);
}

TEST_CASE("a flood of fragments in the clear ends a handshake of DTLS, but no connection") {
  constexpr unsigned in_a_datagram = 128;
  Buffer datagram = from_hex("16 fefd 0000 000000000063 0600");
  for (unsigned i = 0; i < in_a_datagram; ++i) {
    datagram = datagram + from_hex("0b 001000 0003 000100 000000");
  }
  for (const Version version : {Version::dtls12, Version::dtls13}) {
    Pair pair{version, Kind::psk};
    pair.server.on_wire = [](Buffer& unit) { unit.clear(); };
    pair.start();
    pair.client.inbox.assign(most_fragments / in_a_datagram, datagram);
    pair.run();
    CHECK_OK(pair.client->status());
    pair.client.inbox.push_back(datagram);
    pair.run();
    CHECK(pair.client->status() == Status::too_many_fragments);

    pair.server.on_wire = nullptr;
    pair.establish();
    pair.client.inbox.assign(most_fragments / in_a_datagram + 1, datagram);
    pair.client.inbox.resize(2 * std::size_t{most_fragments},
                             from_hex("14 fefd 0000 000000000064 0001 01"));
    pair.run();
    pair.check_echo();
  }
}

TEST_CASE("only so many early fragments are kept, and their room is used again") {
  using tls::detail::Reassembly;
  constexpr std::uint32_t most_kept = 64, size = 202;
  Buffer memory(4096), got;
  const Buffer body = Seeded{1}.bytes(size);
  tls::detail::MessageStream stream{};
  Reassembly reassembly;
  reassembly.start(memory);
  reassembly.keep_early_fragments();
  const auto add = [&](std::uint32_t offset) {
    Buffer wire = from_hex("0b 0000ca 0000 000000 000001") + Bytes{body}.subspan(offset, 1);
    wire[8] = static_cast<std::uint8_t>(offset);
    Reader reader{wire};
    tls::detail::Fragment fragment;
    REQUIRE(fragment.read(reader));
    const Reassembly::Fate fate = reassembly.add(fragment, /*is_of_present_epoch=*/true);
    while (reassembly.feed(stream)) {
      if (stream.begin() != Status::ok || stream.take_some(1) != Status::ok) continue;
      got = got + stream.piece();
    }
    return fate;
  };
  for (std::uint32_t offset = 2; offset < 2 + most_kept; ++offset) {
    CHECK(add(offset == 2 + most_kept - 1 ? size - 1 : offset) == Reassembly::Fate::taken);
  }
  CHECK(add(1) == Reassembly::Fate::dropped);
  CHECK(add(2) == Reassembly::Fate::repeated);
  for (const std::uint32_t offset : {0U, 1U}) CHECK(add(offset) == Reassembly::Fate::taken);
  REQUIRE(got.size() == most_kept + 1);
  // The rest come in swapped pairs, while the last byte stays kept.
  for (std::uint32_t offset = most_kept + 1; offset < size - 1; offset += 2) {
    CHECK(add(offset + 1) == Reassembly::Fate::taken);
    CHECK(add(offset) == Reassembly::Fate::taken);
  }
  CHECK(got == body);
}

TEST_CASE("a message that is too long is refused at its header") {
  for (const Version version : stream_versions) {
    Pair pair{version};
    pair.server.script.on(MessageType::certificate,
                          [](Message& message) { message.claimed_size = longest_message + 1; });
    check_refusal(pair, pair.client, Status::message_too_long, Alert::decode_error);
  }
  for (const std::size_t size : {longest_message, longest_message + 1}) {
    Pair pair{Version::tls12, Kind::psk};
    pair.establish();
    pair.client.inject({MessageType::client_hello, {}, size});
    pair.run();
    CHECK(pair.server->status() ==
          (size == longest_message ? Status::ok : Status::message_too_long));
  }
}
