// What can be said against a certificate without looking at any other. Each check that fails fills
// in the failure, but for its position, and returns the status.
#pragma once

#include "ferrule/pki/chain_verifier.hpp"

namespace ferrule::pki {

class CertificateChecks {
 public:
  CertificateChecks(const ChainPolicy& policy, const TimePolicy::Reading& now,
                    const Certificate& certificate, Failure& failure)
      : policy_{policy}, now_{now}, certificate_{certificate}, failure_{failure} {}

  // The caller matches the names, which may be many.
  void lacks_name(const PeerName& name, std::size_t alt_name_count);
  Status as_leaf();
  Status as_intermediate();
  Status as_anchor();
  // For a certificate that issues no others.
  Status as_crl_signer();
  // For all but an anchor, whose own signature proves nothing.
  Status signature_algorithm();

 private:
  Status as_issuer(bool is_ca);
  Status key_is_listed();
  Status in_any_role();
  Status dates();
  Status expected_of_subject(Status status);
  Status lacks_usage(Status status, const char* usage);

  const ChainPolicy& policy_;
  const TimePolicy::Reading& now_;
  const Certificate& certificate_;
  Failure& failure_;
};

// Null if no listed scheme has it.
const HashAlgorithm* listed_hash(SignatureSchemes schemes, SignatureAlgorithm algorithm);
const SignatureScheme* listed_scheme(SignatureSchemes schemes, KeyType key_type);

// Says that `name` was needed and is not among the anchors. The verifier adds their count.
void set_missing_anchor(Failure& failure, Status status, Bytes name, const TrustAnchors& anchors);

}  // namespace ferrule::pki
