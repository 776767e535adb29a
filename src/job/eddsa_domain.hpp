// What EdDSA hashes before the context, for the nonce and for the challenge (RFC 8032, section 2).
#pragma once

#include <array>

#include "ferrule/job/edwards_jobs.hpp"

namespace ferrule::job {

// Its terminating zero is the context's length.
inline constexpr char ed25519ph_domain[] = "SigEd25519 no Ed25519 collisions\1";

inline Bytes eddsa_domain(Ed25519 /*curve*/, Bytes /*context*/, bool prehashed = false) {
  return bytes_of({ed25519ph_domain, prehashed ? sizeof ed25519ph_domain : 0});
}

constexpr std::array<std::uint8_t, 10> eddsa_domain(Ed448 /*curve*/, Bytes context,
                                                    bool prehashed = false) {
  const auto size = static_cast<std::uint8_t>(context.size());
  return {'S', 'i', 'g', 'E', 'd', '4', '4', '8', prehashed, size};
}

}  // namespace ferrule::job
