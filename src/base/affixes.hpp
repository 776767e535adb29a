// In place of string_view's own. Unoptimised, those call substr(), which needs the C++ runtime to
// throw, and so would keep a C program's debug build from linking.
#pragma once

#include <string_view>

namespace ferrule {

constexpr bool starts_with(std::string_view text, std::string_view start) {
  return text.size() >= start.size() && std::string_view{text.data(), start.size()} == start;
}

constexpr bool ends_with(std::string_view text, std::string_view end) {
  if (text.size() > end.size()) text.remove_prefix(text.size() - end.size());
  return text == end;
}

}  // namespace ferrule
