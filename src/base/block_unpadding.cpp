#include "base/block_unpadding.hpp"

#include "base/constant_time.hpp"
#include "base/memory.hpp"

namespace ferrule::ct {

// opaque() keeps the compiler from counting the loops by the secret.

std::uint32_t ferrule_pkcs7_unpad(std::uint8_t* block, std::uint32_t size) {
  const std::uint32_t count = block[size - 1];
  const std::uint32_t kept = size - count;
  const auto is_text = [&](std::uint32_t i) { return Mask::from_top_bit(opaque(i) - kept); };
  Mask valid = ~Mask::is_zero(count) & ~Mask::from_top_bit(kept);
  for (std::uint32_t i = 0; i < size; ++i) {
    valid = valid & (is_text(i) | Mask::equal(block[i], count));
  }
  for (std::uint32_t i = 0; i < size; ++i) {
    block[i] &= static_cast<std::uint8_t>((valid & is_text(i)).bits());
  }
  return valid.select(kept, bad_padding);
}

std::uint32_t ferrule_kwp_unpad(const std::uint8_t* header, const std::uint8_t* padded,
                                std::uint32_t size) {
  const std::uint32_t claimed = load_be32(header + 4), padding = size - claimed;
  std::uint32_t wrong = (load_be32(header) ^ kwp_constant) | padding >> 3;
  for (std::uint32_t i = 0; i < 8; ++i) {
    wrong |= Mask::from_top_bit(opaque(i) - padding).bits() & padded[size - 1 - i];
  }
  return Mask::is_zero(wrong).bits() & claimed;
}

}  // namespace ferrule::ct
