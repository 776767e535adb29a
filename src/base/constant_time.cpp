#include "base/constant_time.hpp"

#include "ferrule/base/secret.hpp"

namespace ferrule {

ct::Mask ct::equal(Bytes left, Bytes right) {
  std::uint32_t difference = 0;
  for (std::size_t i = 0; i < left.size(); ++i) {
    difference = opaque(difference | (std::uint32_t{left[i]} ^ right[i]));
  }
  return Mask::is_zero(difference);
}

ct::Mask ct::is_zero(Bytes bytes) {
  std::uint32_t seen = 0;
  for (const std::uint8_t byte : bytes) seen = opaque(seen | byte);
  return Mask::is_zero(seen);
}

bool equal_in_constant_time(Bytes left, Bytes right) {
  // The verdict is public; which byte differed is not.
  return left.size() == right.size() && ct::equal(left, right).declassify();
}

}  // namespace ferrule
