// Every self-test. Code that copies a part of this at compile time links only that part.
#pragma once

#include "ferrule/selftest/selftest.hpp"

namespace ferrule::selftest {

inline constexpr Test list[] = {
#define FERRULE_SELFTEST(function, name) {name, function},
#include "ferrule/selftest/tests.def"
#undef FERRULE_SELFTEST
};

}  // namespace ferrule::selftest
