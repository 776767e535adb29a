// SM4 (GB/T 32907-2016), in constant time. Its key goes with ECB, CBC, CTR, GCM, CCM and CMAC.
#pragma once

#include "ferrule/crypto/block_key.hpp"
#include "ferrule/job/block_ciphers.hpp"

namespace ferrule {

// 16 bytes.
using Sm4Key = BlockKey<Sm4>;

}  // namespace ferrule
