// The settings page holds NAME=VALUE entries, each ended by a NUL. What follows them is erased.
#include <algorithm>

#include "firmware/platform/platform.hpp"

// From sections.ld.
extern "C" const char ferrule_settings_start[], ferrule_settings_end[];

namespace ferrule::platform {

std::string_view setting(std::string_view key) {
  const char* const page_end = ferrule_settings_end;
  for (const char* start = ferrule_settings_start;;) {
    const char* const end = std::find(start, page_end, '\0');
    if (end == start || end == page_end) return {};
    const char* const equals = std::find(start, end, '=');
    if (equals != end && std::string_view{start, equals} == key) return {equals + 1, end};
    start = end + 1;
  }
}

}  // namespace ferrule::platform
