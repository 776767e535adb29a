// A peer that breaks the handshake's rules gets the right alert, and is never let in.
#include "tls/session.hpp"

using namespace ferrule;
using namespace ferrule::test;
using tls::Alert;

namespace {

using Edit = std::function<void(Buffer&)>;

constexpr std::array server_messages{MessageType::server_hello, MessageType::encrypted_extensions,
                                     MessageType::certificate, MessageType::certificate_verify,
                                     MessageType::finished};

// In either hello: the version, the random and the session id.
constexpr std::size_t after_session_id = 2 + 32 + 33;

void check_client_refuses(const Rewrite& rewrite, Status status, Alert alert) {
  Session session;
  session.client.rewrite = rewrite;
  session.start();
  check_refusal(session, session.client, status, alert);
}

void check_server_refuses(const Rewrite& rewrite, Status status, Alert alert) {
  Session session;
  session.server.rewrite = rewrite;
  session.start();
  check_refusal(session, session.server, status, alert);
}

Edit set(std::size_t position, const char* hex) {
  return [=](Buffer& body) { copy_bytes(from_hex(hex), MutableBytes{body}.subspan(position)); };
}

// Replaces all from `position` on with a block of extensions.
Edit extensions_at(std::size_t position, const std::string& hex) {
  return [=](Buffer& body) {
    const Buffer block = from_hex(hex);
    body.resize(position);
    body = body +
           Buffer{static_cast<std::uint8_t>(block.size() >> 8),
                  static_cast<std::uint8_t>(block.size())} +
           block;
  };
}

Rewrite server_hello_with(const std::string& extensions) {
  return on_body(MessageType::server_hello, extensions_at(after_session_id + 3, extensions));
}

Rewrite client_hello_with(const std::string& extensions) {
  const std::size_t position = after_session_id + 2 + 2 * usual_suites.size() + 2;
  return on_body(MessageType::client_hello, extensions_at(position, extensions));
}

Rewrite retry_with(const std::string& extensions) {
  return on_body(MessageType::server_hello, [=](Buffer& body) {
    set(2, "cf21ad74e59a6111be1d8c021e65b891c2a211167abb8c5e079e09e2c8a8339c")(body);
    extensions_at(after_session_id + 3, extensions)(body);
  });
}

const std::string base_point = "09" + std::string(62, '0');
const std::string chosen_version = "002b 0002 0304 ",
                  chosen_share = "0033 0024 001d 0020 " + base_point;
const std::string offered_versions = "002b 0003 02 0304 ", offered_groups = "000a 0004 0002 001d ";
const std::string offered_schemes = "000d 0004 0002 0403 ",
                  offered_shares = "0033 0026 0024 001d 0020 " + base_point;
const std::string valid_offer =
    offered_versions + offered_groups + offered_schemes + offered_shares;

}  // namespace

TEST_CASE("a message from the server that is skipped, repeated, cut or padded is refused") {
  for (const MessageType type : server_messages) {
    CAPTURE(static_cast<int>(type));
    const bool changes_keys = type == MessageType::server_hello || type == MessageType::finished;
    check_client_refuses(
        on_message(type, [](Buffer& message) { message = message + Buffer{message}; }),
        changes_keys ? Status::message_spans_key_change : Status::unexpected_message,
        Alert::unexpected_message);
    check_client_refuses(on_body(type, [](Buffer& body) { body.pop_back(); }),
                         Status::message_malformed, Alert::decode_error);
    check_client_refuses(on_body(type, [](Buffer& body) { body.push_back(0); }),
                         Status::message_malformed, Alert::decode_error);
    if (type == MessageType::finished) continue;  // The client just goes on waiting.
    check_client_refuses(on_message(type, [](Buffer& message) { message.clear(); }),
                         changes_keys ? Status::unexpected_record : Status::unexpected_message,
                         Alert::unexpected_message);
  }
}

TEST_CASE("a changed byte in the server's flight never gets past the client") {
  Session session;
  session.establish();
  const Buffer flight = session.client.arrivals.back().content;
  REQUIRE(flight.size() > 500);
  for (std::size_t position = 0; position < flight.size() - 8; position += position < 24 ? 1 : 11) {
    CAPTURE(position);
    session.client.rewrite = [=](Plain plain) {
      if (!plain.in_clear) plain.content[position] ^= 0x20;
      return Plains{plain};
    };
    session.start();
    session.run();
    CHECK_FALSE(session.client->is_established());
  }
}

