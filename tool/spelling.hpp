// How people spell the names of algorithms, and write binary data as text.
#pragma once

#include <string>

#include "ferrule/base/bytes.hpp"

namespace ferrule::tool {

// Case, dashes and underscores make no difference: SHA-256 is sha256, and mldsa44 is ml-dsa-44.
bool is_same_name(std::string_view one, std::string_view other);

// For a file that was refused: if it is in a form that a common command converts, "; " and how to
// do that. Otherwise empty.
std::string conversion_hint(Bytes file);

}  // namespace ferrule::tool
