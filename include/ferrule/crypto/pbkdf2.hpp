// PBKDF2 (RFC 8018, 5.2) with HMAC over any hash.
#pragma once

#include "ferrule/crypto/hash.hpp"

namespace ferrule {

// Fills `output`, which overlaps neither the password nor the salt. Each digest's worth of output
// costs `iterations` HMACs; there is at least one iteration.
Status pbkdf2(const HashAlgorithm& algorithm, Bytes password, Bytes salt, std::uint32_t iterations,
              MutableBytes output, Route route = {});

}  // namespace ferrule
