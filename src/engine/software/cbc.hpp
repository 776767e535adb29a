// CBC (SP 800-38A, 6.2) over any block cipher. `cipher(input, output)` takes whole blocks, in place
// or not, and so do these functions.
#pragma once

#include <algorithm>
#include <array>

#include "base/memory.hpp"

namespace ferrule::engine {

template <std::size_t BlockSize, class Encrypt>
void cbc_encrypt(FixedBytes<BlockSize> iv, Bytes input, MutableBytes output, Encrypt cipher) {
  Bytes previous = iv;
  for (std::size_t done = 0; done < input.size(); done += BlockSize) {
    const MutableBytes block = output.subspan(done, BlockSize);
    xor_bytes(input.subspan(done, BlockSize), previous, block);
    cipher(block, block);
    previous = block;
  }
}

// Blocks are independent in this direction, so the cipher is given several at once.
template <std::size_t BatchBlocks, std::size_t BlockSize, class Decrypt>
void cbc_decrypt(FixedBytes<BlockSize> iv, Bytes input, MutableBytes output, Decrypt cipher) {
  constexpr std::size_t batch_size = BatchBlocks * BlockSize;
  // The block before the batch, then the batch, which decrypting in place would lose.
  std::array<std::uint8_t, BlockSize + batch_size> saved{};
  const MutableBytes chain{saved};
  copy_bytes(iv, chain);
  for (std::size_t done = 0; done < input.size(); done += batch_size) {
    const std::size_t size = std::min(input.size() - done, batch_size);
    const MutableBytes batch = output.subspan(done, size);
    copy_bytes(input.subspan(done, size), chain.subspan(BlockSize));
    cipher(chain.subspan(BlockSize, size), batch);
    xor_bytes(batch, chain, batch);
    copy_bytes(chain.subspan(size, BlockSize), chain);
  }
}

}  // namespace ferrule::engine
