#include "pki/hash_slices.hpp"

#include <algorithm>

namespace ferrule::pki::detail {

Status hash_within(WorkBudget& budget, Hash& hash, Bytes& unread, MutableBytes digest) {
  constexpr std::uint32_t block_size = 128;
  // In software: SHA-256, and the hashes of 64-bit words.
  const std::uint32_t cycles_a_byte = hash.algorithm().digest_size <= 32 ? 32 : 76;
  do {
    if (budget.is_spent()) return Status::pending;
    const std::uint32_t cycles = std::max(budget.left(), WorkBudget::step_cycles / 2);
    const std::size_t size =
        std::min<std::size_t>(unread.size(), cycles / cycles_a_byte / block_size * block_size);
    hash.update(unread.first(size));
    unread = unread.subspan(size);
    budget.spend(static_cast<std::uint32_t>(size) * cycles_a_byte);
  } while (!unread.empty());
  budget.spend(block_size * cycles_a_byte);
  return hash.finish(digest);
}

}  // namespace ferrule::pki::detail
