// A gzipped tar archive, in the ustar format.
#pragma once

#include <map>

#include "conformance/case.hpp"

namespace ferrule::conformance {

// Its regular files, by their names without folders.
using Archive = std::map<std::string, Buffer>;

Archive read_tar_gz(const std::string& path);

}  // namespace ferrule::conformance
