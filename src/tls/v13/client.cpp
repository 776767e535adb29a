// The client of version 1.3, from the ServerHello on (RFC 8446, section 2).
#include "tls/dtls/datagram_code.hpp"
#include "tls/handshake/own_proof.hpp"
#include "tls/handshake/terms.hpp"
#include "tls/v13/client_offer.hpp"
#include "tls/v13/steps.hpp"

namespace ferrule::tls {
namespace detail::v13 {
namespace {

using Type = ExtensionType;

// 4.3.1. The server may list its groups.
Status read_encrypted_extensions(ClientHandshake& client) {
  const Result<Reader> message = client.receive(MessageType::encrypted_extensions);
  FERRULE_TRY(message.status());
  Reader body = message.value();
  const Result<Extensions> extensions = Extensions::parse(body.prefixed16(), client.findings());
  FERRULE_TRY(body.finish());
  FERRULE_TRY(extensions.status());
  FERRULE_TRY(
      extensions->check_answers(client.offered,
                                {Type::server_name, Type::max_fragment_length,
                                 Type::supported_groups, Type::alpn, Type::record_size_limit},
                                client.findings()));
  FERRULE_TRY(take_terms(client, extensions.value()));
  return client.accept();
}

// 4.3.2. It may be absent.
Status read_certificate_request(ClientHandshake& client) {
  client.channel.enter(Step::certificate);
  const Result<MessageType> next = client.peek();
  if (next.value() != MessageType::certificate_request) return next.status();
  const Result<Reader> message = client.receive(MessageType::certificate_request);
  FERRULE_TRY(message.status());
  Reader body = message.value();
  const Reader context = body.prefixed8();
  const Result<Extensions> extensions = Extensions::parse(body.prefixed16(), client.findings());
  FERRULE_TRY(body.finish());
  FERRULE_TRY(extensions.status());
  if (!context.empty()) return Status::field_invalid;
  const Result<Reader> list = extensions->require(Type::signature_algorithms, client.findings());
  FERRULE_TRY(list.status());
  const Result<CodeList> schemes = CodeList::parse_extension(list.value());
  FERRULE_TRY(schemes.status());

  client.owes_certificate = true;
  for (const Identity& identity : client.settings.identities) {
    client.own.scheme = choose_scheme(identity.key, schemes.value(), client.channel.version);
    if (client.own.scheme == nullptr) continue;
    client.own.identity = &identity;
    break;
  }
  return client.accept();
}

Status authenticate_server(ClientHandshake& client) {
  return client.call_if(client.psk.empty(), script<read_certificate_request, authenticate_peer>);
}

Status prove_if_asked(ClientHandshake& client) {
  return client.owes_certificate ? prove_identity(client) : Status::ok;
}

Status prepare_for_tickets(ClientHandshake& client) {
  SessionKeeper* const keeper = client.traffic.keeper;
  return keeper != nullptr ? derive_resumption_secret(client, keeper->resumption_secret)
                           : Status::ok;
}

// 4.2.11.
Status take_psk(ClientHandshake& client, const Extensions& answers) {
  const std::optional<Reader> extension = answers.find(Type::pre_shared_key);
  if (!extension) {
    const bool can_do_without = client.settings.trust.takes_certificates() && client.exchange;
    return can_do_without ? Status::ok : Status::psk_declined;
  }
  const Result<std::uint16_t> position = read_number_extension(*extension);
  FERRULE_TRY(position.status());
  const PskOffers offers{client};
  if (position.value() >= offers.all().size()) return Status::session_mismatch;
  const PskOffer& offer = offers.all()[position.value()];
  if (offer.hash != client.traffic.suite->hash) return Status::session_mismatch;
  client.psk = offer.key;
  client.traffic.is_resumed = offer.is_from_ticket;
  return Status::ok;
}

// 4.2.8. A client that sent a share never goes without the server's.
Status take_share(ClientHandshake& client, const Extensions& answers) {
  if (!client.exchange) return Status::ok;
  const Result<Reader> found = answers.require(Type::key_share, client.findings());
  FERRULE_TRY(found.status());
  Reader extension = found.value();
  const std::uint16_t group = extension.u16();
  client.shares.peer = extension.prefixed16().rest();
  FERRULE_TRY(extension.finish());
  if (client.shares.peer.empty()) return Status::message_malformed;
  if (group == client.traffic.group->code) return Status::ok;
  return client.findings().mismatch(Status::group_not_offered, client.traffic.group->code, group);
}

Status fold_first_hello(ClientHandshake& client) { return client.transcript.fold(); }

Status prepare_second_hello(ClientHandshake& client) {
  client.scratch.give_back(client.hello);
  return client.retry_group != nullptr ? start_key_exchange(client, *client.retry_group)
                                       : Status::ok;
}

// 4.1.4: a retry must ask for a change.
Status take_retry(ClientHandshake& client, const Extensions& answers) {
  Findings& findings = client.findings();
  FERRULE_TRY(answers.check_answers(
      client.offered, {Type::supported_versions, Type::key_share, Type::cookie}, findings));
  if (std::optional<Reader> extension = answers.find(Type::cookie)) {
    client.cookie = extension->prefixed16().rest();
    FERRULE_TRY(extension->finish());
    if (client.cookie.empty()) return Status::message_malformed;
  }
  if (const std::optional<Reader> extension = answers.find(Type::key_share)) {
    const Result<std::uint16_t> group = read_number_extension(*extension);
    FERRULE_TRY(group.status());
    if (group.value() == client.traffic.group->code) {
      return findings.met(Status::retry_invalid, group.value());
    }
    client.retry_group = find_code(client.settings.groups, group.value());
    if (client.retry_group == nullptr)
      return findings.met(Status::group_not_offered, group.value());
  }
  if (client.cookie.empty() && client.retry_group == nullptr) return Status::retry_invalid;
  client.has_retried = true;
  return client.follow(script<fold_first_hello, accept_message, prepare_second_hello,
                              make_own_share, exchange_hellos>);
}

// 4.1.3.
Status take_server_hello(ClientHandshake& client, const ServerHello& hello) {
  Channel& channel = client.channel;
  if (hello.is_retry() && client.has_retried) {
    return channel.findings.met(Status::unexpected_message, code_of(MessageType::server_hello));
  }
  // RFC 9147, section 5: over datagrams there is no echo.
  const bool is_echo = same_bytes(hello.session_id, client.session_id());
  if (!is_echo && !(channel.is_datagram() && hello.session_id.empty()))
    return Status::field_invalid;
  if (!client.has_retried) FERRULE_TRY(channel.send_change_cipher_spec());

  client.offered.add(Type::cookie);
  if (hello.is_retry()) return take_retry(client, hello.extensions);
  FERRULE_TRY(hello.extensions.check_answers(
      client.offered,
      {Type::supported_versions, Type::key_share, Type::pre_shared_key, Type::connection_id},
      channel.findings));
  FERRULE_TRY(take_psk(client, hello.extensions));
  FERRULE_TRY(take_share(client, hello.extensions));
  FERRULE_TRY(take_connection_id(client, hello.extensions));
  if (client.traffic.keeper != nullptr) client.traffic.keeper->settle(client.traffic.is_resumed);
  return client.follow(
      script<accept_message, agree_on_secret, use_handshake_keys, read_encrypted_extensions,
             authenticate_server, receive_finished, derive_application_secrets,
             use_application_read_keys, prove_if_asked, send_finished, flush_records,
             use_application_write_keys, prepare_for_tickets>);
}

constexpr ClientCode client_code_with(const DatagramCode* datagram_code) {
  return {script<start_first_share, make_own_share>, &write_offer, script<make_binders>,
          &take_server_hello, datagram_code};
}

constexpr ClientCode stream_client_code = client_code_with(nullptr);
constexpr ClientCode datagram_client_code = client_code_with(&DatagramCode::version_13);

}  // namespace
}  // namespace detail::v13

constinit const ClientVersion tls13_client{Version::tls13, &detail::v13::stream_client_code};
constinit const ClientVersion dtls13_client{Version::dtls13, &detail::v13::datagram_client_code};

}  // namespace ferrule::tls
