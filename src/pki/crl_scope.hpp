// Which certificates a CRL speaks for, and for which reasons (RFC 5280, 6.3.3 b and d).
#pragma once

#include "pki/crl.hpp"
#include "pki/summary.hpp"

namespace ferrule::pki::detail {

// The first two bytes of ReasonFlags (RFC 5280, 4.2.1.13), without the bit that is unused.
using Reasons = std::uint16_t;
inline constexpr Reasons all_reasons = 0x7f80;

// For a list in the name of the certificate's issuer. None if the certificate is out of its scope.
Result<Reasons> reasons_covered(const Crl& crl, const Summary& certificate);

// Whether the certificate says that another CA lists it.
bool points_to_indirect_crl(const Summary& certificate);

}  // namespace ferrule::pki::detail
