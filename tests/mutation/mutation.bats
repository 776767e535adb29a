#!/usr/bin/env bats
load ../support/common

mutate() { "$FERRULE_ROOT/run" mutate "$@"; }

# list OLD NEW
list() { printf '%s\n' 'tests: pki_tests' 'src/pki/pins.cpp: planted' "- $1" "+ $2" >list.txt; }

@test "every check that ./run mutate takes out is still where its list says" {
  run -0 mutate --dry-run
}

@test "a check that is gone, or is there twice, is named" {
  for text in 'no such text' 'Status'; do
    list "$text" true
    run -1 mutate --dry-run --list list.txt
    contains "$output" 'NOT FOUND exactly once: src/pki/pins.cpp: planted'
  done
}

@test "a change that no test notices fails the command" {
  [[ -n ${FERRULE_SLOW_TESTS-} ]] || skip "it takes a build of its own; set FERRULE_SLOW_TESTS=1"
  list 'each == pin.value()' 'pin.value() == each'
  run -1 mutate --list list.txt
  contains "$output" SURVIVES
}
