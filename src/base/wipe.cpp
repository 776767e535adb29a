#include "ferrule/base/secret.hpp"

namespace ferrule {

// Not memset: the small C libraries of microcontrollers clear one byte at a time.
void wipe(void* memory, std::size_t size) {
  using Word [[gnu::may_alias]] = std::uint32_t;
  auto* byte = static_cast<volatile std::uint8_t*>(memory);
  for (; reinterpret_cast<std::uintptr_t>(byte) % sizeof(Word) != 0; --size, ++byte) {
    if (size == 0) return;
    *byte = 0;
  }
  auto* word = reinterpret_cast<volatile Word*>(byte);
  for (; size >= 4 * sizeof(Word); size -= 4 * sizeof(Word), word += 4) {
    word[0] = 0;
    word[1] = 0;
    word[2] = 0;
    word[3] = 0;
  }
  byte = reinterpret_cast<volatile std::uint8_t*>(word);
  for (; size != 0; --size, ++byte) *byte = 0;
}

}  // namespace ferrule
