// A scripted peer whose messages come in order, but break another rule.
#include "tls/pair.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

using Change = std::function<void(Extensible&)>;

const Buffer change_cipher_spec = from_hex("14 0303 0001 01");
const Message hello_request{MessageType::hello_request};

void flip_last_bit(Message& message) { message.body.back() ^= 1; }

Change with(ExtensionType type, const char* hex) {
  return [=](Extensible& parts) { parts.set(type, from_hex(hex)); };
}

Change without(ExtensionType type) {
  return [=](Extensible& parts) { parts.remove(type); };
}

void check_server_hello_refused(Version version, Kind kind, const Change& change, Status status,
                                Alert alert) {
  Pair pair{version, kind};
  pair.server.script.on_parts(MessageType::server_hello, change);
  check_refusal(pair, pair.client, status, alert);
}

// Records are opened in place, so the last one's content is still in the receive buffer.
Buffer last_content(const Pair& pair, const Party& party, std::size_t size) {
  const std::size_t header_and_nonce = (is_datagram(pair.version) ? 13 : 5) + 8;
  return buffer_of(Bytes{party.receive}.subspan(header_and_nonce, size));
}

}  // namespace

TEST_CASE("TLS 1.2 refuses a ChangeCipherSpec that comes early, before whichever message") {
  for (const Kind kind : {Kind::client_certificates, Kind::psk, Kind::resumed}) {
    for (const bool is_peer_client : {true, false}) {
      Pair pair{Version::tls12, kind};
      Party& peer = is_peer_client ? pair.client : pair.server;
      const Buffer session = pair.saved;
      peer.script.watch();
      pair.establish();
      const std::size_t messages_before_finished = peer.script.meant.size() - 1;
      for (std::size_t place = 0; place < messages_before_finished; ++place) {
        CAPTURE(place);
        peer.on_wire = [&](Buffer& record) {
          if (peer.sent.size() == place) record = change_cipher_spec + record;
        };
        copy_bytes(session, pair.saved);
        check_refusal(pair, pair.other(peer), Status::unexpected_record, Alert::unexpected_message);
      }
    }
  }
}

TEST_CASE("TLS 1.2 refuses a ChangeCipherSpec that is missing, misshapen or sent twice") {
  struct Case {
    Buffer instead;
    Status status;
    Alert alert;
  };
  for (const Case& each : {
           Case{{}, Status::unexpected_message, Alert::unexpected_message},
           Case{from_hex("14 0303 0001 02"), Status::unexpected_record, Alert::unexpected_message},
           Case{from_hex("14 0303 0002 0101"), Status::unexpected_record,
                Alert::unexpected_message},
           Case{from_hex("14 0303 0000"), Status::unexpected_record, Alert::unexpected_message},
           // The second is taken for a protected record.
           Case{change_cipher_spec + change_cipher_spec, Status::record_damaged,
                Alert::bad_record_mac},
       }) {
    for (const bool is_peer_client : {true, false}) {
      Pair pair{Version::tls12, Kind::psk};
      Party& peer = is_peer_client ? pair.client : pair.server;
      peer.on_wire = [&](Buffer& record) {
        if (record == change_cipher_spec) record = each.instead;
      };
      check_refusal(pair, pair.other(peer), each.status, each.alert);
    }
  }
}

TEST_CASE("version 1.2 takes no Finished in the clear, though it is the right one") {
  for (const Version version : versions_12) {
    for (const bool is_peer_client : {true, false}) {
      Pair pair{version, Kind::psk};
      Party& peer = is_peer_client ? pair.client : pair.server;
      Party& victim = pair.other(peer);
      Buffer record;
      peer.script.edit = [&](const Message& message) {
        if (message.type != MessageType::finished) return Messages{message};
        const auto number = static_cast<std::uint8_t>(peer.script.handshake->messages_sent - 1);
        record = version == Version::tls12
                     ? from_hex("16 0303 0010") + message.bytes()
                     : from_hex("16 fefd 0000 000000000063 0018  14 00000c 00") + Buffer{number} +
                           from_hex("000000 00000c") + message.body;
        return Messages{};
      };
      pair.start();
      pair.run();
      REQUIRE(!record.empty());
      victim.inbox.push_back(record);
      pair.wait_out();
      CHECK(victim.outcome() == (version == Version::tls12 ? "unexpected_message" : "silence"));
    }
  }
}

