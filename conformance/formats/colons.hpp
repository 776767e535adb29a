// A case to a line, with a colon after each value.
#pragma once

#include "conformance/vector_file.hpp"

namespace ferrule::conformance {

// Gives the values these names, in order. A line that is cut short lacks its last fields.
std::vector<Case> read_colons(const VectorFile& file,
                              std::initializer_list<std::string_view> names);

}  // namespace ferrule::conformance
