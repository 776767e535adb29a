#include "tls/handshake/peer_proof.hpp"

#include "base/constant_time.hpp"

namespace ferrule::tls::detail {

void write_schemes_extension(Writer& writer, const Trust& trust) {
  const ListExtension list{writer, ExtensionType::signature_algorithms};
  for (const pki::SignatureScheme* scheme : trust.policy().schemes) writer.u16(scheme->tls_code);
}

Status receive_certificate(Handshake& handshake) {
  const Trust& trust = handshake.settings.trust;
  if (!trust.takes_certificates()) return Status::psk_declined;
  return handshake.call(ChainReceiver::of(trust).receive);
}

Status start_verifying(Handshake& handshake, const pki::SignatureScheme& scheme,
                       const Bytes& message, const Bytes& signature) {
  ct::declassify(message);  // Verification hides nothing. This holds no key.
  FERRULE_TRY(handshake.make_room_for(handshake.task, scheme.workspace_size));
  return scheme.start_verify(handshake.task, handshake.peer.key, message, signature,
                             handshake.channel.route);
}

Status await_verdict(Handshake& handshake) {
  const Status status = handshake.channel.from_task(handshake.task.poll(handshake.channel.budget));
  const bool is_wrong = status == Status::signature_mismatch ||
                        status == Status::signature_malformed ||
                        status == Status::wrong_signature_size;
  return is_wrong ? Status::handshake_signature_invalid : status;
}

Status release_peer_key(Handshake& handshake) {
  handshake.peer.key = {};
  handshake.scratch.give_back_all();
  return Status::ok;
}

}  // namespace ferrule::tls::detail
