#include "kernel/ascon/ascon.hpp"

#include <algorithm>

#include "base/memory.hpp"

using ferrule::kernel::Lane;

constinit const std::array<Lane, 12> ferrule_ascon_round_constants = {
    Lane::of(0xf0), Lane::of(0xe1), Lane::of(0xd2), Lane::of(0xc3), Lane::of(0xb4), Lane::of(0xa5),
    Lane::of(0x96), Lane::of(0x87), Lane::of(0x78), Lane::of(0x69), Lane::of(0x5a), Lane::of(0x4b)};

namespace ferrule::kernel {
namespace {

constexpr std::uint8_t padding = 0x01;
constexpr std::size_t outer_rounds = 12, inner_rounds = 8;
constexpr Lane aead_iv = Lane::of(0x00001000808c0001);
constexpr Lane domain_separator = Lane::of(std::uint64_t{1} << 63);

// The hash's IV and 256 zeros, permuted.
constexpr Sponge<AsconP12>::Lanes hash_initial_lanes = {
    Lane::of(0x9b1e5494e934d681), Lane::of(0x4bc3a01e333751d2), Lane::of(0xae65396c6b34b81a),
    Lane::of(0x3c7fd4a4d56a4db3), Lane::of(0x1a5c464906c5976d)};

}  // namespace

Sponge<AsconP12> start_ascon_hash256() { return {Lane::size, padding, hash_initial_lanes}; }

AsconAead::AsconAead(FixedBytes<block_size> key, FixedBytes<block_size> nonce) {
  xor_into_lanes(key_, 0, key);
  lanes_[0] = aead_iv;
  add_key(1);
  xor_into_lanes(lanes_ + 3, 0, nonce);
  ferrule_ascon_permute(lanes_, outer_rounds);
  add_key(3);
}

void AsconAead::advance(std::size_t size) {
  position_ = static_cast<std::uint8_t>((position_ + size) % block_size);
  if (position_ == 0) ferrule_ascon_permute(lanes_, inner_rounds);
}

void AsconAead::absorb(Bytes associated_data) {
  while (!associated_data.empty()) {
    const std::size_t size = std::min(associated_data.size(), block_size - position_);
    phase_ = Phase::associated_data;
    xor_into_lanes(lanes_, position_, associated_data.first(size));
    advance(size);
    associated_data = associated_data.subspan(size);
  }
}

// Gives whole blocks to `blocks`, and the parts of one at either end to `step(input, output)`.
template <class Step>
void AsconAead::crypt(Bytes input, MutableBytes output,
                      decltype(ferrule_ascon_encrypt_blocks)& blocks, Step step) {
  begin_text();
  for (std::size_t done = 0, size = 0; done != input.size(); done += size) {
    const std::size_t left = input.size() - done;
    if (position_ == 0 && left >= block_size) {
      size = left - left % block_size;
      blocks(lanes_, &input[done], &output[done], size / block_size);
    } else {
      size = std::min(left, block_size - position_);
      step(input.subspan(done, size), output.subspan(done, size));
      advance(size);
    }
  }
}

void AsconAead::encrypt(Bytes input, MutableBytes output) {
  crypt(input, output, ferrule_ascon_encrypt_blocks,
        [this](Bytes plaintext, MutableBytes ciphertext) {
          xor_into_lanes(lanes_, position_, plaintext);
          read_from_lanes(lanes_, position_, ciphertext);
        });
}

void AsconAead::decrypt(Bytes input, MutableBytes output) {
  crypt(input, output, ferrule_ascon_decrypt_blocks,
        [this](Bytes ciphertext, MutableBytes plaintext) {
          Secret<block_size> key_stream;
          read_from_lanes(lanes_, position_, key_stream.first(ciphertext.size()));
          xor_bytes(ciphertext, key_stream, plaintext);
          xor_into_lanes(lanes_, position_, plaintext);
        });
}

void AsconAead::finish(MutableBytes tag) {
  begin_text();
  pad();
  add_key(2);
  ferrule_ascon_permute(lanes_, outer_rounds);
  add_key(3);
  read_from_lanes(lanes_ + 3, 0, tag);
}

void AsconAead::begin_text() {
  if (phase_ == Phase::text) return;
  if (phase_ == Phase::associated_data) {
    pad();
    ferrule_ascon_permute(lanes_, inner_rounds);
  }
  lanes_[4] = lanes_[4] ^ domain_separator;
  phase_ = Phase::text;
}

void AsconAead::add_key(std::size_t first_lane) {
  lanes_[first_lane] = lanes_[first_lane] ^ key_[0];
  lanes_[first_lane + 1] = lanes_[first_lane + 1] ^ key_[1];
}

void AsconAead::pad() {
  xor_into_lanes(lanes_, position_, {&padding, 1});
  position_ = 0;
}

}  // namespace ferrule::kernel
