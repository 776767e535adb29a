// Firmware that runs a list of self-tests of its own.
#include "ferrule/selftest/selftest.hpp"

using namespace ferrule;

constexpr selftest::Test tests[] = {{"aes-gcm", selftest::aes_gcm}, {"x25519", selftest::x25519}};

int main() {
  for (const selftest::Test& test : tests) {
    if (test.run({}) != Status::ok) return 1;
  }
  return 0;
}
