// What EdDSA hashes before the context, for the nonce and for the challenge (RFC 8032, section 2).
#pragma once

#include <array>

#include "ferrule/job/edwards_jobs.hpp"

namespace ferrule::job {

constexpr Bytes eddsa_domain(Ed25519 /*curve*/, Bytes /*context*/) { return {}; }

constexpr std::array<std::uint8_t, 10> eddsa_domain(Ed448 /*curve*/, Bytes context) {
  return {'S', 'i', 'g', 'E', 'd', '4', '4', '8', 0, static_cast<std::uint8_t>(context.size())};
}

}  // namespace ferrule::job
