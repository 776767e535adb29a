#include "tls/v13/peer_authentication.hpp"

namespace ferrule::tls::detail {
namespace {

const pki::SignatureScheme* find_scheme(pki::SignatureSchemes schemes, std::uint16_t code,
                                        const pki::PublicKeyInfo& key) {
  for (const pki::SignatureScheme* scheme : schemes) {
    if (scheme->tls_code == code && scheme->signs_tls13_handshake() && scheme->fits(key))
      return scheme;
  }
  return nullptr;
}

}  // namespace

PeerAuthentication::PeerAuthentication(Handshake& handshake, const pki::ChainPolicy& policy,
                                       pki::PeerName name, CertificateObserver observer)
    : handshake_{handshake},
      schemes_{policy.schemes},
      observer_{observer},
      chain_{policy, name, handshake.scratch.unused(), handshake.traffic.route} {}

Status PeerAuthentication::poll() {
  while (state_ != nullptr) FERRULE_TRY((this->*state_)());
  return Status::ok;
}

Result<std::uint32_t> PeerAuthentication::read_number(std::size_t size) {
  const Result<Bytes> bytes = handshake_.channel.messages.take_small(size);
  FERRULE_TRY(bytes.status());
  handshake_.add_to_transcript(bytes.value());
  return Reader{bytes.value()}.number(size);
}

Status PeerAuthentication::chain_status(Status status) {
  if (status == Status::ok || status == Status::pending) return status;
  const pki::Failure& failure = chain_.failure();
  if (status == Status::workspace_too_small) {
    return handshake_.scratch.short_by(
        static_cast<std::size_t>(failure.expected.number - failure.found.number));
  }
  handshake_.channel.failure.chain = failure;
  return status;
}

// An empty request context, then the length of the list, which is all the rest.
Status PeerAuthentication::read_list_header() {
  MessageStream& messages = handshake_.channel.messages;
  FERRULE_TRY(handshake_.expect(MessageType::certificate));
  const Result<Bytes> bytes = messages.take_small(4);
  FERRULE_TRY(bytes.status());
  Reader header{bytes.value()};
  if (header.u8() != 0) return Status::field_invalid;
  if (header.u24() != messages.remaining()) return Status::message_malformed;
  if (messages.remaining() == 0) return Status::peer_sent_no_certificate;

  handshake_.add_to_transcript(messages.header());
  handshake_.add_to_transcript(bytes.value());
  state_ = &PeerAuthentication::read_entry_size;
  return Status::ok;
}

Status PeerAuthentication::read_entry_size() {
  const Result<std::uint32_t> size = read_number(3);
  FERRULE_TRY(size.status());
  if (size.value() == 0) return Status::message_malformed;
  entry_left_ = size.value();
  state_ = &PeerAuthentication::read_certificate;
  return Status::ok;
}

Status PeerAuthentication::read_certificate() {
  const Result<Bytes> der = handshake_.channel.messages.take(entry_left_, chain_.spare());
  if (der.status() == Status::scratch_too_small) {
    if (position_ == 0) return handshake_.scratch.short_by(entry_left_ - chain_.spare().size());
    chain_.leave_out(entry_left_);  // The path may not need it.
    state_ = &PeerAuthentication::skip_certificate;
    return Status::ok;
  }
  FERRULE_TRY(der.status());
  handshake_.add_to_transcript(der.value());
  if (observer_.see != nullptr) observer_.see(observer_.context, position_, der.value());
  state_ = &PeerAuthentication::read_entry_extensions;
  return chain_status(chain_.add(der.value()));
}

Status PeerAuthentication::skip_certificate() {
  const Result<Bytes> piece = handshake_.channel.messages.take_some(entry_left_);
  FERRULE_TRY(piece.status());
  handshake_.add_to_transcript(piece.value());
  entry_left_ -= piece->size();
  if (entry_left_ == 0) state_ = &PeerAuthentication::read_entry_extensions;
  return Status::ok;
}

// None was asked for, so there may be none.
Status PeerAuthentication::read_entry_extensions() {
  MessageStream& messages = handshake_.channel.messages;
  const Result<std::uint32_t> size = read_number(2);
  FERRULE_TRY(size.status());
  if (size.value() > messages.remaining()) return Status::message_malformed;
  if (size.value() != 0) return Status::extension_not_offered;
  ++position_;
  const bool is_last = messages.remaining() == 0;
  state_ = is_last ? &PeerAuthentication::verify_chain : &PeerAuthentication::read_entry_size;
  return is_last ? messages.end() : Status::ok;
}

Status PeerAuthentication::verify_chain() {
  FERRULE_TRY(chain_status(handshake_.channel.from_engine(chain_.poll())));
  handshake_.channel.enter(Step::certificate_verify);
  state_ = &PeerAuthentication::read_signature;
  return Status::ok;
}

Status PeerAuthentication::read_signature() {
  FERRULE_TRY(handshake_.expect(MessageType::certificate_verify));
  const MutableBytes spare = chain_.spare();
  const std::size_t workspace_size = pki::verify_workspace_for(schemes_);
  const Result<Bytes> message =
      handshake_.take(handshake_.channel.messages.remaining(), spare.subspan(workspace_size));
  FERRULE_TRY(message.status());

  Reader body{message.value()};
  const std::uint16_t code = body.u16();
  const Bytes signature = body.prefixed16().rest();
  FERRULE_TRY(body.finish());
  const pki::PublicKeyInfo key = chain_.leaf_key();
  const pki::SignatureScheme* const scheme = find_scheme(schemes_, code, key);
  if (scheme == nullptr) return handshake_.channel.findings.met(Status::scheme_not_offered, code);

  SignedContent content;
  const Role signer = handshake_.traffic.role == Role::client ? Role::server : Role::client;
  FERRULE_TRY(handshake_.signed_content(signer, content));
  FERRULE_TRY(handshake_.accept(Reader{message.value()}));
  state_ = &PeerAuthentication::verify_signature;
  return scheme->start_verify(signature_check_.emplace(spare.first(workspace_size)), key,
                              content.bytes, signature, handshake_.traffic.route);
}

Status PeerAuthentication::verify_signature() {
  const Status status = handshake_.channel.from_engine(signature_check_->poll());
  if (status == Status::ok) state_ = nullptr;
  const bool is_wrong = status == Status::signature_mismatch ||
                        status == Status::signature_malformed ||
                        status == Status::wrong_signature_size;
  return is_wrong ? Status::handshake_signature_invalid : status;
}

}  // namespace ferrule::tls::detail
