#include <setjmp.h>

#include "ferrule/selftest/selftest.h"
#include "harness.h"

/* ferrule::port::fatal(), which only a driver calls. */
void port_fatal(uint16_t reason) __asm__("_ZN7ferrule4port5fatalENS_6StatusE");

static jmp_buf after_reset;
static ferrule_status_t heard;

static void reset_the_part(ferrule_status_t reason) {
  heard = reason;
  longjmp(after_reset, 1);
}

TEST(the_fatal_hook_is_given_the_reason) {
  ferrule_set_fatal_hook(reset_the_part);
  if (setjmp(after_reset) == 0) port_fatal(ferrule_status_engine_overdue);
  ferrule_set_fatal_hook(NULL);
  GIVES(engine_overdue, heard);
}

TEST(a_self_test_runs_its_algorithm_on_the_route_given) {
  ferrule_counters_reset();
  OK(ferrule_selftest_sha512(ferrule_route_software_only()));
  CHECK(ferrule_counters_read(ferrule_engine_software, ferrule_job_sha512).done > 0);
  GIVES(no_engine, ferrule_selftest_sha512(ferrule_route_hardware_only()));
}
