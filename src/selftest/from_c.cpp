#include "c/bridge.hpp"
#include "ferrule/selftest/selftest.h"
#include "ferrule/selftest/selftest.hpp"

#define FERRULE_SELFTEST(function, name)                                             \
  ferrule_status_t ferrule_selftest_##function(ferrule_route_t route) {              \
    return ferrule::c::to_c(ferrule::selftest::function(ferrule::c::from_c(route))); \
  }
#include "ferrule/selftest/tests.def"
#undef FERRULE_SELFTEST
