// The nonces of ECDSA, DSA and SM2 signatures.
#pragma once

#include "ferrule/crypto/hash.hpp"
#include "ferrule/job/public_key_jobs.hpp"

namespace ferrule::detail {

// The nonce's secrecy rests on the key; the randomness only has to keep it from repeating.
inline constexpr std::size_t hedge_size = 16;

// RFC 6979, 3.3, from the job's key and digest, with `hedge` as the additional data of 3.6.
Status derive_nonce(const job::EcdsaSignFields& job, const HashAlgorithm& hash, Bytes hedge,
                    MutableBytes nonce);

}  // namespace ferrule::detail
