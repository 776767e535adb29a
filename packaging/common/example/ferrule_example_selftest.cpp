// Each self-test links only its own algorithm, so list those that the firmware uses.
#include "ferrule/selftest/selftest.hpp"
#include "ferrule_example.h"

ferrule_status_t ferrule_example_selftest() {
  using namespace ferrule;
  for (const auto test : {&selftest::aes_gcm, &selftest::hkdf_sha256, &selftest::x25519}) {
    const Status status = test(Route::prefer_hardware());
    if (status != Status::ok) return static_cast<ferrule_status_t>(status);
  }
  return FERRULE_OK;
}
