// Times as people type them on a command line.
#pragma once

#include <optional>
#include <string_view>

#include "ferrule/pki/time.hpp"

namespace ferrule::tool {

// ISO 8601: a date, then optionally a time and a zone, as in 2030-01-31T12:00:00+01:00. What is
// left out is zero, so the default zone is UTC.
std::optional<pki::UnixTime> parse_iso_time(std::string_view text);

}  // namespace ferrule::tool
