// AES, SM4 and 3DES on look-up tables: faster than the default software, but NOT constant-time.
//
// Keys and data index the tables, which a data cache turns into time. Use these only on a core that
// has none, such as a Cortex-M0+, M3 or M4, with the firmware's variables in on-chip RAM: that is
// where the tables lie. These keys never go to a peripheral.
#pragma once

#include "ferrule/crypto/block_key.hpp"
#include "ferrule/job/block_ciphers.hpp"

namespace ferrule {

// For ECB, CBC, CTR, GCM, CCM and CMAC.
using TableAesKey = BlockKey<TableAes>;
using TableSm4Key = BlockKey<TableSm4>;

namespace legacy {

// For ECB, CBC, CTR and CMAC. The rules of TripleDesKey hold.
using TableTripleDesKey = BlockKey<TableTripleDes>;

}  // namespace legacy
}  // namespace ferrule
