// A certificate revocation list (RFC 5280, 5), read where it lies.
#pragma once

#include "base/der.hpp"
#include "ferrule/pki/certificate.hpp"

namespace ferrule::pki {

// Every Bytes points into the DER that it was parsed from.
struct Crl {
  // Checks the form of all but the entries, so its time does not grow with the list.
  static Result<Crl> parse(Bytes der);

  Bytes signed_part{};
  Bytes issuer{};
  Bytes entries{};  // Back to back.
  Bytes signature{};
  Bytes authority_key_id{};
  Bytes scope{};                  // The content of issuingDistributionPoint.
  Bytes unsupported_extension{};  // The object identifier of the first that must not be ignored.
  UnixTime this_update = 0;
  UnixTime next_update = INT64_MAX;
  SignatureAlgorithm signature_algorithm{};
};

struct CrlEntry {
  Bytes serial_number{};
  der::Element time{};  // Left unread, because only one entry's is ever wanted.
  Bytes unsupported_extension{};
  bool is_on_hold = false;
};
CrlEntry read_crl_entry(Reader& entries);

}  // namespace ferrule::pki
