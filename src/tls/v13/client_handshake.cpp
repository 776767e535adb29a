#include "tls/v13/client_handshake.hpp"

namespace ferrule::tls::detail {

Status ClientHandshake::go_to(State state, Step step) {
  state_ = state;
  handshake_.channel.enter(step);
  return Status::ok;
}

// A session id, though there is no session, makes middleboxes take this for TLS 1.2 (D.4).
Status ClientHandshake::start() {
  FERRULE_TRY(handshake_.random.fill(randoms_));
  FERRULE_TRY(handshake_.start_key_exchange(*config_.groups.front()));
  state_ = &ClientHandshake::send_client_hello;
  return Status::ok;
}

Status ClientHandshake::send_client_hello() {
  const Result<Bytes> share = handshake_.own_share();
  FERRULE_TRY(share.status());
  Writer writer{handshake_.scratch.unused()};
  write_client_hello(writer, {.random = Bytes{randoms_}.first(hello_random_size),
                              .session_id = session_id(),
                              .suites = config_.suites,
                              .groups = config_.groups,
                              .schemes = config_.schemes,
                              .share = {handshake_.traffic.agreed.group->code, share.value()},
                              .server_name = server_name(),
                              .protocols = config_.alpn,
                              .cookie = cookie_});
  FERRULE_TRY(handshake_.send(writer));
  hello_ = handshake_.scratch.take(writer.size()).value();
  handshake_.channel.has_hello = true;
  return go_to(&ClientHandshake::read_server_hello, Step::server_hello);
}

// 4.1.3 and 4.1.4.
Status ClientHandshake::check_server_hello(const ServerHello& hello) {
  Findings& findings = handshake_.channel.findings;
  const Agreed& agreed = handshake_.traffic.agreed;
  if (hello.is_retry() && has_retried_) {
    return findings.met(Status::unexpected_message,
                        static_cast<std::uint8_t>(MessageType::server_hello));
  }
  if (!same_bytes(hello.session_id, session_id())) return Status::field_invalid;
  if (find_code(config_.suites, hello.suite) == nullptr) {
    return findings.met(Status::suite_not_offered, hello.suite);
  }
  if (has_retried_ && hello.suite != agreed.suite->code) {
    return findings.mismatch(Status::retry_invalid, agreed.suite->code, hello.suite);
  }
  if (!hello.share) return Status::ok;

  // 4.2.8: a hello takes the share that was sent, and a retry asks for another.
  const std::uint16_t group = hello.share->group;
  if (!hello.is_retry()) {
    if (group == agreed.group->code) return Status::ok;
    return findings.mismatch(Status::group_not_offered, agreed.group->code, group);
  }
  if (group == agreed.group->code) return findings.met(Status::retry_invalid, group);
  if (find_code(config_.groups, group) == nullptr)
    return findings.met(Status::group_not_offered, group);
  return Status::ok;
}

Status ClientHandshake::read_server_hello() {
  const Result<Reader> body = handshake_.receive(MessageType::server_hello);
  FERRULE_TRY(body.status());
  const Result<ServerHello> hello = ServerHello::parse(body.value(), handshake_.channel.findings);
  FERRULE_TRY(hello.status());
  FERRULE_TRY(check_server_hello(hello.value()));

  if (!has_retried_) {
    handshake_.choose_suite(*find_code(config_.suites, hello->suite));
    handshake_.add_to_transcript(hello_);
    if (hello->is_retry()) FERRULE_TRY(handshake_.fold_transcript());
    handshake_.channel.writer.queue_change_cipher_spec();
  }
  FERRULE_TRY(handshake_.accept(body.value()));
  if (hello->is_retry()) return retry(hello.value());
  server_share_ = hello->share->key;
  state_ = &ClientHandshake::agree_on_keys;
  return Status::ok;
}

Status ClientHandshake::retry(const ServerHello& hello) {
  has_retried_ = true;
  cookie_ = hello.cookie;
  handshake_.scratch.give_back(hello_);
  if (hello.share) {
    FERRULE_TRY(handshake_.start_key_exchange(*find_code(config_.groups, hello.share->group)));
  }
  return go_to(&ClientHandshake::send_client_hello, Step::client_hello);
}

Status ClientHandshake::agree_on_keys() {
  FERRULE_TRY(handshake_.agree(server_share_));
  FERRULE_TRY(handshake_.use_handshake_keys());
  return go_to(&ClientHandshake::read_encrypted_extensions, Step::encrypted_extensions);
}

// RFC 7301, 3.1: exactly one of those offered.
Status ClientHandshake::read_protocol(Reader extension) {
  const Result<ProtocolList> chosen = ProtocolList::parse_extension(extension);
  FERRULE_TRY(chosen.status());
  if (chosen->size() != 1) return Status::message_malformed;
  handshake_.traffic.agreed.protocol = chosen->first_of(config_.alpn);
  return handshake_.traffic.agreed.protocol.empty() ? Status::protocol_not_offered : Status::ok;
}

// 4.3.1.
Status ClientHandshake::read_encrypted_extensions() {
  Findings& findings = handshake_.channel.findings;
  const Result<Reader> message = handshake_.receive(MessageType::encrypted_extensions);
  FERRULE_TRY(message.status());
  Reader body = message.value();
  const Result<Extensions> extensions = Extensions::parse(body.prefixed16(), findings);
  FERRULE_TRY(body.finish());
  FERRULE_TRY(extensions.status());

  // The server may always list its groups. It stands in for whatever was not offered.
  using Type = ExtensionType;
  const Type name_if_sent = server_name().empty() ? Type::supported_groups : Type::server_name;
  const Type alpn_if_sent = config_.alpn.empty() ? Type::supported_groups : Type::alpn;
  FERRULE_TRY(extensions->check_answers(
      {Type::supported_groups, name_if_sent, alpn_if_sent},
      {Type::supported_versions, Type::signature_algorithms, Type::key_share, Type::cookie},
      findings));
  if (const std::optional<Reader> acknowledgement = extensions->find(Type::server_name)) {
    FERRULE_TRY(acknowledgement->finish());
  }
  if (const std::optional<Reader> protocol = extensions->find(Type::alpn)) {
    FERRULE_TRY(read_protocol(*protocol));
  }
  FERRULE_TRY(handshake_.accept(message.value()));
  return go_to(&ClientHandshake::read_certificate_request, Step::certificate);
}

// 4.3.2. It may be absent.
Status ClientHandshake::read_certificate_request() {
  const Result<MessageType> next = handshake_.channel.messages.begin();
  FERRULE_TRY(next.status());
  if (next.value() == MessageType::certificate_request) {
    Findings& findings = handshake_.channel.findings;
    const Result<Reader> message = handshake_.receive(MessageType::certificate_request);
    FERRULE_TRY(message.status());
    Reader body = message.value();
    const Reader context = body.prefixed8();
    const Result<Extensions> extensions = Extensions::parse(body.prefixed16(), findings);
    FERRULE_TRY(body.finish());
    FERRULE_TRY(extensions.status());
    if (!context.empty()) return Status::field_invalid;
    FERRULE_TRY(extensions->require(ExtensionType::signature_algorithms, findings).status());
    FERRULE_TRY(handshake_.accept(message.value()));
    owes_certificate_ = true;
  }
  handshake_.scratch.keep({});
  const pki::ChainPolicy policy{config_.anchors, config_.schemes, config_.time,
                                pki::Purpose::server};
  authentication_.emplace(handshake_, policy, server_, config_.observer);
  state_ = &ClientHandshake::authenticate_server;
  return Status::ok;
}

Status ClientHandshake::authenticate_server() {
  FERRULE_TRY(authentication_->poll());
  authentication_.reset();
  return go_to(&ClientHandshake::read_finished, Step::finished);
}

Status ClientHandshake::read_finished() {
  FERRULE_TRY(handshake_.receive_finished());
  state_ = owes_certificate_ ? &ClientHandshake::send_certificate : &ClientHandshake::send_finished;
  return Status::ok;
}

// 4.4.2: a client without a certificate sends an empty list, and the server decides.
Status ClientHandshake::send_certificate() {
  static constexpr std::array<std::uint8_t, 8> empty_list{
      static_cast<std::uint8_t>(MessageType::certificate), 0, 0, 4, 0, 0, 0, 0};
  handshake_.send(empty_list);
  state_ = &ClientHandshake::send_finished;
  return Status::ok;
}

Status ClientHandshake::send_finished() {
  state_ = &ClientHandshake::establish;
  return handshake_.send_finished();
}

Status ClientHandshake::establish() {
  FERRULE_TRY(handshake_.use_application_write_key());
  return go_to(nullptr, Step::established);
}

}  // namespace ferrule::tls::detail
