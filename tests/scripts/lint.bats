#!/usr/bin/env bats
load ../support/common

lint() { "$FERRULE_ROOT/run" lint "$@"; }

@test "lint passes clean files, and finds a fault of each tool" {
  echo 'inline int half(int number) { return number / 2; }' >planted.hpp
  printf '#include "planted.hpp"\n\nint twice(int number) { return 2 * number; }\n' >planted.cpp
  printf '#!/bin/sh\necho "%s"\n' "\$1" >planted.sh
  lint planted.hpp planted.cpp planted.sh

  printf '#!/bin/sh\necho %s\n' "\$1" >planted.sh
  echo 'int  spaced;' >>planted.hpp
  echo 'int Misnamed() { return 0; }' >>planted.cpp
  run -1 lint planted.hpp planted.cpp planted.sh
  contains "$output" SC2086
  contains "$output" clang-format-violations
  contains "$output" readability-identifier-naming
}

@test "lint looks at a source again when only its header has changed" {
  echo 'inline int divisor() { return 2; }' >planted.hpp
  printf '#include "planted.hpp"\n\nint half(int number) { return number / divisor(); }\n' >planted.cpp
  lint planted.cpp
  sleep 0.1
  echo 'inline int divisor() { return 0; }' >planted.hpp
  run -1 lint planted.cpp
  contains "$output" core.DivideZero
}
