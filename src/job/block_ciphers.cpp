#include "ferrule/job/block_ciphers.hpp"

#include "base/constant_time.hpp"

namespace ferrule::legacy {

bool TripleDes::is_degenerate(Bytes secret) {
  ct::Mask repeats = ct::Mask::from_bit(0);
  for (std::size_t second = 8; second < secret.size(); second += 8) {
    std::uint32_t difference = 0;
    for (std::size_t i = second; i < second + 8; ++i) {
      difference |= std::uint32_t{secret[i]} ^ secret[i - 8];
    }
    repeats = repeats | ct::Mask::is_zero(difference >> 1);
  }
  return repeats.declassify();  // Such a key is refused.
}

}  // namespace ferrule::legacy
