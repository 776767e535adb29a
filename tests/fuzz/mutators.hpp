// Mutations that keep the lengths around them right. Without these, nearly every change of size
// would be refused at the outermost length.
#pragma once

#include "fuzz/target.hpp"

namespace ferrule::fuzz {

// libFuzzer's own.
void mutate_bytes(Buffer& bytes);

// Changes, drops, doubles or moves one element, at any depth. The first `lead` bytes are no DER.
void mutate_der(Buffer& bytes, test::Seeded& seeded, std::size_t lead = 0);

// The same for TLS's fields, which it finds by guessing which bytes are lengths.
void mutate_fields(Buffer& bytes, test::Seeded& seeded);

// Drops, doubles or moves the item at `index`.
template <class Item>
void shuffle(std::vector<Item>& items, std::size_t index, test::Seeded& seeded) {
  const auto at = [&](std::size_t place) {
    return items.begin() + static_cast<std::ptrdiff_t>(place);
  };
  const Item item = items[index];
  const std::size_t choice = seeded.below(3);
  if (choice != 0) items.erase(at(index));
  if (choice != 1) items.insert(at(seeded.below(items.size() + 1)), item);
}

}  // namespace ferrule::fuzz
