// Found by the fuzzer: DTLS 1.3 reported work for ever when its list of records to acknowledge was
// full and the transport would not take the ACK.
#include "tls/pair.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

// The server has a datagram that is yet to be sent, and gets one of many records that need an ACK.
void flood_stalled_server(Pair& pair) {
  pair.establish();
  REQUIRE(pair.server->write(bytes_of("x")) == 1);
  const Buffer repeated_fragment = from_hex("14 000000 0000 000000 000000");
  tls::detail::Channel& sender = pair.client.core->channel();
  for (int i = 0; i < 10; ++i)
    REQUIRE_OK(sender.send_record(ContentType::handshake, repeated_fragment));
  REQUIRE_OK(sender.send_record(ContentType::application_data, bytes_of("last")));
  const Bytes datagram = pair.client->outgoing();
  copy_bytes(datagram, pair.server->incoming());
  pair.server->received(datagram.size());
  pair.client->sent(datagram.size());
}

}  // namespace

TEST_CASE("an ACK that waits for the transport is no work, and reading goes on once it is sent") {
  Pair pair{Version::dtls13, Kind::psk};
  flood_stalled_server(pair);
  const tls::Events events = pair.server->poll(0);
  CHECK(events.send);
  CHECK_FALSE(events.working);
  pair.run();
  CHECK(text_of(pair.server.data) == "last");
}

TEST_CASE("an ACK that waits for the transport does not keep a cut connection from ending") {
  Pair pair{Version::dtls13, Kind::psk};
  flood_stalled_server(pair);
  pair.server->transport_closed();
  CHECK(pair.server->poll(0).closed);
  CHECK(pair.server->status() == Status::connection_truncated);
}
