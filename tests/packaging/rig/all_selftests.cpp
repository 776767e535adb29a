// Every kernel that the package has picked, and every driver.
#include <cstdio>

#include "ferrule/selftest/selftest.hpp"

int main() {
  using namespace ferrule;
  for (const selftest::Test& test : selftest::all()) {
    std::puts(test.name);
    for (const Route route : {Route::software_only(), Route::prefer_hardware()}) {
      if (test.run(route) != Status::ok) return 1;
    }
  }
  return 0;
}
