// The table of the hashes that the settings enable.
#pragma once

#include "ferrule/crypto/hash.hpp"
#include "psa/crypto.h"

namespace ferrule::psa {

// The hash that an algorithm is, or is built on. Null if it is not enabled, and for SHAKE256.
const HashAlgorithm* hash_of(psa_algorithm_t algorithm);

}  // namespace ferrule::psa
