#include "firmware/apps/common/console.hpp"

#include "base/text.hpp"
#include "firmware/platform/platform.hpp"

namespace ferrule::app {
namespace {

void pad(std::size_t used, unsigned width) {
  for (; used < width; ++used) platform::print(" ");
}

}  // namespace

void print_item(std::string_view text) { platform::print(text); }

void print_item(std::size_t number) { print_item(Right{static_cast<std::uint32_t>(number), 0}); }

void print_item(Left column) {
  platform::print(column.text);
  pad(column.text.size(), column.width);
}

void print_item(Right column) {
  std::uint32_t scale = 1;
  for (unsigned i = 0; i < column.decimals; ++i) scale *= 10;

  char buffer[24];
  Text text{buffer};
  text.decimal(column.value / scale);
  if (column.decimals != 0) text.add('.').decimal(column.value % scale, column.decimals);
  pad(text.view().size(), column.width);
  platform::print(text.view());
}

}  // namespace ferrule::app
