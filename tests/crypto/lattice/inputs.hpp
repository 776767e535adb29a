// What the tests of ML-KEM and ML-DSA share.
#pragma once

#include "crypto/lattice/new_openssl.hpp"
#include "crypto/public_key/openssl_key.hpp"

namespace ferrule::test {

// A copy at an odd address, where ASan guards its end.
class Misaligned {
 public:
  Misaligned(Seeded& seeded, const Buffer& contents)
      : offset_{1 + seeded.below(3)}, storage_{joined(Buffer(offset_), contents)} {}

  MutableBytes bytes() { return MutableBytes{storage_}.subspan(offset_); }
  Buffer contents() { return buffer_of(bytes()); }

 private:
  std::size_t offset_;
  Buffer storage_;
};

inline Buffer with_bit_flipped(Bytes bytes, std::size_t bit) {
  Buffer changed = buffer_of(bytes);
  changed.at(bit / 8) ^= static_cast<std::uint8_t>(1U << bit % 8);
  return changed;
}

}  // namespace ferrule::test
