// What a ferrule_random_t holds.
#pragma once

#include "c/bridge.hpp"
#include "ferrule/c/random.h"
#include "ferrule/crypto/random.hpp"

namespace ferrule::c {

// Calls the application's source, and takes nothing that it answers on trust.
inline Result<std::size_t> read_entropy(const ferrule_entropy_t& source, MutableBytes output) {
  if (source.read == nullptr) return Status::entropy_unavailable;
  std::size_t written = 0;
  const ferrule_status_t answer =
      source.read(source.context, output.data(), output.size(), &written);
  // A caller would take `pending` for work in progress.
  if (answer == ferrule_status_pending || written > output.size()) return Status::entropy_failed;
  FERRULE_TRY(status_from_c(answer, Status::entropy_failed));
  return written;
}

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