TEST_CASE("in DTLS 1.2 the epoch changes the keys, so a stray ChangeCipherSpec does nothing") {
  Pair pair{Version::dtls12};
  pair.client.on_wire = pair.server.on_wire = [&](Buffer& datagram) {
    if (!tls::is_client_hello(datagram)) {
      datagram = from_hex("14 fefd 0000 000000000063 0001 01") + datagram;
    }
  };
  pair.establish();
  pair.check_echo();
}

TEST_CASE("a wrong signature or Finished is a decrypt_error in every version and role") {
  for (const Version version : every_version) {
    for (const bool is_peer_client : {true, false}) {
      Pair pair{version, Kind::client_certificates};
      Party& peer = is_peer_client ? pair.client : pair.server;
      const auto check = [&](Status status) {
        check_refusal(pair, pair.other(peer), status, Alert::decrypt_error);
      };
      const bool signs_parameters = is_12(version) && !is_peer_client;
      peer.script.on(
          signs_parameters ? MessageType::server_key_exchange : MessageType::certificate_verify,
          flip_last_bit);
      check(Status::handshake_signature_invalid);
      if (signs_parameters) {
        peer.script.on(MessageType::server_key_exchange, [](Message& message) {
          message.body[4] ^= 1;  // The share.
        });
        check(Status::handshake_signature_invalid);
      }
      peer.script.on(MessageType::finished, flip_last_bit);
      check(Status::finished_mismatch);

      // Someone else's certificate.
      peer.script.watch();
      const EcPrivateKey<P256> other_key{test_root().key.scalar()};
      const tls::Identity stolen{pair.identity.chain, other_key};
      (is_peer_client ? pair.client_config.identities : pair.server_config.identities) = {&stolen,
                                                                                          1};
      check(Status::handshake_signature_invalid);
    }
  }
}

TEST_CASE("a signature from another handshake is refused") {
  for (const Version version : stream_versions) {
    for (const bool is_peer_client : {true, false}) {
      Pair pair{version, Kind::client_certificates};
      Party& peer = is_peer_client ? pair.client : pair.server;
      const MessageType type = is_12(version) && !is_peer_client ? MessageType::server_key_exchange
                                                                 : MessageType::certificate_verify;
      pair.store.reset();
      peer.script.watch();
      pair.establish();
      peer.script.on(type, [old = peer.script.last(type)](Message& message) { message = old; });
      check_refusal(pair, pair.other(peer), Status::handshake_signature_invalid,
                    Alert::decrypt_error);
    }
  }
}

TEST_CASE("a wrong binder is a decrypt_error, for an external key and for a ticket") {
  for (const Version version : versions_13) {
    for (const Kind kind : {Kind::psk, Kind::ecdhe_psk, Kind::resumed}) {
      Pair pair{version, kind};
      pair.client.script.on(MessageType::client_hello, [&](Message& hello) {
        // Over datagrams, only the hello with the cookie counts.
        if (!is_datagram(version) || pair.client.script.meant.size() == 2) flip_last_bit(hello);
      });
      check_refusal(pair, pair.server, Status::psk_mismatch, Alert::decrypt_error);
    }
  }
}

TEST_CASE("a wrong or unknown pre-shared key lets nobody in") {
  for (const Version version : every_version) {
    Pair pair{version, Kind::ecdhe_psk};
    pair.server_config.identities = {};
    pair.client_psk.key = bytes_of("0123456789abcdeF");
    pair.attempt();
    // Version 1.2 finds it only when the Finished does not decrypt.
    const char* const in_12 = is_datagram(version) ? "silence" : "bad_record_mac";
    CHECK(pair.server.outcome() == (is_13(version) ? "decrypt_error" : in_12));
    CHECK(pair.client.outcome() != "established");

    pair.client_psk = {bytes_of("device-2"), pair.server_psk.key};
    pair.attempt();
    CHECK(pair.client.outcome() == "told unknown_psk_identity");
  }
}

TEST_CASE("a client that has only a pre-shared key refuses a server that goes without") {
  for (const Version version : versions_13) {
    for (const Kind kind : {Kind::psk, Kind::ecdhe_psk}) {
      check_server_hello_refused(version, kind, without(ExtensionType::pre_shared_key),
                                 Status::psk_declined, Alert::handshake_failure);
    }
  }
}

