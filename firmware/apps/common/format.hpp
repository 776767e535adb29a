#pragma once

#include <cstdint>

#include "firmware/platform/platform.hpp"

namespace ferrule::app {

enum class Format : std::uint8_t { text, json };

// JSON if the setting `format` is `json`.
inline Format chosen_format() {
  return platform::setting("format") == "json" ? Format::json : Format::text;
}

}  // namespace ferrule::app
