#pragma once

#include <cstdint>
#include <cstdio>
#include <stdexcept>
#include <string>

namespace ferrule::sim {

// The program could not be loaded, or did something that a chip would not survive.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline std::string hex(std::uint32_t value) {
  char text[11];
  std::snprintf(text, sizeof text, "0x%08x", value);
  return text;
}

}  // namespace ferrule::sim
