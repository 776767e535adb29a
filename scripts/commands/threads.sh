#!/usr/bin/env bash
# Run TLS connections on two threads under the thread sanitizer
# shellcheck source=scripts/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

usage() {
  cat <<'END'
Usage: ./run threads

Builds the library again with the thread sanitizer, and runs tests/tls/threads: two threads make
connections from the same constant configurations. The status is not 0 if there is a data race.
END
}

help_if_asked "$@"
(($# == 0)) || usage_error "threads takes no arguments"

build_preset threads tls_threads_tests
timeout 300 "$FERRULE_ROOT/build/threads/tests/tls/threads/tls_threads_tests"
