// The AlgorithmIdentifier of each type of key. algorithms.hpp declares the readers.
#pragma once

#include "pki/algorithms.hpp"

namespace ferrule::pki {

// X9.42's, whose parameters have q (RFC 3279, 2.3.3). The type's own identifier is PKCS #3's.
Bytes dh_with_order_oid();

// That of the curve for a Weierstrass key, and otherwise of the algorithm.
Bytes oid_of(KeyType type);

// For all but DSA and Diffie-Hellman, whose parameters differ from key to key.
void write_algorithm(Writer& writer, KeyType type);

}  // namespace ferrule::pki
