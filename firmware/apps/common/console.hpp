// Formatted output without printf: print("Sent ", size, " bytes\n").
#pragma once

#include <cstdint>
#include <string_view>

namespace ferrule::app {

// Text in a column, with spaces after it.
struct Left {
  std::string_view text;
  unsigned width;
};

// `value` / 10^`decimals` in a column, with spaces before it.
struct Right {
  std::uint64_t value;
  unsigned width;
  unsigned decimals = 0;
};

void print_item(std::string_view text);
void print_item(std::size_t number);
void print_item(Left column);
void print_item(Right column);

template <class... Item>
void print(const Item&... items) {
  (print_item(items), ...);
}

}  // namespace ferrule::app
