// DES and 3DES (FIPS 46-3, SP 800-67), for old protocols only. Their keys go with ECB, CBC, CTR and
// CMAC.
//
// The software is constant-time. But a DES key can be found by search, and 8-byte blocks collide:
// keep under 8 MiB with one key.
#pragma once

#include "ferrule/crypto/block_key.hpp"
#include "ferrule/job/block_ciphers.hpp"

namespace ferrule::legacy {

// 8 bytes. Parity bits are ignored.
using DesKey = BlockKey<Des>;

// 24 bytes, or 16 when the third key is the first. One that amounts to single DES is refused with
// Status::key_is_degenerate.
using TripleDesKey = BlockKey<TripleDes>;

}  // namespace ferrule::legacy
