#!/usr/bin/env bash
# Cut 10,000 connections, send gibibytes through one, and serve 500 clients at once
# shellcheck source=scripts/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

usage() {
  cat <<'END'
Usage: ./run endurance [cuts] [volume] [crowd]

Runs tests/endurance at full size, optimised and without sanitizers; ./run test runs a slice with
them. With no argument it runs all three, which takes some minutes.

  cuts    Over 10,000 connections, cut off at every step of the handshake, share a slow device
  volume  1 GiB passes through one connection, three times, while its keys change
  crowd   ferrule serve holds 500 clients at once on loopback, beside stalled ones
END
}

help_if_asked "$@"
(($# > 0)) || set -- cuts volume crowd
for part; do
  [[ $part =~ ^(cuts|volume|crowd)$ ]] || usage_error "there is no part '$part'"
done

export FERRULE_ENDURANCE=1
for part; do
  say "== $part"
  if [[ $part == crowd ]]; then
    need_packages @test @peers
    build_preset host ferrule_tool
    bats "$FERRULE_ROOT/tests/endurance/serve.bats"
  else
    build_preset endurance endurance_tests
    "$FERRULE_ROOT/build/endurance/tests/endurance/endurance_tests" --source-file="*/${part}_test.cpp"
  fi
done
