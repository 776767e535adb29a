// RFC 8446, 4.2: an extension that is known, in a message that it is not for, is an
// illegal_parameter. One that is unknown is ignored in a CertificateRequest and a ticket.
#include "tls/pair.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

// ALPN, supported_groups, key_share and renegotiation_info.
constexpr std::array out_of_place{"0010 0005 0003026832", "000a 0004 0002001d", "0033 0000",
                                  "ff01 0001 00"};
// certificate_authorities, and one of GREASE.
constexpr const char* not_known = "002f 0006 000400023000  0a0a 0000";

Buffer block_of(const std::string& extensions) {
  const Buffer block = from_hex(extensions);
  return Buffer{0, static_cast<std::uint8_t>(block.size())} + block;
}

void request_with(Pair& pair, const std::string& extensions) {
  pair.server.script.on(MessageType::certificate_request, [=](Message& message) {
    message.body = Buffer{0} + block_of("000d 0004 00020403" + extensions);
  });
}

void send_ticket_with(Pair& pair, const Buffer& block) {
  pair.establish();
  pair.store->forget();
  pair.server.inject(
      {MessageType::new_session_ticket, from_hex("00001000 01020304 00 0001aa") + block});
  pair.run();
}

}  // namespace

TEST_CASE("a CertificateRequest may have unknown extensions, but no misplaced one") {
  for (const Version version : versions_13) {
    for (const char* extension : out_of_place) {
      Pair pair{version, Kind::client_certificates};
      request_with(pair, extension);
      check_refusal(pair, pair.client, Status::extension_misplaced, Alert::illegal_parameter);
    }
    Pair pair{version, Kind::client_certificates};
    request_with(pair, not_known);
    pair.establish();
    CHECK(pair.client->has_shown_certificate());
  }
}

TEST_CASE("a ticket may have early_data and unknown extensions, but no misplaced one") {
  for (const Version version : versions_13) {
    Pair pair{version};
    for (const char* extension : out_of_place) {
      send_ticket_with(pair, block_of(std::string{not_known} + extension));
      CHECK(pair.client->status() == Status::extension_misplaced);
      CHECK(pair.server.outcome() == "told illegal_parameter");
      CHECK(pair.store->saved().empty());
    }
    send_ticket_with(pair, block_of(std::string{"002a 0004 00004000"} + not_known));
    CHECK(pair.store->saved().size() == tls::SessionStore::overhead + 1);
    pair.check_echo();
  }
}

TEST_CASE("a ticket whose extensions are not well framed is a decode_error") {
  Pair pair{Version::tls13};
  for (const char* block :
       {"", "00", "0001 0a", "0003 0a0a00", "0004 0a0a0001", "0005 0a0a0000 00", "0000 0a0a0000"}) {
    CAPTURE(block);
    send_ticket_with(pair, from_hex(block));
    CHECK(pair.client.outcome() == "decode_error");
    CHECK(pair.store->saved().empty());
  }
}
