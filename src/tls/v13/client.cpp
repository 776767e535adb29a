// The client of version 1.3 (RFC 8446, section 2), but for its pre-shared keys.
#include <algorithm>

#include "tls/handshake/client_handshake.hpp"
#include "tls/handshake/own_proof.hpp"
#include "tls/handshake/terms.hpp"
#include "tls/v13/steps.hpp"

namespace ferrule::tls::detail::v13 {
namespace {

using Type = ExtensionType;

bool allows_suite(const ClientHandshake& client, const CipherSuite& suite) {
  const ClientConfig& config = client.config;
  if (client.channel.is_datagram() && !is_allowed_in_dtls13(suite, config.datagrams)) return false;
  return client.takes_signature_13 || (config.psk != nullptr && config.psk->hash == suite.hash);
}

// 4.1.3: the one for version 1.1 and below counts too.
bool has_downgrade_marker(const Bytes& random) {
  const Bytes end = random.last(downgrade_marker.size());
  return end.back() <= 1 &&
         same_bytes(end.first(end.size() - 1), bytes_of(downgrade_marker).first(end.size() - 1));
}

// 4.3.1. The server may list its groups.
Status read_encrypted_extensions(ClientHandshake& client) {
  FERRULE_TRY(client.receive(MessageType::encrypted_extensions));
  FERRULE_TRY(client.read_extensions());
  FERRULE_TRY(
      client.extensions.check_answers(client.offered,
                                      {Type::server_name, Type::max_fragment_length,
                                       Type::supported_groups, Type::alpn, Type::record_size_limit},
                                      client.findings()));
  FERRULE_TRY(client.run(Stage::take_terms));
  FERRULE_TRY(take_limits(client));
  return client.accept();
}

// 4.3.2. It may be absent. The hook finds the server's schemes in `in`.
Status read_certificate_request(ClientHandshake& client) {
  FERRULE_TRY(client.peek(Step::certificate));
  if (!client.is_next(MessageType::certificate_request)) return Status::ok;
  FERRULE_TRY(client.receive(MessageType::certificate_request));
  const bool has_context = !client.in.prefixed8().empty();
  FERRULE_TRY(client.read_extensions());
  if (has_context) return Status::field_invalid;
  // 4.2. RFC 9261 added the server name.
  FERRULE_TRY(client.extensions.check_places({Type::signature_algorithms, Type::server_name},
                                             client.findings()));
  FERRULE_TRY(client.extensions.require(Type::signature_algorithms, client.in, client.findings()));
  const Reader schemes = client.in.prefixed16();
  FERRULE_TRY(client.finish_reading());
  if (!CodeList::is_sound(schemes)) return Status::message_malformed;

  client.owes_certificate = true;
  client.in = schemes;
  FERRULE_TRY(client.run(Stage::choose_identity));
  return client.accept();
}

// 4.2.8. A client that sent a share never goes without the server's.
Status take_share(ClientHandshake& client) {
  if (!client.has_exchange()) return Status::ok;
  FERRULE_TRY(client.extensions.require(Type::key_share, client.in, client.findings()));
  const std::uint16_t group = client.in.u16();
  client.shares.peer = client.in.prefixed16().unread();
  FERRULE_TRY(client.finish_reading());
  if (client.shares.peer.empty()) return Status::message_malformed;
  if (group == client.traffic.group->code) return Status::ok;
  return client.mismatch(Status::group_not_offered, client.traffic.group->code, group);
}

Status fold_first_hello(Handshake& handshake) { return handshake.transcript.fold(); }

Status prepare_second_hello(ClientHandshake& client) {
  client.scratch.give_back(client.hello);
  return client.retry_group != nullptr ? start_key_exchange(client, *client.retry_group)
                                       : Status::ok;
}

// 4.1.4: a retry must ask for a change.
Status take_retry(ClientHandshake& client) {
  FERRULE_TRY(client.extensions.check_answers(
      client.offered, {Type::supported_versions, Type::key_share, Type::cookie},
      client.findings()));
  if (client.open(Type::cookie)) {
    client.cookie = client.in.prefixed16().unread();
    FERRULE_TRY(client.finish_reading());
    if (client.cookie.empty()) return Status::message_malformed;
  }
  if (client.open(Type::key_share)) {
    const std::uint16_t group = client.in.u16();
    FERRULE_TRY(client.finish_reading());
    if (group == client.traffic.group->code) return client.met(Status::retry_invalid, group);
    client.retry_group = find_code(client.config.groups, group);
    if (client.retry_group == nullptr) return client.met(Status::group_not_offered, group);
  }
  if (client.cookie.empty() && client.retry_group == nullptr) return Status::retry_invalid;
  client.has_retried = true;
  return client.follow(script<fold_first_hello, accept_message, prepare_second_hello,
                              make_own_share, exchange_hellos>);
}

}  // namespace

Status hook::find_psk_suites(ClientHandshake& client) {
  client.allows_13 = &allows_suite;
  return Status::ok;
}

Status hook::find_signed_suites(ClientHandshake& client) {
  client.allows_13 = &allows_suite;
  client.takes_signature_13 =
      client.config.trust.takes_certificates() && !client.config.groups.empty();
  return Status::ok;
}

Status hook::check_schemes(ClientHandshake& client) {
  const Trust& trust = client.config.trust;
  if (client.v13 == nullptr || !trust.takes_certificates()) return Status::ok;
  for (const pki::SignatureScheme* scheme : trust.policy().schemes) {
    if (scheme->signs_tls13_handshake()) return Status::ok;
  }
  return Status::no_schemes_listed;
}

// D.4: a session ID makes middleboxes take TLS 1.3 for 1.2.
Status hook::prepare_hello(ClientHandshake& client) {
  if (!client.channel.is_datagram()) client.set_session_id(client.server_random());
  if (client.config.groups.empty()) return Status::ok;
  FERRULE_TRY(start_key_exchange(client, *client.config.groups.front()));
  return client.call(script<make_own_share>);
}

Status hook::offer(ClientHandshake& client) {
  Writer& writer = client.out;
  {
    const bool is_datagram = client.channel.is_datagram();
    const ListExtension list{writer, Type::supported_versions, 1};
    writer.u16(code_of(version_13(is_datagram)));
    if (client.offers_12()) writer.u16(code_of(version_12(is_datagram)));
  }
  if (client.has_retried && !client.cookie.empty()) {
    const ListExtension cookie{writer, Type::cookie};
    writer.bytes(client.cookie);
  }
  if (client.has_exchange()) {
    const ListExtension list{writer, Type::key_share};
    writer.u16(client.traffic.group->code);
    write_prefixed16(writer, client.shares.own);
  }
  return Status::ok;
}

// 4.2.1.
Status hook::select_version(ClientHandshake& client) {
  if (!client.open(Type::supported_versions)) {
    const bool is_lowered = is_12(client.chosen) && has_downgrade_marker(client.server_random());
    return is_lowered ? Status::downgrade_detected : Status::ok;
  }
  const bool is_datagram = client.channel.is_datagram();
  const std::uint16_t selected = client.in.u16(), older = code_of(version_12(is_datagram));
  FERRULE_TRY(client.finish_reading());
  client.chosen = version_13(is_datagram);
  if (selected != code_of(client.chosen)) {
    return client.mismatch(Status::field_invalid, code_of(client.chosen), selected);
  }
  if (client.legacy_version == older) return Status::ok;
  return client.mismatch(Status::field_invalid, older, client.legacy_version);
}

// 4.1.3.
Status hook::take_hello(ClientHandshake& client) {
  Channel& channel = client.channel;
  const bool is_retry = same_bytes(client.server_random(), retry_marker);
  if (is_retry && client.has_retried) return channel.unexpected_message();
  // RFC 9147, section 5: over datagrams there is no echo.
  const bool is_echo = same_bytes(client.echoed_id, client.session_id());
  if (!is_echo && !(channel.is_datagram() && client.echoed_id.empty()))
    return Status::field_invalid;
  if (!client.has_retried) FERRULE_TRY(channel.send_change_cipher_spec());

  client.offered.add(Type::cookie);
  if (is_retry) return take_retry(client);
  FERRULE_TRY(client.extensions.check_answers(
      client.offered,
      {Type::supported_versions, Type::key_share, Type::pre_shared_key, Type::connection_id},
      channel.findings));
  // 4.2.11.
  if (!client.takes_signature_13 && !client.extensions.has(Type::pre_shared_key)) {
    return Status::psk_declined;
  }
  FERRULE_TRY(take_share(client));
  FERRULE_TRY(client.run(Stage::take_answers));
  return client.follow(
      script<accept_message, agree_on_secret, use_handshake_keys, read_encrypted_extensions,
             run_stage<Stage::authenticate_server>, receive_finished, derive_application_secrets,
             use_application_read_keys, run_stage<Stage::answer_request>, send_finished,
             flush_records, use_application_write_keys, run_stage<Stage::save_session>>);
}

Status hook::expect_certificate(ClientHandshake& client) {
  return client.call_if(client.psk.empty(), script<read_certificate_request, authenticate_peer>);
}

Status hook::choose_identity(ClientHandshake& client) {
  const CodeList accepted = CodeList::parse(client.in).value();
  for (const Identity& identity : client.config.identities) {
    client.own.scheme = choose_scheme(identity.key, accepted, client.channel.version);
    if (client.own.scheme == nullptr) continue;
    client.own.identity = &identity;
    break;
  }
  return Status::ok;
}

// 4.4.2: the lengths of the context and of the list.
Status hook::answer_request(ClientHandshake& client) {
  return answer_certificate_request(client, 1 + 3);
}

Status hook::show_identity(ClientHandshake& client) { return prove_identity(client); }

}  // namespace ferrule::tls::detail::v13
