// A generator as jobs and encodings take it.
#pragma once

#include "ferrule/crypto/random.hpp"
#include "ferrule/job/modular_jobs.hpp"

namespace ferrule::detail {

inline job::RandomBytes bytes_from(Random& random) {
  return {[](void* generator, MutableBytes output) {
            return static_cast<Random*>(generator)->fill(output);
          },
          &random};
}

}  // namespace ferrule::detail
