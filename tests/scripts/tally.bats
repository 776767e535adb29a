#!/usr/bin/env bats
# How ./run test counts.
load ../support/common

# tally COMMAND...: runs it and concludes, outside this run of bats.
tally() {
  env -i PATH="${PATH#"$BATS_LIBEXEC:"}" bash -s "$FERRULE_ROOT/scripts" "$@" <<'END'
source "$1/lib.sh" && source "$1/tally.sh" && "${@:2}"
conclude
END
}

# ctest_case NAME SHELL_CODE
ctest_case() { printf 'add_test(%s sh -c "%s")\n' "$1" "$2" >>CTestTestfile.cmake; }
bats_case() { printf '%s "%s" { %s; }\n' @test "$1" "$2" >>cases.bats; }

@test "ctest cases count as passed, skipped or failed, and a skip hides no failure" {
  ctest_case good true
  run -0 tally count_ctest "$PWD"
  [ "${lines[-1]}" = '1 passed, 0 failed' ]

  ctest_case absent 'echo SKIPPED: no emulator'
  run -0 tally count_ctest "$PWD"
  [ "${lines[-1]}" = '1 passed, 0 failed, 1 skipped' ]
  contains "$output" 'Skipped: absent: no emulator'

  ctest_case bad false
  ctest_case both 'echo SKIPPED: in part && false'
  echo 'add_test(unbuilt ./unbuilt)' >>CTestTestfile.cmake
  run -1 tally count_ctest "$PWD"
  [ "${lines[-1]}" = '1 passed, 3 failed, 1 skipped' ]
}

@test "bats cases count as passed, skipped or failed" {
  bats_case good true
  bats_case absent 'skip "no emulator"'
  bats_case bad false
  run -1 tally count_bats logs cases.bats
  [ "${lines[-1]}" = '1 passed, 1 failed, 1 skipped' ]
  contains "$output" 'FAILED: cases.bats: bad'
}

@test "a bats case that hangs fails, and the next still runs" {
  bats_case hangs 'sleep 600'
  bats_case good true
  run -1 tally eval 'BATS_TEST_TIMEOUT=3 count_bats logs cases.bats'
  [ "${lines[-1]}" = '1 passed, 1 failed' ]
  contains "$output" 'FAILED: cases.bats: hangs'
}

@test "running no test at all is a failure" {
  run -1 tally count_ctest "$PWD"
  [ "${lines[-1]}" = '0 passed, 1 failed' ]
  : >empty.bats
  run -1 tally count_bats logs empty.bats
  [ "${lines[-1]}" = '0 passed, 1 failed' ]
}

@test "a failed step counts as failed, and a good one is no test" {
  run -1 tally step build die 'no compiler'
  [ "${lines[-1]}" = '0 passed, 1 failed' ]
  run -0 tally step build true
  [ "${lines[-1]}" = '0 passed, 0 failed' ]
}
