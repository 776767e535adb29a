// An issuer's signature on a certificate or a CRL, and checking it.
#pragma once

#include "ferrule/pki/signature_scheme.hpp"

namespace ferrule::pki::detail {

class Summary;

struct Seal {
  SignatureAlgorithm algorithm;
  std::uint32_t authority_key_id;  // A fingerprint; zero if there is none.
  Bytes digest;                    // Or for Ed25519, all that is signed.
  Bytes signature;

  // False if that key cannot have made the signature, so that trying it would only spend time.
  bool may_be_from(const Summary& issuer) const;

  // `schemes` must have the hash and the issuer's key type. What this points to must outlive the
  // task.
  Status start_check(Task& task, const Summary& issuer, SignatureSchemes schemes,
                     Route route) const;
};

// Says nothing about what was checked, so another path is no remedy.
bool is_engine_trouble(Status status);

}  // namespace ferrule::pki::detail
