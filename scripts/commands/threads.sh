#!/usr/bin/env bash
# Run TLS connections on two threads under the thread sanitizer
# shellcheck source=scripts/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

usage() {
  cat <<'END'
Usage: ./run threads

Builds the library again with the thread sanitizer, and runs tests/tls/threads: two threads make
connections from the same configurations, and share one simulated engine. Then threads share
PSA's pool of keys. The status is not 0 if there is a data race, or if the sanitizer misses one that
is planted.
END
}

help_if_asked "$@"
(($# == 0)) || usage_error "threads takes no arguments"

build_preset threads tls_threads_tests psa_tests
program="$FERRULE_ROOT/build/threads/tests/tls/threads/tls_threads_tests"
timeout 300 "$program"
planted="$(timeout 60 "$program" --no-skip --test-case='planted*' 2>&1)" || true
[[ $planted == *'ThreadSanitizer: data race'* ]] || die "the sanitizer missed the planted race"
timeout 300 "$FERRULE_ROOT/build/threads/tests/psa/psa_tests" --test-case='*threads*'
