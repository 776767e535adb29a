// The peer's Certificate message, and its signature.
#pragma once

#include "tls/handshake/handshake.hpp"

namespace ferrule::tls::detail {

// X.509 is reached only through a Trust that was made from a policy.
struct ChainReceiver {
  static const ChainReceiver& of(const Trust& trust) { return *trust.receiver_; }

  Script receive;
  Result<pki::Certificate> (*leaf_of)(const Identity&);
};

// The signature_algorithms extension.
void write_schemes_extension(Writer& writer, const Trust& trust);

// An action. It ends with the peer's key set, or with none if a client may be anonymous and is.
Status receive_certificate(Handshake& handshake);

struct SignatureField {
  // Takes all the rest of `body`.
  static Result<SignatureField> parse(Reader& body);

  std::uint16_t code = 0;
  Bytes signature{};
};

// The signature must last until the verdict.
Status start_verifying(Handshake& handshake, const pki::SignatureScheme& scheme, Bytes message,
                       Bytes signature);
// Actions. The second frees all of the scratch's front.
Status await_verdict(Handshake& handshake);
Status release_peer_key(Handshake& handshake);

}  // namespace ferrule::tls::detail
