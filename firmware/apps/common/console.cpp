#include "firmware/apps/common/console.hpp"

#include "firmware/platform/platform.hpp"

namespace ferrule::app {
namespace {

void pad(std::size_t used, unsigned width) {
  for (; used < width; ++used) platform::print(" ");
}

}  // namespace

void print_item(std::string_view text) { platform::print(text); }

void print_item(std::size_t number) { print_item(Right{number, 0}); }

void print_item(Left column) {
  platform::print(column.text);
  pad(column.text.size(), column.width);
}

void print_item(Right column) {
  char buffer[24];
  char* first = std::end(buffer);
  for (unsigned place = 0; column.value != 0 || place <= column.decimals; ++place) {
    if (place != 0 && place == column.decimals) *--first = '.';
    *--first = static_cast<char>('0' + column.value % 10);
    column.value /= 10;
  }
  const std::string_view text{first, std::end(buffer)};
  pad(text.size(), column.width);
  platform::print(text);
}

}  // namespace ferrule::app
