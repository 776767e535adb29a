// CertificateVerify, and the Certificate before it (RFC 8446, 4.4.3).
#include <algorithm>

#include "tls/handshake/own_proof.hpp"
#include "tls/handshake/peer_proof.hpp"
#include "tls/v13/steps.hpp"

namespace ferrule::tls::detail::v13 {
namespace {

using ContentStorage = std::array<std::uint8_t, 64 + 34 + max_secret_size>;

Result<Bytes> signed_content(Handshake& handshake, bool is_clients, ContentStorage& storage) {
  TranscriptHash hash_storage{};
  const Result<Bytes> hash = handshake.transcript.current(hash_storage);
  FERRULE_TRY(hash.status());
  storage.fill(' ');
  Writer writer{storage};
  writer.reserve(64);
  writer.bytes(bytes_of(is_clients ? "TLS 1.3, client" : "TLS 1.3, server"));
  writer.bytes(bytes_of(" CertificateVerify"));
  writer.u8(0);
  writer.bytes(hash.value());
  return Bytes{writer.written()};
}

Status sign_handshake(Handshake& handshake) {
  if (handshake.own.identity == nullptr) return Status::ok;
  handshake.channel.enter(Step::certificate_verify);
  ContentStorage storage{};
  const Result<Bytes> content = signed_content(handshake, handshake.traffic.is_client(), storage);
  FERRULE_TRY(content.status());
  FERRULE_TRY(start_signing(handshake, content.value()));
  return handshake.follow(script<await_signature, send_certificate_verify>);
}

const pki::SignatureScheme* find_scheme(const Handshake& handshake, std::uint16_t code) {
  for (const pki::SignatureScheme* scheme : handshake.settings.trust.policy().schemes) {
    if (scheme->tls_code == code && scheme->signs_tls13_handshake() &&
        scheme->fits(handshake.peer.key)) {
      return scheme;
    }
  }
  return nullptr;
}

Status receive_certificate_verify(Handshake& handshake) {
  if (!handshake.peer.has_key() && handshake.peer.may_be_anonymous) return Status::ok;
  const Result<Reader> message = handshake.receive(MessageType::certificate_verify);
  FERRULE_TRY(message.status());
  Reader body = message.value();
  const Result<SignatureField> field = SignatureField::parse(body);
  FERRULE_TRY(field.status());
  const pki::SignatureScheme* const scheme = find_scheme(handshake, field->code);
  if (scheme == nullptr) return handshake.findings().met(Status::scheme_not_offered, field->code);

  ContentStorage storage{};
  const Result<Bytes> content = signed_content(handshake, !handshake.traffic.is_client(), storage);
  FERRULE_TRY(content.status());
  FERRULE_TRY(start_verifying(handshake, *scheme, content.value(), field->signature));
  return handshake.follow(script<await_verdict, accept_message, release_peer_key>);
}

}  // namespace

Status prove_identity(Handshake& handshake) {
  return handshake.call(script<send_certificate, sign_handshake>);
}

Status authenticate_peer(Handshake& handshake) {
  return handshake.call(script<receive_certificate, receive_certificate_verify>);
}

}  // namespace ferrule::tls::detail::v13