TEST_CASE("a wrong signature or Finished is a decrypt_error") {
  const Edit flip = [](Buffer& body) { body.back() ^= 1; };
  check_client_refuses(on_body(MessageType::certificate_verify, flip),
                       Status::handshake_signature_invalid, Alert::decrypt_error);
  check_client_refuses(on_body(MessageType::finished, flip), Status::finished_mismatch,
                       Alert::decrypt_error);
  check_server_refuses(on_body(MessageType::finished, flip), Status::finished_mismatch,
                       Alert::decrypt_error);
}

TEST_CASE("the client refuses a ServerHello that takes what it did not offer") {
  const auto hello = [](const Edit& edit) { return on_body(MessageType::server_hello, edit); };
  const auto illegal = [](const Rewrite& rewrite, Status status) {
    check_client_refuses(rewrite, status, Alert::illegal_parameter);
  };
  illegal(hello(set(0, "0304")), Status::field_invalid);
  illegal(hello(set(35, "0000000000000000")), Status::field_invalid);
  illegal(hello(set(after_session_id, "1304")), Status::suite_not_offered);
  illegal(hello(set(after_session_id + 2, "01")), Status::field_invalid);
  illegal(server_hello_with("002b 0002 0303" + chosen_share), Status::field_invalid);
  illegal(server_hello_with(chosen_version + "0033 0024 0017 0020" + base_point),
          Status::group_not_offered);
  illegal(server_hello_with(chosen_version + "0033 0005 001d 0001 09"), Status::key_share_invalid);
  illegal(server_hello_with(chosen_version + "0033 0024 001d 0020" + std::string(64, '0')),
          Status::key_share_invalid);
  illegal(server_hello_with(chosen_version + chosen_share + chosen_version),
          Status::extension_misplaced);
  illegal(server_hello_with(chosen_version + chosen_share + "0000 0000"),
          Status::extension_misplaced);
  illegal(server_hello_with(chosen_version + chosen_share + "002c 0003 0001 00"),
          Status::extension_misplaced);
  check_client_refuses(server_hello_with(chosen_version + chosen_share + "0029 0002 0000"),
                       Status::extension_not_offered, Alert::unsupported_extension);
  check_client_refuses(server_hello_with(chosen_version), Status::extension_missing,
                       Alert::missing_extension);
  check_client_refuses(server_hello_with("ff01 0001 00"), Status::unsupported_version,
                       Alert::protocol_version);
}

TEST_CASE("the client refuses a retry that changes nothing, asks for the unknown, or comes twice") {
  check_client_refuses(retry_with(chosen_version), Status::retry_invalid, Alert::illegal_parameter);
  check_client_refuses(retry_with(chosen_version + "0033 0002 001d"), Status::retry_invalid,
                       Alert::illegal_parameter);
  check_client_refuses(retry_with(chosen_version + "0033 0002 001e"), Status::group_not_offered,
                       Alert::illegal_parameter);

  for (const bool is_second_retry : {true, false}) {
    Session session;
    session.server_config.groups = std::span{usual_groups}.subspan(1, 1);
    const Rewrite second = is_second_retry
                               ? retry_with(chosen_version + "0033 0002 0018")
                               : on_body(MessageType::server_hello, set(after_session_id, "1303"));
    session.client.rewrite = [&](const Plain& plain) {
      return session.client.arrivals.size() == 1 ? Plains{plain} : second(plain);
    };
    session.start();
    check_refusal(session, session.client,
                  is_second_retry ? Status::unexpected_message : Status::retry_invalid,
                  is_second_retry ? Alert::unexpected_message : Alert::illegal_parameter);
  }
}

