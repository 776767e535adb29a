#!/usr/bin/env bats
# How ./run coverage counts.
load ../support/common

# judge MISSED: a hundred lines in each layer. Each is also listed as not run, as by another unit.
judge() {
  local line
  for ((line = 1; line <= 100; ++line)); do
    printf '%s\n' "src/pki/a.cpp $line "{0,1} "src/tls/b/c.hpp $line "{0,$((line > $1))}
  done | awk -v least=95 -f "$FERRULE_ROOT/scripts/coverage.awk"
}

@test "each layer must reach 95% by itself" {
  run -0 judge 5
  contains "$output" 'src/tls: 95 of 100 lines, 95.0%'
  run -1 judge 6
  contains "$output" 'src/tls: 94 of 100 lines, 94.0%, which is below 95%'
}

@test "no lines at all is a failure" {
  run -1 awk -v least=95 -f "$FERRULE_ROOT/scripts/coverage.awk" /dev/null
}
