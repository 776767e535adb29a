#include "tls/handshake/client_handshake.hpp"

#include "base/constant_time.hpp"
#include "tls/handshake/terms.hpp"

namespace ferrule::tls::detail {
namespace {

// RFC 6347, 4.2.1: a server that changes its secret may ask again.
constexpr unsigned max_verify_requests = 3;

// The second half serves version 1.3 as a session ID, until the server's random takes its place.
Status make_randoms(ClientHandshake& client) { return client.draw(client.traffic.randoms); }

// RFC 8446, 4.1.2.
Status write_hello(ClientHandshake& client) {
  const bool is_datagram = client.channel.is_datagram();
  Writer& writer = client.begin(MessageType::client_hello);
  writer.u16(code_of(version_12(is_datagram)));
  writer.bytes(client.client_random());
  write_prefixed8(writer, client.session_id());
  if (is_datagram)
    write_prefixed8(writer, client.cookie.first(client.is_retried() ? 0 : client.cookie.size()));
  {
    const auto suites = writer.prefixed16();
    for (const CipherSuite* suite : client.config.suites) {
      if (client.offers(*suite)) writer.u16(suite->code);
    }
  }
  writer.u16(0x0100);  // One method of compression: none.

  const std::size_t extensions_at = writer.size();
  {
    const auto extensions = writer.prefixed16();
    FERRULE_TRY(client.run(Stage::offer));
    offer_limits(client, client.offers_13());
    FERRULE_TRY(client.run_for_each_version(Stage::offer_version));
  }
  FERRULE_TRY(client.end_message());
  client.hello = client.scratch.unused().first(writer.size());
  FERRULE_TRY(client.scratch.take(writer.size()));
  client.transcript.hold_hello(client.hello.subspan(message_header_size), client.messages_sent++);

  client.in = Reader{client.hello.subspan(extensions_at)};
  FERRULE_TRY(client.read_extensions());
  client.offered = client.extensions.types();
  return may_use(feature::binders) && client.offers_13() ? client.run(Stage::finish_hello)
                                                         : Status::ok;
}

Status send_hello(ClientHandshake& client) {
  client.channel.enter(Step::client_hello);
  client.channel.has_hello = true;
  client.send_unhashed(client.hello);
  return Status::ok;
}

// RFC 8446, 4.2.1. Version 1.3's hook looks for its own first.
Status find_version(ClientHandshake& client) {
  const bool is_datagram = client.channel.is_datagram();
  const bool is_older =
      client.offers_12() && client.legacy_version == code_of(version_12(is_datagram));
  client.chosen = is_older ? version_12(is_datagram) : Version::none;
  if (client.offers_13()) FERRULE_TRY(client.run(Stage::select_version));
  if (client.chosen != Version::none) return Status::ok;
  const Version newest = client.offers_13() ? version_13(is_datagram) : version_12(is_datagram);
  return client.mismatch(Status::unsupported_version, code_of(newest), client.legacy_version);
}

// RFC 8446, 4.1.3.
Status read_server_hello(ClientHandshake& client) {
  Channel& channel = client.channel;
  FERRULE_TRY(client.peek(Step::server_hello));
  if (channel.is_datagram() && client.is_next(MessageType::hello_verify_request)) {
    return client.run(Stage::take_cookie);
  }
  FERRULE_TRY(client.receive(MessageType::server_hello));
  Reader& in = client.in;
  client.legacy_version = in.u16();
  copy_bytes(in.take(hello_random_size),
             MutableBytes{client.traffic.randoms}.last(hello_random_size));
  client.echoed_id = in.prefixed8().unread();
  const std::uint16_t suite_code = in.u16();
  const std::uint8_t compression_method = in.u8();
  client.extensions = {};
  FERRULE_TRY(in.empty() ? in.status() : client.read_extensions());  // 1.2 may have none.
  if (client.echoed_id.size() > max_session_id_size) return Status::message_malformed;
  FERRULE_TRY(find_version(client));
  if (compression_method != 0) return client.mismatch(Status::field_invalid, 0, compression_method);

  // Each kind of retry belongs to one version.
  const bool is_newer = is_13(client.chosen);
  if (is_newer ? channel.is_datagram() && client.verify_requests != 0 : client.is_retried())
    return Status::retry_invalid;
  client.code = is_newer ? client.v13 : client.v12;
  FERRULE_TRY(channel.use_version(client.chosen, client.code->records()));

  const CipherSuite* const suite = find_code(client.config.suites, suite_code);
  if (suite == nullptr || !client.offers(*suite) || (suite->kind == SuiteKind::tls13) != is_newer) {
    return client.met(Status::suite_not_offered, suite_code);
  }
  if (!client.is_retried()) {
    client.traffic.suite = suite;
    client.transcript.start(*suite->hash);
  } else if (suite != client.traffic.suite) {
    return client.mismatch(Status::retry_invalid, client.traffic.suite->code, suite_code);
  }
  client.transcript.add_hello();
  return client.run(Stage::take_hello);
}

// Of the listed versions of this transport, keeps those that have a suite to offer.
Status find_versions(ClientHandshake& client) {
  const bool is_datagram = client.channel.is_datagram();
  for (const ClientVersion* listed : client.config.versions) {
    FERRULE_TRY(check_firmware_uses(listed->code->features));
    if (may_use(feature::v12) && listed->version == version_12(is_datagram))
      client.v12 = listed->code;
    if (may_use(feature::v13) && listed->version == version_13(is_datagram))
      client.v13 = listed->code;
  }
  client.code = client.v13 != nullptr ? client.v13 : client.v12;
  if (client.code == nullptr) return Status::no_versions_listed;

  FERRULE_TRY(client.run_for_each_version(Stage::find_suites));
  const ClientCode *older = nullptr, *newer = nullptr;
  for (const CipherSuite* suite : client.config.suites) {
    if (!client.offers(*suite)) continue;
    if (may_use(feature::v13) && suite->kind == SuiteKind::tls13) {
      newer = client.v13;
    } else {
      older = client.v12;
    }
  }
  client.v12 = older;
  client.v13 = newer;
  return Status::ok;
}

}  // namespace

Status ClientHandshake::start(Features needed) {
  if (config.psk == nullptr) {
    if (!config.trust.takes_certificates()) return Status::no_way_to_authenticate;
    if (config.groups.empty()) return Status::no_groups_listed;
  }
  FERRULE_TRY(find_versions(*this));
  if ((needed & ~code->features) != 0) return Status::feature_trimmed;
  FERRULE_TRY(run(Stage::check));
  code = v13 != nullptr ? v13 : v12;
  if (code == nullptr) return Status::no_suites_listed;
  return follow(script<make_randoms, run_stage<Stage::prepare_hello>, run_stage<Stage::make_id>,
                       run_stage<Stage::find_session>, exchange_hellos>);
}

Status ClientHandshake::run(Stage stage, const ClientCode* of_version) {
  if (of_version == nullptr) return Status::ok;
  for (const ClientHook& hook : of_version->hooks) {
    if (hook.stage == stage) FERRULE_TRY(hook.action(*this));
  }
  return Status::ok;
}

Status ClientHandshake::run_for_each_version(Stage stage) {
  if (may_use(feature::v12)) FERRULE_TRY(run(stage, v12));
  return may_use(feature::v13) ? run(stage, v13) : Status::ok;
}

bool ClientHandshake::offers(const CipherSuite& suite) const {
  if (may_use(feature::v13) && suite.kind == SuiteKind::tls13)
    return allows_13 != nullptr && allows_13(*this, suite);
  return may_use(feature::v12) && (suite_kinds >> static_cast<unsigned>(suite.kind) & 1) != 0;
}

void ClientHandshake::set_session_id(const Bytes& id) {
  ct::declassify(id);  // It is sent in the clear.
  copy_bytes(id, session_id_storage);
  session_id_size = static_cast<std::uint8_t>(id.size());
}

Status exchange_hellos(ClientHandshake& client) {
  return client.follow(script<write_hello, send_hello, read_server_hello>);
}

// RFC 6347, 4.2.1. Its version means nothing.
Status hook::take_cookie(ClientHandshake& client) {
  FERRULE_TRY(client.receive(MessageType::hello_verify_request));
  client.in.u16();
  client.cookie = client.in.prefixed8().unread();
  FERRULE_TRY(client.finish_reading());
  if (client.cookie.empty()) return Status::message_malformed;
  if (!client.offers_12()) {
    return client.mismatch(Status::unsupported_version, code_of(Version::dtls13),
                           code_of(Version::dtls12));
  }
  if (client.is_retried() || ++client.verify_requests > max_verify_requests) {
    return Status::retry_invalid;
  }
  FERRULE_TRY(client.accept());
  client.scratch.give_back(client.hello);
  return exchange_hellos(client);
}

// Without an identity it sends an empty list, and the server decides.
Status answer_certificate_request(ClientHandshake& client, std::size_t empty_certificate_size) {
  if (!client.owes_certificate) return Status::ok;
  if (may_use(feature::identities) && client.own.identity != nullptr)
    return client.run(Stage::show_identity);
  wipe(client.begin(MessageType::certificate).reserve(empty_certificate_size));
  return client.send();
}

}  // namespace ferrule::tls::detail