TEST_CASE(
    "a client that offered version 1.3 refuses a ServerHello of 1.2 with a downgrade marker") {
  for (const Version version : versions_13) {
    Pair pair{version};
    pair.client_config.versions = tls::all_client_versions;
    pair.client.script.on_parts(MessageType::client_hello,
                                without(ExtensionType::supported_versions));
    pair.server.script.watch();
    check_refusal(pair, pair.client, Status::downgrade_detected, Alert::illegal_parameter);
    // RFC 8446, 4.1.3.
    const Buffer random = pair.server.script.parts_of_last(MessageType::server_hello).random;
    CHECK(to_hex(random).ends_with("444f574e47524401"));

    pair.server.script.on_parts(MessageType::server_hello,
                                [](Extensible& hello) { hello.random.back() = 0; });
    check_refusal(pair, pair.client, Status::downgrade_detected, Alert::illegal_parameter);
  }
}

TEST_CASE("the fallback signal is refused only by a server that has a newer version") {
  static constexpr std::array only_12{&tls::tls12_server, &tls::dtls12_server};
  for (const Version version : versions_12) {
    Pair pair{version, Kind::psk};
    pair.client.script.on_parts(MessageType::client_hello, [](Extensible& hello) {
      hello.suites = hello.suites + from_hex("5600");
    });
    pair.attempt();
    CHECK(pair.client.outcome() == "told inappropriate_fallback");
    pair.server_config.versions = only_12;
    pair.establish();
  }
}

TEST_CASE("versions before 1.2 are refused in both roles") {
  for (const Version version : versions_12) {
    const Change to_older = [=](Extensible& hello) {
      hello.version = from_hex(is_datagram(version) ? "feff" : "0302");
    };
    check_server_hello_refused(version, Kind::psk, to_older, Status::unsupported_version,
                               Alert::protocol_version);
    Pair pair{version, Kind::psk};
    pair.client.script.on_parts(MessageType::client_hello, to_older);
    pair.attempt();
    CHECK(pair.client.outcome() == "told protocol_version");
  }
}

TEST_CASE("renegotiation is refused with a warning in both roles, and the connection goes on") {
  for (const Version version : versions_12) {
    for (const bool is_peer_client : {true, false}) {
      Pair pair{version, Kind::psk};
      Party& peer = is_peer_client ? pair.client : pair.server;
      pair.client.script.watch();
      pair.establish();
      const std::size_t sent_before = pair.other(peer).sent.size();
      peer.inject(is_peer_client ? pair.client.script.last(MessageType::client_hello)
                                 : hello_request);
      pair.run();
      CHECK(pair.other(peer).sent.size() == sent_before + 1);
      CHECK(last_content(pair, peer, 2) == Buffer{1, 100});  // A warning: no_renegotiation.
      pair.check_echo();
    }
  }
}

TEST_CASE("after the handshake, only the right role's opening message is taken for renegotiation") {
  struct Case {
    Version version;
    bool is_peer_client;
    Message message;
    const char* outcome;
  };
  const Message client_hello{MessageType::client_hello, Buffer(40)};
  for (const Case& each : {
           Case{Version::tls12, true, hello_request, "unexpected_message"},
           Case{Version::tls12, false, client_hello, "unexpected_message"},
           Case{Version::tls12, false, {MessageType::hello_request, {0}}, "decode_error"},
           Case{Version::tls12, false, {MessageType::key_update, {0}}, "unexpected_message"},
           Case{Version::tls13, false, hello_request, "unexpected_message"},
           Case{Version::tls13, true, client_hello, "unexpected_message"},
           Case{Version::dtls13, false, hello_request, "unexpected_message"},
           Case{Version::dtls13, true, client_hello, "unexpected_message"},
       }) {
    Pair pair{each.version, Kind::psk};
    Party& peer = each.is_peer_client ? pair.client : pair.server;
    pair.establish();
    peer.inject(each.message);
    pair.run();
    CHECK(pair.other(peer).outcome() == each.outcome);
  }
}

