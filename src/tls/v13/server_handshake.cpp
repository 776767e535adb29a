#include "tls/v13/server_handshake.hpp"

#include "base/text.hpp"
#include "ferrule/pki/peer_name.hpp"

namespace ferrule::tls::detail {
namespace {

// What is dropped from a client that resumes another server's session with early data: the usual
// limit of 16 KiB, and room for its records' tags.
constexpr std::uint16_t early_data_allowance = 20 * 1024;

constexpr std::size_t entry_overhead = 3 + 2;  // A length before, and no extensions after.

const CipherSuite* choose_suite(CipherSuites ours, const ClientHello& hello) {
  for (const CipherSuite* suite : ours) {
    if (hello.suites.contains(suite->code)) return suite;
  }
  return nullptr;
}

// A group that the client has sent a share for saves a round trip.
const Group* choose_group(Groups ours, const ClientHello& hello) {
  const Group* first = nullptr;
  for (const Group* group : ours) {
    if (!hello.groups.contains(group->code)) continue;
    if (!hello.share_for(group->code).empty()) return group;
    if (first == nullptr) first = group;
  }
  return first;
}

const pki::SchemeInfo* choose_scheme(const pki::Signer& key, const ClientHello& hello) {
  for (const pki::SchemeInfo& scheme : key.schemes()) {
    if (scheme.signs_tls13_handshake() && hello.schemes.contains(scheme.tls_code)) return &scheme;
  }
  return nullptr;
}

bool is_for(const Identity& identity, std::string_view name) {
  const Result<pki::Certificate> leaf = pki::Certificate::parse(identity.chain.front());
  return leaf && pki::PeerName{name}.matches(leaf.value());
}

}  // namespace

Status ServerHandshake::go_to(State state, Step step) {
  state_ = state;
  handshake_.channel.enter(step);
  return Status::ok;
}

Status ServerHandshake::choose_identity(const ClientHello& hello) {
  Text{server_name_}.add(hello.server_name);
  identity_ = nullptr;
  for (const Identity& identity : config_.identities) {
    const pki::SchemeInfo* const scheme = choose_scheme(identity.key, hello);
    if (scheme == nullptr) continue;
    is_name_known_ = !hello.server_name.empty() && is_for(identity, hello.server_name);
    if (identity_ == nullptr || is_name_known_) {
      identity_ = &identity;
      scheme_ = scheme;
    }
    if (is_name_known_) break;
  }
  if (identity_ != nullptr) return Status::ok;
  const std::uint16_t ours = config_.identities.front().key.schemes().front().tls_code;
  return handshake_.channel.findings.mismatch(Status::no_common_scheme, ours,
                                              hello.schemes.front());
}

// RFC 7301, 3.2.
Status ServerHandshake::choose_protocol(const ClientHello& hello) {
  handshake_.traffic.agreed.protocol = hello.protocols.first_of(config_.alpn);
  const bool both_ask = hello.protocols.size() != 0 && !config_.alpn.empty();
  return both_ask && handshake_.traffic.agreed.protocol.empty() ? Status::no_common_protocol
                                                                : Status::ok;
}

// 4.1.2: the same offer, with just the share that was asked for.
Status ServerHandshake::check_second_hello(const ClientHello& hello, const CipherSuite& suite) {
  Findings& findings = handshake_.channel.findings;
  const CipherSuite& chosen = *handshake_.traffic.agreed.suite;
  if (&suite != &chosen) return findings.mismatch(Status::retry_invalid, chosen.code, suite.code);
  if (hello.share_count != 1 || hello.share_for(retry_group_->code).empty() ||
      !hello.groups.contains(retry_group_->code)) {
    return findings.wanted(Status::retry_invalid, retry_group_->code);
  }
  return hello.offers_early_data ? Status::retry_invalid : Status::ok;
}

Status ServerHandshake::read_client_hello() {
  Channel& channel = handshake_.channel;
  const Result<Reader> body = handshake_.receive(MessageType::client_hello);
  FERRULE_TRY(body.status());
  const Result<ClientHello> parsed = ClientHello::parse(body.value(), channel.findings);
  FERRULE_TRY(parsed.status());
  const ClientHello& hello = parsed.value();

  const CipherSuite* const suite = choose_suite(config_.suites, hello);
  if (suite == nullptr) {
    return channel.findings.mismatch(Status::no_common_suite, config_.suites.front()->code,
                                     hello.suites.front());
  }
  const Group* const group = choose_group(config_.groups, hello);
  if (group == nullptr) {
    return channel.findings.mismatch(Status::no_common_group, config_.groups.front()->code,
                                     hello.groups.front());
  }
  if (retry_group_ == nullptr) {
    handshake_.choose_suite(*suite);
  } else {
    FERRULE_TRY(check_second_hello(hello, *suite));
  }
  FERRULE_TRY(choose_identity(hello));
  FERRULE_TRY(choose_protocol(hello));
  FERRULE_TRY(handshake_.accept(body.value()));

  channel.has_hello = true;
  channel.reader.skip_early_data(hello.offers_early_data ? early_data_allowance : 0);
  session_id_ = hello.session_id;
  client_share_ = hello.share_for(group->code);
  if (!client_share_.empty()) {
    state_ = &ServerHandshake::send_server_hello;
    return handshake_.start_key_exchange(*group);
  }
  retry_group_ = group;
  state_ = &ServerHandshake::await_second_hello;
  FERRULE_TRY(handshake_.fold_transcript());
  return send_hello(retry_random(), {group->code});
}

Status ServerHandshake::send_hello(Bytes random, const KeyShare& share) {
  Writer writer{handshake_.scratch.unused()};
  write_server_hello(writer, random, session_id_, handshake_.traffic.agreed.suite->code, share);
  return handshake_.send(writer);
}

// D.4: once, after the first hello, if the client sent a session id.
Status ServerHandshake::queue_change_cipher_spec() {
  FERRULE_TRY(handshake_.channel.writer.flush());
  if (!session_id_.empty()) handshake_.channel.writer.queue_change_cipher_spec();
  return Status::ok;
}

Status ServerHandshake::await_second_hello() {
  state_ = &ServerHandshake::read_client_hello;
  return queue_change_cipher_spec();
}

Status ServerHandshake::send_server_hello() {
  FERRULE_TRY(handshake_.agree(client_share_));
  std::array<std::uint8_t, hello_random_size> random{};
  FERRULE_TRY(handshake_.random.fill(random));
  FERRULE_TRY(
      send_hello(random, {handshake_.traffic.agreed.group->code, handshake_.own_share().value()}));
  return go_to(&ServerHandshake::send_encrypted_extensions, Step::server_hello);
}

// 4.3.1.
Status ServerHandshake::send_encrypted_extensions() {
  if (retry_group_ == nullptr) FERRULE_TRY(queue_change_cipher_spec());
  FERRULE_TRY(handshake_.use_handshake_keys());
  handshake_.scratch.keep({});

  const std::string_view& protocol = handshake_.traffic.agreed.protocol;
  Writer writer{handshake_.scratch.unused()};
  {
    const auto message = begin_message(writer, MessageType::encrypted_extensions);
    const auto extensions = writer.prefixed16();
    if (is_name_known_) {
      const auto acknowledgement = begin_extension(writer, ExtensionType::server_name);
    }
    if (!protocol.empty()) ProtocolList::write_extension(writer, {&protocol, 1});
  }
  FERRULE_TRY(handshake_.send(writer));
  return go_to(&ServerHandshake::send_certificate_header, Step::encrypted_extensions);
}

// 4.4.2. The certificates go out from where they lie, so a chain may be of any size.
Status ServerHandshake::send_certificate_header() {
  const pki::Bundle& chain = identity_->chain;
  const auto list_size =
      static_cast<std::uint32_t>(chain.der().size() + chain.count() * entry_overhead);
  Writer writer{handshake_.scratch.unused()};
  writer.u8(static_cast<std::uint8_t>(MessageType::certificate));
  writer.u24(1 + 3 + list_size);
  writer.u8(0);  // The request context.
  writer.u24(list_size);
  next_certificate_ = chain.begin();
  FERRULE_TRY(handshake_.send(writer));
  return go_to(&ServerHandshake::send_certificate_entry, Step::certificate);
}

// What comes between certificates: the last one's extensions, and the next one's length.
Status ServerHandshake::send_certificate_entry() {
  const bool is_done = next_certificate_ == identity_->chain.end();
  Writer writer{handshake_.scratch.unused()};
  if (next_certificate_ != identity_->chain.begin()) writer.u16(0);
  if (!is_done) writer.u24(static_cast<std::uint32_t>((*next_certificate_).size()));
  state_ = is_done ? &ServerHandshake::start_signing : &ServerHandshake::send_certificate_der;
  return handshake_.send(writer);
}

Status ServerHandshake::send_certificate_der() {
  handshake_.send(*next_certificate_);
  ++next_certificate_;
  state_ = &ServerHandshake::send_certificate_entry;
  return Status::ok;
}

// 4.4.3.
Status ServerHandshake::start_signing() {
  FERRULE_TRY(go_to(&ServerHandshake::send_certificate_verify, Step::certificate_verify));
  const pki::Signer& key = identity_->key;
  const Result<MutableBytes> memory =
      handshake_.scratch.take(key.max_signature_size() + key.workspace_size());
  FERRULE_TRY(memory.status());
  signature_ = memory->first(key.max_signature_size());
  SignedContent content;
  FERRULE_TRY(handshake_.signed_content(Role::server, content));
  return key.start_sign(signing_.emplace(memory->last(key.workspace_size())), *scheme_,
                        content.bytes, handshake_.random, signature_, signature_size_);
}

Status ServerHandshake::send_certificate_verify() {
  FERRULE_TRY(handshake_.channel.from_engine(signing_->poll()));
  Writer writer{handshake_.scratch.unused()};
  {
    const auto message = begin_message(writer, MessageType::certificate_verify);
    writer.u16(scheme_->tls_code);
    const auto signature = writer.prefixed16();
    writer.bytes(signature_.first(signature_size_));
  }
  state_ = &ServerHandshake::send_finished;
  return handshake_.send(writer);
}

Status ServerHandshake::send_finished() {
  FERRULE_TRY(go_to(&ServerHandshake::change_write_key, Step::finished));
  return handshake_.send_finished();
}

Status ServerHandshake::change_write_key() {
  state_ = &ServerHandshake::read_finished;
  return handshake_.use_application_write_key();
}

Status ServerHandshake::read_finished() {
  FERRULE_TRY(handshake_.receive_finished());
  return go_to(nullptr, Step::established);
}

}  // namespace ferrule::tls::detail
