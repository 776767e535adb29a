// The sponge construction (FIPS 202, section 4) on interleaved lanes.
#pragma once

#include <array>

#include "ferrule/base/secret.hpp"
#include "kernel/sponge/lanes.hpp"

namespace ferrule::kernel {

// `Permutation` gives lane_count, permute(Lane*) and ends_padding_with_one. The first squeeze pads
// the message; nothing may be absorbed after it. It is plain data: its holder calls clear().
template <class Permutation>
class Sponge {
 public:
  using Lanes = std::array<Lane, Permutation::lane_count>;

  // `rate` is in bytes, and whole lanes. `suffix` holds the domain bits and the padding's first
  // one.
  constexpr Sponge(std::uint8_t rate, std::uint8_t suffix) : rate_{rate}, suffix_{suffix} {}
  constexpr Sponge(std::uint8_t rate, std::uint8_t suffix, const Lanes& initial)
      : lanes_{initial}, rate_{rate}, suffix_{suffix} {}

  void absorb(Bytes input) {
    while (!input.empty()) {
      const Bytes piece = input.first(fitting(input.size()));
      xor_into_lanes(lanes_.data(), position_, piece);
      input = input.subspan(piece.size());
      position_ = static_cast<std::uint8_t>(position_ + piece.size());
      if (position_ == rate_) next_block();
    }
  }

  // Fastest in multiples of eight bytes.
  void squeeze(MutableBytes output) {
    if (suffix_ != 0) pad();
    while (!output.empty()) {
      if (position_ == rate_) next_block();
      const MutableBytes piece = output.first(fitting(output.size()));
      read_from_lanes(lanes_.data(), position_, piece);
      output = output.subspan(piece.size());
      position_ = static_cast<std::uint8_t>(position_ + piece.size());
    }
  }

  void clear() { wipe(lanes_.data(), sizeof lanes_); }

 private:
  std::size_t fitting(std::size_t size) const {
    const std::size_t room = std::size_t{rate_} - position_;
    return size < room ? size : room;
  }

  void next_block() {
    Permutation::permute(lanes_.data());
    position_ = 0;
  }

  void pad() {
    xor_into_lanes(lanes_.data(), position_, {&suffix_, 1});
    if (Permutation::ends_padding_with_one) lanes_[rate_ / Lane::size - 1].odd ^= 0x80000000;
    position_ = rate_;
    suffix_ = 0;
  }

  Lanes lanes_{};
  std::uint8_t rate_;
  std::uint8_t suffix_;  // Zero once the message is padded.
  std::uint8_t position_ = 0;
};

}  // namespace ferrule::kernel
