// The C library's puts() would need a heap.
#include "../../../firmware/platform/platform.hpp"

extern "C" int puts(const char* line) {
  ferrule::platform::print(line);
  ferrule::platform::print("\n");
  return 0;
}
