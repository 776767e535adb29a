// Botan's format, in which a value holds until it is set again.
#pragma once

#include "conformance/vector_file.hpp"

namespace ferrule::conformance {

// Each field named `last` completes a case.
std::vector<Case> read_vec(const VectorFile& file, std::string_view last);

}  // namespace ferrule::conformance
