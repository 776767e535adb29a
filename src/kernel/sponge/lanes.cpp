#include "kernel/sponge/lanes.hpp"

#include <algorithm>

#include "base/memory.hpp"
#include "ferrule/base/secret.hpp"

namespace ferrule::kernel {
namespace {

// Cuts `bytes`, which begin at byte `offset` of the lanes, at the lanes' borders.
template <class Lanes, class Span, class Whole, class Part>
void for_each_piece(Lanes* lanes, std::size_t offset, Span bytes, Whole whole, Part part) {
  while (!bytes.empty()) {
    const std::size_t within = offset % Lane::size;
    std::size_t size = bytes.size() - bytes.size() % Lane::size;
    if (within == 0 && size != 0) {
      whole(lanes + offset / Lane::size, bytes.data(), size / Lane::size);
    } else {
      size = std::min(bytes.size(), Lane::size - within);
      Secret<Lane::size> padded;
      part(lanes + offset / Lane::size, bytes.first(size), padded.data(), within);
    }
    offset += size;
    bytes = bytes.subspan(size);
  }
}

}  // namespace

void xor_into_part_lanes(Lane* lanes, std::size_t offset, Bytes input) {
  for_each_piece(lanes, offset, input, ferrule_lanes_xor,
                 [](Lane* lane, Bytes piece, std::uint8_t* padded, std::size_t within) {
                   std::memcpy(padded + within, piece.data(), piece.size());
                   ferrule_lanes_xor(lane, padded, 1);
                 });
}

void read_from_part_lanes(const Lane* lanes, std::size_t offset, MutableBytes output) {
  for_each_piece(
      lanes, offset, output, ferrule_lanes_read,
      [](const Lane* lane, MutableBytes piece, std::uint8_t* padded, std::size_t within) {
        ferrule_lanes_read(lane, padded, 1);
        std::memcpy(piece.data(), padded + within, piece.size());
      });
}

}  // namespace ferrule::kernel
