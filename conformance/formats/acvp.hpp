// NIST's ACVP files: a JSON prompt, and beside it the expected results.
#pragma once

#include "conformance/vector_file.hpp"

namespace ferrule::conformance {

// Takes either file. A case has the fields of a test in both, inherits those of its group and of
// the prompt, and has its tcId for a line number.
void run_acvp(VectorFile& file, const std::function<void(const Case&)>& check);

}  // namespace ferrule::conformance
