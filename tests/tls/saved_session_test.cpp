// Format 1 of the saved session, against files that saved_sessions/make.py built from its layout.
#include <fstream>

#include "tls/secrets.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

const Buffer stand_in_leaf = from_hex("3003020101");

Buffer golden(const std::string& name) {
  std::ifstream file{FERRULE_SAVED_SESSIONS + name};
  std::string digits;
  for (std::string line; std::getline(file, line);) digits += line;
  REQUIRE(!digits.empty());
  return from_hex(digits);
}

Buffer counting_from(std::uint8_t first, std::size_t size) {
  Buffer bytes(size);
  for (std::uint8_t& byte : bytes) byte = first++;
  return bytes;
}

// For a changed copy of the TLS 1.2 file.
void put_check_right(Buffer& memory) {
  Buffer bound_to;
  for (const Bytes field : {bytes_of("anchors-1"), bytes_of("server.example"), bytes_of("device-1"),
                            bytes_of("0123456789abcdef")}) {
    bound_to = bound_to + Buffer{0, 0, 0, static_cast<std::uint8_t>(field.size())} + field;
  }
  const Buffer check =
      reference::hash("SHA256", reference::hash("SHA256", bound_to) + Bytes{memory}.first(80) +
                                    Bytes{memory}.subspan(96));
  copy_bytes(Bytes{check}.first(16), MutableBytes{memory}.subspan(80));
}

// The client that the files are for, 100 seconds after their tickets came.
struct GoldenPair : Pair {
  GoldenPair(Version chosen, const Buffer& memory) : Pair{chosen} {
    saved = memory;
    client.receive.resize(tls::full_record_size);
    store.emplace(
        saved, [] { return client_clock; }, day, bytes_of("anchors-1"));
    client_config.psk = &client_psk;
    client_clock = test_time + 105;
    client.script.watch();
  }

  Extensible first_hello() {
    start();
    while (client.script.meant.empty()) REQUIRE(step());
    return client.script.parts_of_last(MessageType::client_hello);
  }
};

}  // namespace

TEST_CASE("a session of TLS 1.2 in format 1 is offered, and resumes") {
  GoldenPair pair{Version::tls12, golden("format1_tls12.hex")};
  CHECK(pair.first_hello().find(ExtensionType::session_ticket) ==
        buffer_of(bytes_of("a ticket of TLS 1.2")));

  // A server that knows that ticket.
  pair.server_config.tickets = nullptr;
  pair.server.script.on_parts(MessageType::server_hello, [&](Extensible& hello) {
    hello.session_id = pair.client.script.parts_of_last(MessageType::client_hello).session_id;
    pair.server.script.handshake->traffic.is_resumed = true;
    copy_bytes(counting_from(0x10, 48), pair.server.script.handshake->secret);
  });
  CHECK(pair.resumes());
  pair.check_echo();

  client_clock = test_time + 5 + 7200;
  CHECK(pair.first_hello().find(ExtensionType::session_ticket) == Buffer{});
}

TEST_CASE("a session of TLS 1.3 in format 1 is offered, with its age and the right binder") {
  GoldenPair pair{Version::tls13, golden("format1_tls13.hex")};
  // Such a client never shows a certificate, so any bytes do for one.
  const tls::Identity identity{pki::Bundle{stand_in_leaf}, pair.key};
  pair.client_config.identities = {&identity, 1};
  pair.client_config.trust = tls::no_certificates;
  const Buffer offer = pair.first_hello().find(ExtensionType::pre_shared_key).value();

  Reader fields{offer};
  Reader identities = fields.prefixed16();
  CHECK(text_of(identities.prefixed16().rest()) == "a ticket of TLS 1.3");
  CHECK(identities.u32() == 0xfffff000 + 100000);

  // RFC 8446, 4.2.11.2 and 7.1.
  Buffer hello = pair.client.script.meant.front().bytes();
  hello.resize(hello.size() - fields.unread().size());
  const Buffer early = reference::hmac("SHA256", Buffer(32), counting_from(0x40, 32));
  const Buffer key = reference_expand(early, "res binder", reference::hash("SHA256", {}));
  CHECK(buffer_of(fields.prefixed16().prefixed8().rest()) ==
        reference::hmac("SHA256", reference_expand(key, "finished"),
                        reference::hash("SHA256", hello)));
}

TEST_CASE("saving the same sessions gives the same files") {
  for (const Version version : stream_versions) {
    const bool is_older = is_12(version);
    GoldenPair pair{version, Buffer(200, 0xee)};
    const tls::Identity identity{pki::Bundle{stand_in_leaf}, pair.key};
    tls::detail::SessionKeeper& keeper = pair.store->keeper();
    REQUIRE_OK(
        keeper.bind({"server.example", {&identity, is_older ? 0U : 1U}, &pair.client_psk}, {}));
    client_clock = test_time;
    keeper.settle(/*is_resumed=*/false);
    client_clock += 5;
    const Bytes issued = bytes_of(is_older ? "a ticket of TLS 1.2" : "a ticket of TLS 1.3");
    const MutableBytes room = keeper.make_room(issued.size());
    copy_bytes(issued, room);
    const Buffer secret = is_older ? counting_from(0x10, 48) : counting_from(0x40, 32);
    REQUIRE_OK(keeper.save({.version = version,
                            .suite = static_cast<std::uint16_t>(is_older ? 0xc02b : 0x1301),
                            .lifetime = 7200,
                            .obfuscated_age = is_older ? 0 : 0xfffff000,
                            .secret = secret,
                            .ticket = room},
                           {}));
    CHECK(buffer_of(pair.store->saved()) ==
          golden(is_older ? "format1_tls12.hex" : "format1_tls13.hex"));
  }
}

TEST_CASE("a handshake of TLS 1.2 fills in the same fields") {
  GoldenPair pair{Version::tls12, Buffer(200)};
  LoggedSecrets secrets;
  pair.server_config.key_log = secrets.log();
  client_clock = test_time;
  pair.server.script.on(MessageType::new_session_ticket, [](Message& message) {
    client_clock += 5;
    message.body = from_hex("00001c20 0013") + bytes_of("a ticket of TLS 1.2");
  });
  pair.establish();
  Buffer expected = golden("format1_tls12.hex");
  copy_bytes(secrets.secret("CLIENT_RANDOM"), MutableBytes{expected}.subspan(32));
  put_check_right(expected);
  CHECK(buffer_of(pair.store->saved()) == expected);
}

TEST_CASE("a session in an unknown format gives a full handshake, though its check is right") {
  for (const int format : {0, 1, 2}) {
    Buffer memory = golden("format1_tls12.hex");
    memory[4] = static_cast<std::uint8_t>(format);
    put_check_right(memory);
    GoldenPair pair{Version::tls12, memory};
    CHECK(pair.first_hello().find(ExtensionType::session_ticket).value().empty() == (format != 1));
    CHECK_FALSE(pair.resumes());
  }
}
