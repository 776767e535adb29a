// RSA Laboratories' files: `# Name:`, and then hexadecimal digits on the lines that follow.
#pragma once

#include <deque>

#include "conformance/vector_file.hpp"

namespace ferrule::conformance {

// Each field named `last` ends a case, which inherits the latest value of every other name. The
// values lie in `storage`.
std::vector<Case> read_pkcs(const VectorFile& file, std::string_view last,
                            std::deque<std::string>& storage);

}  // namespace ferrule::conformance