TEST_CASE("a hello that claims to renegotiate is a handshake_failure") {
  const Change claim = with(ExtensionType::renegotiation_info, "0c 000102030405060708090a0b");
  for (const Version version : versions_12) {
    check_server_hello_refused(version, Kind::psk, claim, Status::renegotiation_attempted,
                               Alert::handshake_failure);
    Pair pair{version, Kind::psk};
    pair.client.script.on_parts(MessageType::client_hello, claim);
    check_refusal(pair, pair.server, Status::renegotiation_attempted, Alert::handshake_failure);
  }
}

// RFC 5246, 7.4.1.1.
TEST_CASE("within a handshake of TLS 1.2, a few HelloRequests are ignored and not hashed") {
  const Buffer request = from_hex("16 0303 0004") + hello_request.bytes();
  Pair pair{Version::tls12, Kind::client_certificates};
  pair.store.reset();
  pair.server.script.watch();
  unsigned copies = 1;
  pair.server.on_wire = [&](Buffer& record) {
    if (pair.server.sent.empty()) return;
    const bool is_protected =
        text_of(pair.server.sent.back()).ends_with(text_of(change_cipher_spec));
    for (unsigned i = 0; i < copies && !is_protected; ++i) record = request + record;
  };
  pair.establish();
  copies = 9;
  check_refusal(pair, pair.client, Status::unexpected_message, Alert::unexpected_message);
}

TEST_CASE("without the extended master secret there is data, but no export and no resumption") {
  for (const Version version : versions_12) {
    for (const bool is_peer_client : {true, false}) {
      Pair pair{version};
      Party& peer = is_peer_client ? pair.client : pair.server;
      peer.script.on_parts(is_peer_client ? MessageType::client_hello : MessageType::server_hello,
                           [&](Extensible& hello) {
                             hello.remove(ExtensionType::extended_master_secret);
                             peer.script.handshake->traffic.can_export = false;
                             if (!is_peer_client) hello.session_id = Buffer(32, 7);
                           });
      if (is_peer_client) pair.server.script.watch();
      pair.establish();
      pair.check_echo();
      Buffer output(16);
      CHECK(pair.other(peer)->export_keys("label", {}, output) == Status::export_unavailable);
      CHECK(output == Buffer(16));
      // Such a server gives both a ticket and a session ID; ours gives such a client neither.
      const Extensible hello = pair.server.script.parts_of_last(MessageType::server_hello);
      CHECK(hello.find(ExtensionType::session_ticket).has_value() == !is_peer_client);
      CHECK(pair.store->saved().empty());
    }
  }
}

// RFC 7627, 5.3.
TEST_CASE("resuming without the extended master secret is a handshake_failure in both roles") {
  const Change drop = without(ExtensionType::extended_master_secret);
  for (const Version version : versions_12) {
    check_server_hello_refused(version, Kind::resumed, drop, Status::session_mismatch,
                               Alert::handshake_failure);
    Pair pair{version, Kind::resumed};
    pair.client.script.on_parts(MessageType::client_hello, drop);
    check_refusal(pair, pair.server, Status::session_mismatch, Alert::handshake_failure);
  }
}

TEST_CASE("a client of version 1.2 refuses a ServerHello that takes what it did not offer") {
  const auto suite = [](const char* hex) -> Change {
    return [=](Extensible& hello) { hello.suites = from_hex(hex); };
  };
  for (const Version version : versions_12) {
    const auto illegal = [=](Kind kind, const Change& change, Status status) {
      check_server_hello_refused(version, kind, change, status, Alert::illegal_parameter);
    };
    // One of version 1.3, one for a key that it lacks, a signal, and one that it does not have.
    for (const char* hex : {"1301", "00a8", "00ff", "002f"}) {
      illegal(Kind::certificates, suite(hex), Status::suite_not_offered);
    }
    for (const char* hex : {"c02b", "d001"})
      illegal(Kind::psk, suite(hex), Status::suite_not_offered);
    illegal(
        Kind::psk, [](Extensible& hello) { hello.compression = {1}; }, Status::field_invalid);
    illegal(Kind::psk, with(ExtensionType::record_size_limit, "003f"), Status::field_invalid);
    illegal(Kind::psk, with(ExtensionType::max_fragment_length, "02"), Status::field_invalid);
    illegal(
        Kind::psk,
        [](Extensible& hello) {
          hello.remove(ExtensionType::record_size_limit);
          hello.set(ExtensionType::max_fragment_length, {4});
        },
        Status::field_invalid);
    illegal(Kind::ecdhe_psk, with(ExtensionType::ec_point_formats, "01 01"), Status::field_invalid);
    for (const Change& change :
         {with(ExtensionType::alpn, "0003 02 6832"), with(ExtensionType{22}, ""),
          with(ExtensionType::pre_shared_key, "0000"), with(ExtensionType::connection_id, "00"),
          with(ExtensionType::supported_versions, "0304")}) {
      check_server_hello_refused(version, Kind::psk, change, Status::extension_not_offered,
                                 Alert::unsupported_extension);
    }
    check_server_hello_refused(version, Kind::resumed, suite("c02c"), Status::session_mismatch,
                               Alert::handshake_failure);
  }
}

