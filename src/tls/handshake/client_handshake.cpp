#include "tls/handshake/client_handshake.hpp"

#include <algorithm>

#include "tls/handshake/peer_proof.hpp"
#include "tls/handshake/terms.hpp"

namespace ferrule::tls::detail {
namespace {

// RFC 6347, 4.2.1: a server that changes its secret may ask again.
constexpr unsigned max_verify_requests = 3;

bool can_offer(const Settings& settings, const Psk* psk, const CipherSuite& suite,
               Version version) {
  if (!settings.allows(suite, version)) return false;
  const bool has_curve = std::any_of(settings.groups.begin(), settings.groups.end(),
                                     [](const Group* group) { return group->exchange->serves_12; });
  const bool takes_certificates = settings.trust.takes_certificates();
  switch (suite.kind) {
    case SuiteKind::tls13:
      return (takes_certificates && !settings.groups.empty()) ||
             (psk != nullptr && psk->hash == suite.hash);
    case SuiteKind::psk: return psk != nullptr;
    case SuiteKind::ecdhe_psk: return psk != nullptr && has_curve;
    default: return takes_certificates && has_curve;
  }
}

Status check_certificate_settings(const Settings& settings, bool offers_13, pki::PeerName server) {
  const pki::SignatureSchemes schemes = settings.trust.policy().schemes;
  const auto signs = [](const pki::SignatureScheme* scheme) {
    return scheme->signs_tls13_handshake();
  };
  if (offers_13 && std::none_of(schemes.begin(), schemes.end(), signs)) {
    return Status::no_schemes_listed;
  }
  for (const Identity& identity : settings.identities) {
    FERRULE_TRY(ChainReceiver::of(settings.trust).leaf_of(identity).status());
  }
  return server.status();
}

Status bind_session(ClientHandshake& client) {
  return client.traffic.keeper->bind({client.peer.name->text(), client.settings.identities,
                                      client.external_psk, fragment_code_for(client.record_limit)},
                                     client.channel.route);
}

Status load_session(ClientHandshake& client) {
  const Result<Session> session = client.traffic.keeper->load(client.channel.route);
  if (!session)
    return session.status() == Status::no_usable_session ? Status::ok : session.status();
  const CipherSuite* const suite = find_code(client.settings.suites, session->suite);
  const bool is_id_sound =
      !session->is_known_by_id || session->ticket.size() <= max_session_id_size;
  if (suite == nullptr || !is_id_sound || !client.offers(*suite, session->version))
    return Status::ok;
  // Version 1.3 resumes only with a fresh key exchange.
  if (is_13(session->version) && client.settings.groups.empty()) return Status::ok;
  client.session = session.value();
  client.session_suite = suite;
  return Status::ok;
}

Status find_session(ClientHandshake& client) {
  return client.call_if(client.traffic.keeper != nullptr, script<bind_session, load_session>);
}

// A session ID makes middleboxes take TLS 1.3 for 1.2 (RFC 8446, D.4). With a ticket of 1.2, its
// echo shows that the ticket was taken (RFC 5077, 3.4).
Status make_randoms(ClientHandshake& client) {
  FERRULE_TRY(client.draw(client.traffic.randoms));
  Bytes id = client.server_random();  // Until the server's takes its place.
  if (client.session.is_known_by_id) {
    id = client.session.ticket;
  } else if (!is_12(client.session.version) &&
             (client.versions.v13 == nullptr || client.channel.is_datagram())) {
    id = {};
  }
  copy_bytes(id, client.session_id_storage);
  client.session_id_size = static_cast<std::uint8_t>(id.size());
  return Status::ok;
}

Status prepare_hello(ClientHandshake& client) {
  return client.versions.v13 != nullptr ? client.call(client.versions.v13->prepare_hello)
                                        : Status::ok;
}

void write_certificate_curves(Writer& writer, const Settings& settings) {
  for (const pki::SignatureScheme* scheme : settings.trust.policy().schemes) {
    const std::uint16_t code = curve_code_of(scheme->key_type);
    if (code != 0 && find_code(settings.groups, code) == nullptr) writer.u16(code);
  }
}

void write_common_extensions(Writer& writer, const ClientHandshake& client) {
  const Settings& settings = client.settings;
  const bool offers_13 = client.versions.v13 != nullptr;
  if (const pki::PeerName& name = *client.peer.name; !name.text().empty() && !name.is_ip()) {
    const auto extension = begin_extension(writer, ExtensionType::server_name);
    const auto list = writer.prefixed16();
    writer.u8(host_name_type);
    write_prefixed16(writer, bytes_of(name.text()));
  }
  const auto is_offered = [&](const Group* group) {
    return offers_13 || group->exchange->serves_12;
  };
  if (std::any_of(settings.groups.begin(), settings.groups.end(), is_offered)) {
    const auto extension = begin_extension(writer, ExtensionType::supported_groups);
    const auto list = writer.prefixed16();
    for (const Group* group : settings.groups) {
      if (is_offered(group)) writer.u16(group->code);
    }
    if (client.lists_certificate_curves && client.versions.v12 != nullptr) {
      write_certificate_curves(writer, settings);
    }
  }
  if (settings.trust.takes_certificates()) write_schemes_extension(writer, settings.trust);
  offer_terms(writer, client, offers_13);
}

// RFC 8446, 4.1.2. Gives where the extensions start.
std::size_t write_hello_body(Writer& writer, const ClientHandshake& client) {
  const bool is_datagram = client.channel.is_datagram();
  writer.u16(code_of(version_12(is_datagram)));
  writer.bytes(client.client_random());
  write_prefixed8(writer, client.session_id());
  if (is_datagram) write_prefixed8(writer, client.legacy_cookie);
  {
    const auto suites = writer.prefixed16();
    for (const CipherSuite* suite : client.settings.suites) {
      if (client.offers(*suite, version_13(is_datagram)) ||
          client.offers(*suite, version_12(is_datagram))) {
        writer.u16(suite->code);
      }
    }
  }
  writer.u16(0x0100);  // One method of compression: none.

  const auto extensions = writer.prefixed16();
  const std::size_t start = writer.size();
  write_common_extensions(writer, client);
  // A pre-shared key of version 1.3 must come last.
  for (const ClientCode* code : {client.versions.v12, client.versions.v13}) {
    if (code != nullptr) code->write_extensions(writer, client);
  }
  return start;
}

Status write_hello(ClientHandshake& client) {
  Writer writer{client.scratch.unused()};
  std::size_t extensions_at = 0;
  {
    const auto message = begin_message(writer, MessageType::client_hello);
    extensions_at = write_hello_body(writer, client);
  }
  FERRULE_TRY(client.check_room(writer));
  client.hello = client.scratch.take(writer.size()).value();
  client.transcript.hold_hello(client.hello.subspan(message_header_size), client.messages_sent++);
  client.offered =
      Extensions::parse(Reader{client.hello.subspan(extensions_at)}, client.findings())->types();
  return client.versions.v13 != nullptr ? client.call(client.versions.v13->finish_hello)
                                        : Status::ok;
}

Status send_hello(ClientHandshake& client) {
  client.channel.enter(Step::client_hello);
  client.channel.has_hello = true;
  client.send_unhashed(client.hello);
  return Status::ok;
}

// RFC 6347, 4.2.1. Its version means nothing.
Status read_verify_request(ClientHandshake& client) {
  const Result<Reader> message = client.receive(MessageType::hello_verify_request);
  FERRULE_TRY(message.status());
  Reader body = message.value();
  body.u16();
  client.legacy_cookie = body.prefixed8().rest();
  FERRULE_TRY(body.finish());
  if (client.legacy_cookie.empty()) return Status::message_malformed;
  if (client.versions.v12 == nullptr) {
    return client.findings().mismatch(Status::unsupported_version, code_of(Version::dtls13),
                                      code_of(Version::dtls12));
  }
  if (client.has_retried || ++client.verify_requests > max_verify_requests) {
    return Status::retry_invalid;
  }
  FERRULE_TRY(client.accept());
  client.scratch.give_back(client.hello);
  return exchange_hellos(client);
}

Status read_server_hello(ClientHandshake& client) {
  Channel& channel = client.channel;
  channel.enter(Step::server_hello);
  if (channel.is_datagram() && client.peek().value() == MessageType::hello_verify_request) {
    return read_verify_request(client);
  }
  const Result<Reader> body = client.receive(MessageType::server_hello);
  FERRULE_TRY(body.status());
  const Result<ServerHello> hello =
      ServerHello::parse(body.value(), client.versions.generations(), channel.findings);
  FERRULE_TRY(hello.status());
  // Each kind of retry belongs to one version.
  if (is_13(hello->version) ? client.verify_requests != 0 : client.has_retried) {
    return Status::retry_invalid;
  }
  channel.version = hello->version;
  channel.datagram_code = client.versions.of(hello->version).datagram_code;

  const CipherSuite* const suite = find_code(client.settings.suites, hello->suite);
  if (suite == nullptr || !client.offers(*suite, hello->version)) {
    return channel.findings.met(Status::suite_not_offered, hello->suite);
  }
  if (client.has_retried && suite != client.traffic.suite) {
    return channel.findings.mismatch(Status::retry_invalid, client.traffic.suite->code,
                                     suite->code);
  }
  client.traffic.suite = suite;
  if (!client.has_retried) client.transcript.start(*suite->hash);
  client.transcript.add_hello();
  copy_bytes(hello->random, MutableBytes{client.traffic.randoms}.last(hello_random_size));
  return client.versions.of(hello->version).take_server_hello(client, hello.value());
}

}  // namespace

Status exchange_hellos(ClientHandshake& client) {
  return client.follow(script<write_hello, send_hello, read_server_hello>);
}

Status check_client(const ClientConfig& config, const Settings& settings, pki::PeerName server,
                    ClientVersionCode& versions) {
  const bool takes_certificates = settings.trust.takes_certificates();
  if (!takes_certificates && config.psk == nullptr) return Status::no_way_to_authenticate;
  FERRULE_TRY(settings.check({config.psk, config.psk != nullptr ? 1U : 0U}));
  FERRULE_TRY(
      versions.pick(config.versions, config.suites, [&](const CipherSuite& suite, Version version) {
        return can_offer(settings, config.psk, suite, version);
      }));
  if (!takes_certificates) return server.text().empty() ? Status::ok : server.status();
  return check_certificate_settings(settings, versions.v13 != nullptr, server);
}

ClientHandshake::ClientHandshake(const HandshakeSetup& setup, const ClientVersionCode& listed,
                                 const ClientConfig& config, pki::PeerName server)
    : Handshake{setup, script<find_session, make_randoms, make_connection_id, prepare_hello,
                              exchange_hellos>},
      versions{listed},
      external_psk{config.psk},
      lists_certificate_curves{config.lists_certificate_curves} {
  peer.name = server;
}

bool ClientHandshake::offers(const CipherSuite& suite, Version version) const {
  const bool is_listed = (version == version_13(versions.is_datagram) && versions.v13 != nullptr) ||
                         (version == version_12(versions.is_datagram) && versions.v12 != nullptr);
  return is_listed && can_offer(settings, external_psk, suite, version);
}

}  // namespace ferrule::tls::detail
