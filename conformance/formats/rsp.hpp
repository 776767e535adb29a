// NIST's response files, and others in their style.
#pragma once

#include "conformance/vector_file.hpp"

namespace ferrule::conformance {

// A case is a block of lines, with any blocks after it that repeat none of its names. It inherits
// the headings, and the blocks that start with a name in `shared`, such as an RSA key's "n".
std::vector<Case> read_rsp(const VectorFile& file,
                           std::initializer_list<std::string_view> shared = {});

}  // namespace ferrule::conformance