TEST_CASE("a server of TLS 1.2 cannot resume a session that was not offered") {
  static constexpr std::array only_12{&tls::tls12_server};
  // With a session of version 1.3, and with none, the hello has a session ID just for show.
  for (const Kind kind : {Kind::resumed, Kind::certificates}) {
    Pair pair{Version::tls13, kind};
    pair.client_config.versions = tls::all_client_versions;
    pair.server_config.versions = only_12;
    pair.client.script.watch();
    pair.server.script.on_parts(MessageType::server_hello, [&](Extensible& hello) {
      hello.session_id = pair.client.script.parts_of_last(MessageType::client_hello).session_id;
    });
    check_refusal(pair, pair.client, Status::session_mismatch, Alert::handshake_failure);
  }
}

TEST_CASE("version 1.2 refuses a group, share or signature scheme that was not on offer") {
  static constexpr std::array with_hybrid{&tls::x25519, &tls::x25519_ml_kem768};
  struct Case {
    MessageType type;
    std::size_t position;
    std::string hex;
    Status status;
  };
  constexpr MessageType servers = MessageType::server_key_exchange;
  constexpr std::size_t scheme_at = 4 + 32;
  for (const Case& each : {
           Case{servers, 0, "01", Status::field_invalid},  // An explicit curve.
           Case{servers, 1, "0017", Status::group_not_offered},
           Case{servers, 1, "11ec", Status::group_not_offered},
           Case{servers, scheme_at, "0203", Status::scheme_not_offered},  // SHA-1.
           Case{servers, scheme_at, "0804", Status::scheme_not_offered},  // For another key.
           Case{MessageType::certificate_verify, 0, "0203", Status::scheme_not_offered},
           Case{MessageType::certificate_verify, 0, "0804", Status::scheme_not_offered},
           Case{MessageType::client_key_exchange, 1, std::string(64, '0'),
                Status::key_share_invalid},
       }) {
    CAPTURE(each.hex);
    Pair pair{Version::tls12, Kind::client_certificates};
    pair.client_config.groups = with_hybrid;
    Party& peer = each.type == servers ? pair.server : pair.client;
    peer.script.on(each.type, [&](Message& message) {
      copy_bytes(from_hex(each.hex), MutableBytes{message.body}.subspan(each.position));
    });
    check_refusal(pair, pair.other(peer), each.status, Alert::illegal_parameter);
  }

  // The certificate's key must be of the suite's kind.
  check_server_hello_refused(
      Version::tls12, Kind::certificates,
      [](Extensible& hello) { hello.suites = from_hex("c02f"); }, Status::scheme_not_offered,
      Alert::illegal_parameter);
}

TEST_CASE("a client of version 1.3 refuses a key that it did not offer, or on other terms") {
  for (const Version version : versions_13) {
    for (const Kind kind : {Kind::ecdhe_psk, Kind::resumed}) {
      check_server_hello_refused(version, kind, with(ExtensionType::pre_shared_key, "0001"),
                                 Status::session_mismatch, Alert::illegal_parameter);
      // No resumption without a fresh key exchange.
      check_server_hello_refused(version, kind, without(ExtensionType::key_share),
                                 Status::extension_missing, Alert::missing_extension);
    }
  }
  check_server_hello_refused(
      Version::tls13, Kind::resumed, [](Extensible& hello) { hello.suites = from_hex("1302"); },
      Status::session_mismatch, Alert::illegal_parameter);
}
