// Keccak-f[1600] and the functions of FIPS 202, for engines and other kernels.
//
//   Shake128 stream;  stream.absorb(seed);  stream.squeeze(block);  stream.squeeze(block);
//   Sha3<32>::of({key, message}, digest);
#pragma once

#include <initializer_list>

#include "kernel/sponge/sponge.hpp"

extern "C" {
// Lane (x, y) is lanes[x + 5 * y].
void ferrule_keccak_permute(ferrule::kernel::Lane lanes[25]);
extern const std::array<ferrule::kernel::Lane, 24> ferrule_keccak_round_constants;
}

namespace ferrule::kernel {

struct KeccakF1600 {
  static constexpr std::size_t lane_count = 25;
  static constexpr bool ends_padding_with_one = true;
  static void permute(Lane* lanes) { ferrule_keccak_permute(lanes); }
};

extern template class Sponge<KeccakF1600>;
using KeccakSponge = Sponge<KeccakF1600>;

// FIPS 202, B.2.
inline constexpr std::uint8_t sha3_suffix = 0x06, shake_suffix = 0x1f;

// One function of the family, which wipes itself. A copy goes on independently.
template <std::uint8_t Rate, std::uint8_t Suffix>
struct Keccak : KeccakSponge {
  static constexpr std::size_t rate = Rate;

  constexpr Keccak() : KeccakSponge{Rate, Suffix} {}
  Keccak(const Keccak&) = default;
  Keccak& operator=(const Keccak&) = default;
  ~Keccak() { clear(); }

  // Fills `output` from `parts` joined. It may overlap them.
  static void of(std::initializer_list<Bytes> parts, MutableBytes output) {
    Keccak sponge;
    for (const Bytes part : parts) sponge.absorb(part);
    sponge.squeeze(output);
  }
};

using Shake128 = Keccak<168, shake_suffix>;
using Shake256 = Keccak<136, shake_suffix>;
template <std::uint8_t DigestSize>
using Sha3 = Keccak<200 - 2 * DigestSize, sha3_suffix>;

}  // namespace ferrule::kernel
