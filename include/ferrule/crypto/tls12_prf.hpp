// The pseudorandom function of TLS 1.2 (RFC 5246, section 5) over any hash.
#pragma once

#include "ferrule/crypto/hash.hpp"

namespace ferrule {

// Fills `output`, which overlaps no other argument.
Status tls12_prf(const HashAlgorithm& algorithm, Bytes secret, std::string_view label, Bytes seed,
                 MutableBytes output, Route route = {});

}  // namespace ferrule