TEST_CASE("a retry's cookie goes back in a hello that is otherwise the same") {
  Session session;
  session.start();
  session.client.poll();
  const Buffer first = buffer_of(session.client->outgoing().subspan(5));
  session.client->sent(5 + first.size());

  const Buffer template_hello =
      buffer_of(Bytes{first}.subspan(4, after_session_id)) + from_hex("1301 00");
  const Buffer retry =
      retry_with(chosen_version + "002c 0006 0004 c00c1e55")(
          {ContentType::handshake, message_of(MessageType::server_hello, template_hello)})[0]
          .content;
  // In two records, so that the cookie lies in the scratch while the second hello is built there.
  session.client.feed(from_hex("160303 0005") + Bytes{retry}.first(5));
  session.client.feed(Buffer{22, 3, 3, 0, static_cast<std::uint8_t>(retry.size() - 5)} +
                      Bytes{retry}.subspan(5));

  const std::string second = to_hex(session.client->outgoing());
  CHECK(second.starts_with("140303000101"));
  CHECK(second.find("002c00060004c00c1e55") != std::string::npos);
  CHECK(second.find(to_hex(Bytes{first}.subspan(4, after_session_id))) != std::string::npos);
  CHECK(second.ends_with(to_hex(Bytes{first}.last(32))));
}

TEST_CASE("the client refuses encrypted messages that answer what it did not ask") {
  const auto answers = [](const std::string& hex) {
    return on_body(MessageType::encrypted_extensions, extensions_at(0, hex));
  };
  const std::string h2 = "0010 0005 0003 02 6832";
  check_client_refuses(answers(h2), Status::extension_not_offered, Alert::unsupported_extension);
  check_client_refuses(answers("002a 0000"), Status::extension_not_offered,
                       Alert::unsupported_extension);
  check_client_refuses(answers(chosen_version), Status::extension_misplaced,
                       Alert::illegal_parameter);
  check_client_refuses(answers("0000 0001 00"), Status::message_malformed, Alert::decode_error);

  constexpr std::array<std::string_view, 1> offered{"mqtt"};
  Session session;
  session.client_config.alpn = offered;
  session.client.rewrite = answers(h2);
  session.start();
  check_refusal(session, session.client, Status::protocol_not_offered, Alert::illegal_parameter);
}

TEST_CASE("the client refuses a bad Certificate, CertificateRequest or signature scheme") {
  const auto certificate = [](const char* hex) {
    return on_body(MessageType::certificate, [=](Buffer& body) { body = from_hex(hex); });
  };
  check_client_refuses(certificate("00 000000"), Status::peer_sent_no_certificate,
                       Alert::decode_error);
  check_client_refuses(certificate("01 00 000000"), Status::field_invalid,
                       Alert::illegal_parameter);
  check_client_refuses(certificate("00 000005 000000 0000"), Status::message_malformed,
                       Alert::decode_error);
  check_client_refuses(certificate("00 000007 000002 3000 0000"), Status::certificate_malformed,
                       Alert::bad_certificate);
  check_client_refuses(on_body(MessageType::certificate,
                               [](Buffer& body) {
                                 extensions_at(body.size() - 2, "0005 0000")(body);
                                 Writer{body}.u32(static_cast<std::uint32_t>(body.size() - 4));
                               }),
                       Status::extension_not_offered, Alert::unsupported_extension);

  const auto request = [](const std::string& hex) {
    return on_message(MessageType::encrypted_extensions, [=](Buffer& message) {
      message = message + message_of(MessageType::certificate_request, from_hex(hex));
    });
  };
  check_client_refuses(request("00 0000"), Status::extension_missing, Alert::missing_extension);
  check_client_refuses(request("01 00 0008" + offered_schemes), Status::field_invalid,
                       Alert::illegal_parameter);

  // Not offered; offered but for another key; for certificates only.
  for (const char* scheme : {"0203", "0503", "0401"}) {
    check_client_refuses(on_body(MessageType::certificate_verify, set(0, scheme)),
                         Status::scheme_not_offered, Alert::illegal_parameter);
  }
}

TEST_CASE("records that do not belong in a handshake are refused") {
  const auto before_protected = [](const Plain& extra) {
    return [=](const Plain& plain) {
      return plain.in_clear ? Plains{plain} : Plains{extra, plain};
    };
  };
  for (const Plain& extra :
       {Plain{ContentType::application_data, {1}},
        Plain{ContentType::change_cipher_spec, {2}, true},
        Plain{ContentType::change_cipher_spec, {1}}, Plain{ContentType::handshake, {8}, true}}) {
    check_client_refuses(before_protected(extra), Status::unexpected_record,
                         Alert::unexpected_message);
    check_server_refuses(before_protected(extra), Status::unexpected_record,
                         Alert::unexpected_message);
  }
  check_server_refuses(
      before_protected({ContentType::handshake, message_of(MessageType::key_update, Buffer(1))}),
      Status::unexpected_message, Alert::unexpected_message);
  check_server_refuses(
      [](const Plain& plain) {
        return Plains{{ContentType::change_cipher_spec, {1}, true}, plain};
      },
      Status::unexpected_record, Alert::unexpected_message);
}

