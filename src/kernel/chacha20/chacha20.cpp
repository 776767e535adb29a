#include "kernel/chacha20/chacha20.hpp"

#include "base/constant_time.hpp"
#include "base/memory.hpp"

namespace ferrule::kernel {
namespace {

constexpr std::uint8_t zero_block[ChaCha20::block_size]{};

// ct::opaque keeps this from becoming memcpy, which small C libraries do a byte at a time.
void load_words(Bytes bytes, std::uint32_t* words) {
  for (std::size_t at = 0; at < bytes.size(); at += 4) *words++ = ct::opaque(load_le32(&bytes[at]));
}

}  // namespace

ChaCha20::ChaCha20(FixedBytes<key_size> key, FixedBytes<nonce_size> nonce, std::uint32_t counter) {
  state_[0] = 0x61707865;  // "expand 32-byte k"
  state_[1] = 0x3320646e;
  state_[2] = 0x79622d32;
  state_[3] = 0x6b206574;
  load_words(key, &state_[4]);
  state_[12] = counter;
  load_words(nonce, &state_[13]);
}

void ChaCha20::apply(Bytes input, MutableBytes output) {
  const std::size_t count = input.size() / block_size;
  if (count != 0) ferrule_chacha20_xor_blocks(state_, input.data(), output.data(), count);

  const Bytes rest = input.subspan(count * block_size);
  if (rest.empty()) return;
  alignas(4) std::uint8_t stream[block_size];
  next_block(stream);
  xor_bytes(rest, stream, output.subspan(count * block_size));
  wipe(stream);
}

void ChaCha20::next_block(MutableFixedBytes<block_size> stream) {
  ferrule_chacha20_xor_blocks(state_, zero_block, stream.data(), 1);
}

}  // namespace ferrule::kernel
