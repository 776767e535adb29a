#!/usr/bin/env bats
load ../support/common

@test "every command is listed, and has help that works from any folder" {
  listing="$("$FERRULE_ROOT/run" --help)"
  for script in "$FERRULE_ROOT"/scripts/commands/*.sh; do
    name="$(basename "$script" .sh)"
    grep -E "^  $name +[A-Z]" <<<"$listing"
    run -0 --separate-stderr "$FERRULE_ROOT/run" "$name" --help
    contains "$output" "Usage: ./run $name"
  done
}

@test "a mistake on the command line is explained on standard error, with status 2" {
  for mistake in '' frobnicate ../lib 'build z80' 'build host host' 'test now' 'lint absent.cpp'; do
    read -ra words <<<"$mistake"
    run -2 --separate-stderr "$FERRULE_ROOT/run" "${words[@]}"
    [ -z "$output" ]
    complains 'Usage: ./run'
  done
}

# need_packages as USER_ID, on a mock Debian that has only cmake. Its commands go to `calls`.
need_packages() {
  mkdir -p bin
  printf '#!/bin/sh\necho installed cmake; echo config-files jq\n' >bin/dpkg-query
  printf '#!/bin/sh\necho %s\n' "$1" >bin/id
  printf '#!/bin/sh\necho sudo >>calls; exec "$@"\n' >bin/sudo
  printf '#!/bin/sh\necho apt-get "$@" >>calls; exit %s\n' "${apt_status:-0}" >bin/apt-get
  chmod +x bin/*
  PATH="$PWD/bin:$PATH" bash -c 'source "$0" && need_packages "$@"' \
    "$FERRULE_ROOT/scripts/lib.sh" "${@:2}"
}

@test "only the missing packages are installed, after saying which" {
  run -0 --separate-stderr need_packages 0 @build jq
  [ -z "$output" ]
  complains 'Installing Debian packages: jq ninja-build'
  [[ $(<calls) == $'apt-get update\napt-get install '*' jq ninja-build' ]]
}

@test "apt is left alone when nothing is missing" {
  need_packages 0 cmake
  [ ! -e calls ]
}

@test "a user other than root installs through sudo, and a failure is passed on" {
  apt_status=100 run -1 need_packages 1000 jq
  contains "$output" 'could not install: jq'
  contains "$(<calls)" $'sudo\napt-get install'
}