TEST_CASE("the server refuses a ClientHello that breaks the rules") {
  const std::array incomplete{offered_versions + offered_schemes + offered_shares,
                              offered_versions + offered_groups + offered_shares,
                              offered_versions + offered_groups + offered_schemes,
                              valid_offer + "0029 0000"};
  for (const std::string& offer : incomplete) {
    check_server_refuses(client_hello_with(offer), Status::extension_missing,
                         Alert::missing_extension);
  }
  const std::string unversioned = offered_groups + offered_schemes + offered_shares;
  for (const std::string& offer : {unversioned, "002b 0003 02 0303" + unversioned}) {
    check_server_refuses(client_hello_with(offer), Status::unsupported_version,
                         Alert::protocol_version);
  }
  for (const std::string& offer : {valid_offer + offered_groups, "0029 0000" + valid_offer}) {
    check_server_refuses(client_hello_with(offer), Status::extension_misplaced,
                         Alert::illegal_parameter);
  }
  for (const char* extra :
       {"0010 0002 0000", "0010 0003 0001 00", "0000 0005 0003 00 0000", "00"}) {
    check_server_refuses(client_hello_with(valid_offer + extra), Status::message_malformed,
                         Alert::decode_error);
  }
  check_server_refuses(client_hello_with(valid_offer + "0000 0007 0005 00 0002 611b"),
                       Status::field_invalid, Alert::illegal_parameter);
  const std::string off_curve = "0033 0047 0045 0017 0041 04" + std::string(128, '1');
  check_server_refuses(
      client_hello_with(offered_versions + "000a 0004 0002 0017" + offered_schemes + off_curve),
      Status::key_share_invalid, Alert::illegal_parameter);
  const std::size_t compression = after_session_id + 2 + 2 * usual_suites.size() + 1;
  check_server_refuses(on_body(MessageType::client_hello, set(compression, "01")),
                       Status::field_invalid, Alert::illegal_parameter);
  check_server_refuses(
      on_message(MessageType::client_hello, [](Buffer& message) { message.push_back(20); }),
      Status::message_spans_key_change, Alert::unexpected_message);
}

TEST_CASE("a ClientHello cut at any length is refused") {
  Session session;
  session.establish();
  const std::size_t size = session.server.arrivals.front().content.size() - 4;
  for (std::size_t kept = 0; kept < size; ++kept) {
    session.server.rewrite =
        on_body(MessageType::client_hello, [=](Buffer& body) { body.resize(kept); });
    session.start();
    session.run();
    // One length leaves a whole hello of an older version, without extensions.
    CHECK((session.server->status() == Status::message_malformed ||
           session.server->status() == Status::unsupported_version));
  }
}

TEST_CASE("the server refuses a second hello that ignores its retry") {
  Session session;
  session.server_config.groups = std::span{usual_groups}.subspan(1, 1);
  session.server.rewrite = [&](const Plain& plain) {
    return Plains{plain.type == ContentType::handshake ? session.server.arrivals.front() : plain};
  };
  session.start();
  check_refusal(session, session.server, Status::retry_invalid, Alert::illegal_parameter);
}

TEST_CASE("the server skips a limited amount of early data that it cannot read") {
  const Buffer early_record = from_hex("170303 1000") + Buffer(0x1000, 0xed);
  Session session;
  session.server.rewrite = client_hello_with(valid_offer + "002a 0000");
  session.start();
  session.client.poll();
  session.client.rewrite = [](const Plain&) { return Plains{}; };
  session.step();
  for (int i = 0; i < 5; ++i) session.server.feed(early_record);
  CHECK_OK(session.server->status());
  session.server.feed(early_record);
  CHECK(session.server->status() == Status::record_damaged);
}
