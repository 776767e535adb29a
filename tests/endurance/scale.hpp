// ./run endurance runs these tests at full size, and ./run test a slice of each.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>

namespace ferrule::test {

inline bool is_full_size() { return std::getenv("FERRULE_ENDURANCE") != nullptr; }

inline void show_progress(const std::string& line) {
  if (is_full_size()) std::fprintf(stderr, "%s\n", line.c_str());
}

}  // namespace ferrule::test
