// The generator behind every PSA call that needs one.
#pragma once

#include "ferrule/crypto/random.hpp"

namespace ferrule::psa {

// Borrows the shared generator. If another thread or an interrupted call has that, which making an
// RSA key does for minutes, this seeds one of its own and nobody waits.
class Generator {
 public:
  Generator();
  Generator(const Generator&) = delete;
  Generator& operator=(const Generator&) = delete;
  ~Generator();

  Random& operator*() const { return *random_; }

 private:
  Random* random_;
  alignas(Random) std::uint8_t own_[sizeof(Random)];
};

}  // namespace ferrule::psa
