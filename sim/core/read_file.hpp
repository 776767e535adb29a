#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ferrule::sim {

// Throws Error if it cannot.
std::vector<std::uint8_t> read_file(const std::string& path);

}  // namespace ferrule::sim
