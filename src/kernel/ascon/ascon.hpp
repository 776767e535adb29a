// Ascon-Hash256 and Ascon-AEAD128 (SP 800-232).
#pragma once

#include "kernel/sponge/sponge.hpp"

extern "C" {
// `rounds` is 8 or 12.
void ferrule_ascon_permute(ferrule::kernel::Lane lanes[5], std::size_t rounds);
// One or more of the AEAD's 16-byte blocks, each followed by eight rounds. Any alignment.
void ferrule_ascon_encrypt_blocks(ferrule::kernel::Lane lanes[5], const std::uint8_t* input,
                                  std::uint8_t* output, std::size_t count);
void ferrule_ascon_decrypt_blocks(ferrule::kernel::Lane lanes[5], const std::uint8_t* input,
                                  std::uint8_t* output, std::size_t count);
extern const std::array<ferrule::kernel::Lane, 12> ferrule_ascon_round_constants;
}

namespace ferrule::kernel {

struct AsconP12 {
  static constexpr std::size_t lane_count = 5;
  static constexpr bool ends_padding_with_one = false;
  static void permute(Lane* lanes) { ferrule_ascon_permute(lanes, 12); }
};

Sponge<AsconP12> start_ascon_hash256();

// One message: associated data, then text, then the tag. The first two come in any pieces, and an
// output is its input or clear of it. It is plain data: its holder calls clear().
class AsconAead {
 public:
  static constexpr std::size_t block_size = 16;  // Also that of the key, the nonce and the tag.

  AsconAead(FixedBytes<block_size> key, FixedBytes<block_size> nonce);

  void absorb(Bytes associated_data);
  void encrypt(Bytes input, MutableBytes output);
  void decrypt(Bytes input, MutableBytes output);
  // A shorter `tag` gets the whole one's first bytes.
  void finish(MutableBytes tag);

  void clear() { wipe(this, sizeof *this); }

 private:
  enum class Phase : std::uint8_t { start, associated_data, text };

  template <class Step>
  void crypt(Bytes input, MutableBytes output, decltype(ferrule_ascon_encrypt_blocks)& blocks,
             Step step);
  void advance(std::size_t size);
  void begin_text();
  void add_key(std::size_t first_lane);
  void pad();

  Lane lanes_[5]{}, key_[2]{};
  std::uint8_t position_ = 0;
  Phase phase_ = Phase::start;
};

}  // namespace ferrule::kernel
