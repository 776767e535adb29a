// The client of version 1.2, from the ServerHello on (RFC 5246, 7.3).
#include "tls/dtls/datagram_code.hpp"
#include "tls/handshake/client_handshake.hpp"
#include "tls/handshake/own_proof.hpp"
#include "tls/handshake/terms.hpp"
#include "tls/v12/signatures.hpp"
#include "tls/v12/steps.hpp"

namespace ferrule::tls {
namespace detail::v12 {
namespace {

void write_offer(Writer& writer, const ClientHandshake& client) {
  write_extension(writer, ExtensionType::extended_master_secret);
  write_renegotiation_info(writer);
  if (!client.settings.groups.empty()) write_point_formats(writer);
  if (client.traffic.keeper == nullptr) return;
  const Session& session = client.session;
  const bool has_ticket = is_12(session.version) && !session.is_known_by_id;
  write_extension(writer, ExtensionType::session_ticket, has_ticket ? session.ticket : Bytes{});
}

SuiteKind kind_of(const ClientHandshake& client) { return client.traffic.suite->kind; }

// RFC 8422, 5.4. The message lasts until the secret is agreed.
Status read_parameters(ClientHandshake& client, Reader& body) {
  const std::uint8_t curve_type = body.u8();
  const std::uint16_t code = body.u16();
  client.shares.peer = body.prefixed8().rest();
  FERRULE_TRY(body.status());
  if (client.shares.peer.empty()) return Status::message_malformed;
  if (curve_type != named_curve) {
    return client.findings().mismatch(Status::field_invalid, named_curve, curve_type);
  }
  client.traffic.group = find_code(client.settings.groups, code);
  const bool was_offered =
      client.traffic.group != nullptr && client.traffic.group->exchange->serves_12;
  return was_offered ? Status::ok : client.findings().met(Status::group_not_offered, code);
}

Status answer_share(ClientHandshake& client) {
  const Bytes share = client.shares.peer;
  FERRULE_TRY(start_key_exchange(client, *client.traffic.group));
  client.shares.peer = share;
  return Status::ok;
}

Status read_signed_key_exchange(ClientHandshake& client) {
  const Result<Reader> message = client.receive(MessageType::server_key_exchange);
  FERRULE_TRY(message.status());
  Reader body = message.value();
  FERRULE_TRY(read_parameters(client, body));
  const Bytes whole = message->unread();
  const Bytes parameters = whole.first(whole.size() - body.unread().size());
  const Result<SignatureField> field = SignatureField::parse(body);
  FERRULE_TRY(field.status());
  return start_verifying_parameters(client, parameters, field.value());
}

// RFC 4279, section 2, and RFC 5489, section 2. The hint means nothing to a client with one key.
Status read_psk_key_exchange(ClientHandshake& client) {
  const bool has_share = kind_of(client) == SuiteKind::ecdhe_psk;
  if (!has_share) {
    client.channel.enter(Step::server_hello_done);
    const Result<MessageType> next = client.peek();
    if (next.value() != MessageType::server_key_exchange) return next.status();
  }
  const Result<Reader> message = client.receive(MessageType::server_key_exchange);
  FERRULE_TRY(message.status());
  Reader body = message.value();
  body.prefixed16();
  if (has_share) FERRULE_TRY(read_parameters(client, body));
  FERRULE_TRY(body.finish());
  FERRULE_TRY(client.accept());
  return client.call_if(has_share, script<answer_share, agree_on_secret>);
}

void choose_identity(ClientHandshake& client, const CodeList& accepted) {
  for (const Identity& identity : client.settings.identities) {
    for (const pki::SchemeInfo& scheme : identity.key.schemes()) {
      const std::uint16_t code = code_for(scheme.kind, *client.traffic.suite->hash);
      if (code == 0 || !accepted.contains(code)) continue;
      client.own = {.identity = &identity, .scheme = &scheme, .scheme_code = code};
      return;
    }
  }
}

// 7.4.4. It may be absent. The schemes say all that the types of certificate do.
Status read_certificate_request(ClientHandshake& client) {
  client.channel.enter(Step::server_hello_done);
  const Result<MessageType> next = client.peek();
  if (next.value() != MessageType::certificate_request) return next.status();
  const Result<Reader> message = client.receive(MessageType::certificate_request);
  FERRULE_TRY(message.status());
  Reader body = message.value();
  const Reader types = body.prefixed8();
  const Result<CodeList> schemes = CodeList::parse(body.prefixed16());
  body.prefixed16();  // The authorities.
  FERRULE_TRY(body.finish());
  if (types.empty() || !schemes) return Status::message_malformed;
  client.owes_certificate = true;
  choose_identity(client, schemes.value());
  return client.accept();
}

Status authenticate_server(ClientHandshake& client) {
  if (uses_psk(kind_of(client))) {
    client.psk = client.external_psk->key;
    return client.call(script<read_psk_key_exchange>);
  }
  return client.call(
      script<receive_certificate, read_signed_key_exchange, await_verdict, accept_message,
             release_peer_key, answer_share, agree_on_secret, read_certificate_request>);
}

Status read_hello_done(ClientHandshake& client) {
  const Result<Reader> body = client.receive(MessageType::server_hello_done);
  FERRULE_TRY(body.status());
  FERRULE_TRY(body->finish());
  return client.accept();
}

Status send_certificate_if_asked(ClientHandshake& client) {
  return client.owes_certificate ? send_certificate(client) : Status::ok;
}

Status send_client_key_exchange(ClientHandshake& client) {
  return client.send(MessageType::client_key_exchange, [&](Writer& writer) {
    if (!client.psk.empty()) write_prefixed16(writer, client.external_psk->identity);
    if (client.exchange) write_prefixed8(writer, client.shares.own);
  });
}

// 7.4.8.
Status sign_transcript(ClientHandshake& client) {
  if (client.own.identity == nullptr) return Status::ok;
  client.channel.enter(Step::certificate_verify);
  TranscriptHash storage{};
  const Result<Bytes> digest = client.transcript.current(storage);
  FERRULE_TRY(digest.status());
  FERRULE_TRY(start_signing_digest(client, digest.value()));
  return client.call(script<await_signature, send_certificate_verify>);
}

// RFC 5077, 3.3. It waits in the store, which holds no session until the Finished has passed.
Status read_ticket(ClientHandshake& client) {
  if (!client.expects_ticket) return Status::ok;
  const Result<Reader> message = client.receive(MessageType::new_session_ticket);
  FERRULE_TRY(message.status());
  Reader body = message.value();
  const std::uint32_t lifetime = body.u32();
  const Bytes ticket = body.prefixed16().rest();
  FERRULE_TRY(body.finish());
  if (const MutableBytes room = client.traffic.keeper->make_room(ticket.size()); !room.empty()) {
    copy_bytes(ticket, room);
    client.next_session = {.lifetime = lifetime, .ticket = room};
  }
  return client.accept();
}

Status save_session(ClientHandshake& client) {
  SessionKeeper* const keeper = client.traffic.keeper;
  if (keeper == nullptr || !client.traffic.can_export) return Status::ok;
  Session& session = client.next_session;
  if (session.ticket.empty() && !client.traffic.is_resumed) {
    const MutableBytes room = keeper->make_room(client.session_id().size());
    copy_bytes(client.session_id().first(room.size()), room);
    session = {.is_known_by_id = true, .ticket = room};
  }
  if (session.ticket.empty()) return Status::ok;
  session.version = client.channel.version;
  session.suite = client.traffic.suite->code;
  session.secret = client.secret;
  if (session.lifetime == 0) session.lifetime = SessionStore::seven_days;  // None was given.
  return keeper->save(session, client.channel.route);
}

// 7.4.1.1: a HelloRequest means nothing within a handshake, and stays out of the transcript. Over
// datagrams it is numbered zero, and so is dropped as a repeat.
void ignore_hello_requests(ClientHandshake& client) {
  constexpr std::uint8_t most = 8;
  if (!client.channel.is_datagram()) client.channel.messages.ignore_hello_requests(most);
}

Status heed_hello_requests(ClientHandshake& client) {
  client.channel.messages.ignore_hello_requests(0);
  return Status::ok;
}

// RFC 7627, 5.3.
Status resume(ClientHandshake& client) {
  if (!is_12(client.session.version) || client.session_suite != client.traffic.suite ||
      !client.traffic.can_export) {
    return Status::session_mismatch;
  }
  copy_bytes(client.session.secret, client.secret);
  return client.follow(script<accept_message, derive_keys, read_ticket, receive_finished,
                              send_finished, save_session, heed_hello_requests>);
}

// 7.4.1.3.
Status take_server_hello(ClientHandshake& client, const ServerHello& hello) {
  using Type = ExtensionType;
  const Extensions& answers = hello.extensions;
  // Some servers list their groups, though only version 1.3 allows it.
  FERRULE_TRY(answers.check_answers(
      client.offered,
      {Type::server_name, Type::max_fragment_length, Type::supported_groups, Type::ec_point_formats,
       Type::alpn, Type::extended_master_secret, Type::record_size_limit, Type::session_ticket,
       Type::connection_id, Type::renegotiation_info},
      client.findings()));
  FERRULE_TRY(read_hardening(client, answers));
  FERRULE_TRY(take_connection_id(client, answers));
  FERRULE_TRY(take_terms(client, answers));
  FERRULE_TRY(answers.check_empty(Type::session_ticket));
  client.expects_ticket = answers.has(Type::session_ticket);
  end_key_exchange(client);  // One that was for version 1.3.
  client.traffic.group = nullptr;
  ignore_hello_requests(client);

  Traffic& traffic = client.traffic;
  traffic.is_resumed =
      !hello.session_id.empty() && same_bytes(hello.session_id, client.session_id());
  if (traffic.keeper != nullptr) traffic.keeper->settle(traffic.is_resumed);
  if (traffic.is_resumed) return resume(client);
  copy_bytes(hello.session_id, client.session_id_storage);
  client.session_id_size = static_cast<std::uint8_t>(hello.session_id.size());
  return client.follow(
      script<accept_message, authenticate_server, read_hello_done, send_certificate_if_asked,
             send_client_key_exchange, derive_master_secret, derive_keys, sign_transcript,
             send_finished, read_ticket, receive_finished, save_session, heed_hello_requests>);
}

constexpr ClientCode client_code_with(const DatagramCode* datagram_code) {
  return {nullptr, &write_offer, nullptr, &take_server_hello, datagram_code};
}

constexpr ClientCode stream_client_code = client_code_with(nullptr);
constexpr ClientCode datagram_client_code = client_code_with(&DatagramCode::version_12);

}  // namespace
}  // namespace detail::v12

constinit const ClientVersion tls12_client{Version::tls12, &detail::v12::stream_client_code};
constinit const ClientVersion dtls12_client{Version::dtls12, &detail::v12::datagram_client_code};

}  // namespace ferrule::tls
