// The padded key of RFC 2104, section 2, for whole-message and running HMACs alike.
#pragma once

#include "ferrule/job/hash_jobs.hpp"

namespace ferrule::job {

// Turns `block`, one zeroed block of the hash, into the key XOR ipad. A long key is hashed first.
struct HmacKeyBlock {
  Route route;
  const HashAlgorithm& algorithm;
  Bytes secret;
  MutableBytes block;
};

Outcome run(HmacKeyBlock& job);

// Turns the key XOR ipad into the key XOR opad, and back.
void swap_hmac_pads(MutableBytes block);

}  // namespace ferrule::job
