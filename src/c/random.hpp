// What a ferrule_random_t holds.
#pragma once

#include "c/bridge.hpp"
#include "ferrule/c/random.h"
#include "ferrule/crypto/random.hpp"

namespace ferrule::c {

struct Generator {
  Generator(const ferrule_entropy_t& entropy, Bytes personalization, Route route);

  ferrule_entropy_t source;
  Random random;
};

// Null unless it has been initialised.
inline Random* random_in(ferrule_random_t* random) {
  Generator* const generator = Held<Generator>::in(random);
  return generator != nullptr ? &generator->random : nullptr;
}

}  // namespace ferrule::c
