#include "tls/v12/signatures.hpp"

#include "base/constant_time.hpp"

namespace ferrule::tls::detail::v12 {

// RFC 5246, 7.4.1.4.1, and RFC 8446, 4.2.3.
std::uint16_t code_for(pki::SignatureKind kind, const HashAlgorithm& hash) {
  const bool is_sha384 = hash.digest_size == 48;
  switch (kind) {
    case pki::SignatureKind::ecdsa: return is_sha384 ? 0x0503 : 0x0403;
    case pki::SignatureKind::rsa_pkcs1: return is_sha384 ? 0x0501 : 0x0401;
    case pki::SignatureKind::rsa_pss: return is_sha384 ? 0x0805 : 0x0804;
    default: return 0;
  }
}

SignedParameters::SignedParameters(const Handshake& handshake, Bytes parameters) {
  Writer writer{storage_};
  writer.bytes(handshake.traffic.randoms);
  writer.bytes(parameters);
  size_ = writer.written().size();
}

Status start_verifying_parameters(Handshake& handshake, Bytes parameters,
                                  const SignatureField& field) {
  const SignedParameters content{handshake, parameters};
  if (content.bytes().empty()) return Status::key_share_invalid;
  const pki::PublicKeyInfo& key = handshake.peer.key;
  const pki::SignatureSchemes schemes = handshake.settings.trust.policy().schemes;
  for (const pki::SignatureScheme* named : schemes) {
    if (named->tls_code != field.code || !fits_suite(key.type, handshake.traffic.suite->kind))
      continue;
    for (const pki::SignatureScheme* for_key : schemes) {
      if (for_key->kind != named->kind || !for_key->fits(key)) continue;
      pki::SignatureScheme mixed = *for_key;
      mixed.hash = named->hash;
      return start_verifying(handshake, mixed, content.bytes(), field.signature);
    }
  }
  return handshake.findings().met(Status::scheme_not_offered, field.code);
}

Status start_verifying_transcript(Handshake& handshake, const SignatureField& field) {
  const HashAlgorithm& hash = handshake.transcript.algorithm();
  for (const pki::SignatureScheme* scheme : handshake.settings.trust.policy().schemes) {
    if (field.code == 0 || code_for(scheme->kind, hash) != field.code ||
        !scheme->fits(handshake.peer.key)) {
      continue;
    }
    FERRULE_TRY(handshake.transcript.take_digest());
    ct::declassify(handshake.transcript.digest());  // Of messages that were sent in the clear.
    FERRULE_TRY(handshake.make_room_for(handshake.task, scheme->workspace_size));
    return scheme->start_verify_digest(handshake.task, handshake.peer.key, hash,
                                       handshake.transcript.digest(), field.signature,
                                       handshake.channel.route);
  }
  return handshake.findings().met(Status::scheme_not_offered, field.code);
}

}  // namespace ferrule::tls::detail::v12
