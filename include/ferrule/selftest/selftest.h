/* The known-answer tests of selftest.hpp, for C. Each links only its own algorithm. A wrong answer
 * is ferrule_status_self_test_failed; any other error is the operation's own. */
#ifndef FERRULE_SELFTEST_SELFTEST_H
#define FERRULE_SELFTEST_SELFTEST_H

#include "ferrule/c/engines.h"

FERRULE_BEGIN_C

/* Such as ferrule_selftest_aes_gcm(). */
#define FERRULE_SELFTEST(function, name) \
  FERRULE_MUST_CHECK ferrule_status_t ferrule_selftest_##function(ferrule_route_t route);
#include "ferrule/selftest/tests.def"
#undef FERRULE_SELFTEST

FERRULE_END_C

#endif
