// A peer that tries to get by with less proof than it owes.
#include "ferrule/crypto/gcm.hpp"
#include "ferrule/pki/key_files.hpp"
#include "pki/support/forging.hpp"
#include "tls/pair.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

// Whether a server of TLS 1.2 resumes with this ticket.
bool is_ticket_taken(tls::TicketKeys& keys, Bytes ticket) {
  Pair pair{Version::tls12};
  pair.server_config.tickets = &keys;
  pair.client.script.on_parts(MessageType::client_hello, [&](Extensible& hello) {
    hello.set(ExtensionType::session_ticket, buffer_of(ticket));
  });
  pair.attempt();
  return pair.server->is_resumed();
}

void deliver_in_clear(Party& to, const std::string& fragment) {
  const Buffer content = from_hex(fragment);
  to.inbox.push_back(from_hex("16 fefd 0000 000000000050 00") +
                     Buffer{static_cast<std::uint8_t>(content.size())} + content);
}

}  // namespace

TEST_CASE("a client certificate that is optional still needs its signature") {
  for (const Version version : stream_versions) {
    Pair pair{version, Kind::client_certificates};
    pair.server_config.allow_anonymous_clients = true;
    pair.client.script.edit = [](const Message& message) {
      return message.type == MessageType::certificate_verify ? Messages{} : Messages{message};
    };
    pair.attempt();
    CHECK(pair.server.outcome() == "unexpected_message");
  }
}

TEST_CASE("a client whose certified key is of an unknown type does not pass for anonymous") {
  const Buffer der = resigned(test_leaf().der, test_root().key, [](std::vector<Buffer>& fields) {
    constexpr std::size_t key_field = 6, end_of_curve_name = 22;
    fields[key_field][end_of_curve_name] ^= 1;
  });
  Pair pair{Version::tls12, Kind::client_certificates};
  pair.server_config.allow_anonymous_clients = true;
  pair.client.script.on(MessageType::certificate, [&](Message& message) {
    Buffer lengths(6);
    Writer writer{lengths};
    writer.u24(static_cast<std::uint32_t>(der.size() + 3));
    writer.u24(static_cast<std::uint32_t>(der.size()));
    message.body = lengths + der;
  });
  check_refusal(pair, pair.server, Status::unsupported_key_type, Alert::unsupported_certificate);
}

TEST_CASE("TLS 1.3 takes no handshake signature in PKCS #1 v1.5") {
  const TestCertificate own =
      leaf("DNS:server.example", TestKey::two_prime_rsa()).signed_by(test_root());
  RsaPrivateKey key;
  REQUIRE_OK(pki::read_private_key(own.key.pkcs8(), key));
  const tls::Identity identity{pki::Bundle{own.der}, key};
  Pair pair{Version::tls13};
  pair.server_config.identities = {&identity, 1};
  pair.server.script.on(MessageType::certificate_verify,
                        [](Message& message) { copy_bytes(from_hex("0401"), message.body); });
  check_refusal(pair, pair.client, Status::scheme_not_offered, Alert::illegal_parameter);
}

TEST_CASE("a hybrid share that is too long, or whose ML-KEM key is not reduced, is refused") {
  static constexpr std::array hybrid{&tls::x25519_ml_kem768};
  for (const bool is_too_long : {true, false}) {
    Pair pair{Version::tls13};
    pair.client_config.groups = pair.server_config.groups = hybrid;
    pair.client.script.on_parts(MessageType::client_hello, [&](Extensible& hello) {
      Buffer share = hello.find(ExtensionType::key_share).value_or(Buffer(8));
      if (is_too_long) {
        ++share[1], ++share[5];
        share.push_back(9);
      } else {
        share[6] = share[7] = 0xff;
      }
      hello.set(ExtensionType::key_share, share);
    });
    check_refusal(pair, pair.server, Status::key_share_invalid, Alert::illegal_parameter);
  }
}

TEST_CASE("a ticket serves only the version that it was issued in") {
  for (const Version version : versions_12) {
    Pair first{version, Kind::resumed};
    const Bytes ticket = first.store->saved().subspan(tls::SessionStore::overhead);
    CHECK(is_ticket_taken(*first.tickets, ticket) == (version == Version::tls12));
  }
}

TEST_CASE("a ticket under the zeros of a key that is not set is not taken") {
  Pair pair{Version::tls12};
  Buffer text = from_hex("0303 c02b 00 00000000") + Buffer(8 + 32 + 48), tag(16);
  Writer{MutableBytes{text}.subspan(9)}.u64(test_time);
  const Buffer name(4), nonce(12);
  REQUIRE_OK(gcm_seal(AesKey{Buffer(32)}, nonce, bytes_of(pair.name), text, text, tag));
  CHECK_FALSE(is_ticket_taken(*pair.tickets, name + nonce + text + tag));
}

TEST_CASE("a damaged record is refused when it is opened in steps, or follows an offer of 0-RTT") {
  for (const bool is_in_steps : {true, false}) {
    Pair pair{Version::tls13};
    if (is_in_steps) {
      pair.server_config.budget = WorkBudget::smallest();
    } else {
      pair.client.script.on_parts(MessageType::client_hello, [](Extensible& hello) {
        hello.set(ExtensionType::early_data, {});
      });
    }
    pair.establish();
    pair.client.on_wire = [](Buffer& record) { record[10] ^= 1; };
    REQUIRE(pair.client->write(Buffer(1900, 'x')) != 0);
    pair.run();
    CHECK(pair.server->status() == Status::record_damaged);
    CHECK(pair.server.data.empty());
  }
}

TEST_CASE("DTLS delivers no data that comes before the peer's Finished") {
  for (const Version version : {Version::dtls12, Version::dtls13}) {
    Pair pair{version, Kind::psk};
    pair.server_config.tickets = nullptr;
    // The one that speaks last, when the other has the keys.
    Party& peer = is_12(version) ? pair.server : pair.client;
    peer.script.on(MessageType::finished, [&](Message& /*message*/) {
      REQUIRE_OK(peer.core->channel().send_record(ContentType::application_data, bytes_of("x")));
    });
    pair.attempt();
    CHECK(pair.other(peer).outcome() == (is_12(version) ? "established" : "unexpected_message"));
    CHECK(pair.other(peer).data.empty());
  }
}

TEST_CASE("DTLS does not keep a fragment in the clear for a message that must be protected") {
  Pair pair{Version::dtls12, Kind::psk};
  pair.server.reordering = Buffer(512);
  pair.client.on_wire = [&](Buffer& /*datagram*/) {
    constexpr std::size_t hellos = 2;
    if (pair.client.sent.size() != hellos) return;
    deliver_in_clear(pair.server, "14 00000c 0003 000000 00000c" + std::string(24, '0'));
  };
  pair.establish();
}

TEST_CASE("after its handshake, DTLS does not even answer a message in the clear") {
  Pair pair{Version::dtls12, Kind::psk};
  pair.establish();
  const std::size_t sent_before = pair.client.sent.size();
  deliver_in_clear(pair.client, "00 000000 0000 000000 000000");
  pair.run();
  CHECK(pair.client.sent.size() == sent_before);
}
