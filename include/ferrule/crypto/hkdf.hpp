// HKDF (RFC 5869) over any hash.
#pragma once

#include "ferrule/crypto/hash.hpp"

namespace ferrule {

// Extracts, then expands to fill `output`: at most 255 digests. Salt and info may be empty.
Status hkdf(const HashAlgorithm& algorithm, Bytes salt, Bytes secret, Bytes info,
            MutableBytes output, Route route = {});

// Writes `algorithm.digest_size` bytes at the start of `key`.
Status hkdf_extract(const HashAlgorithm& algorithm, Bytes salt, Bytes secret, MutableBytes key,
                    Route route = {});

// `key` is at least a digest long. `output` overlaps neither it nor `info`.
Status hkdf_expand(const HashAlgorithm& algorithm, Bytes key, Bytes info, MutableBytes output,
                   Route route = {});

}  // namespace ferrule
