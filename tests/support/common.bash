# shellcheck shell=bash
# For every bats file: `load ../support/common`. Each test starts in an empty folder of its own, and
# the servers that it started end with it. A file with its own setup or teardown calls
# common_setup or stop_servers from it.
bats_require_minimum_version 1.5.0

FERRULE_ROOT="$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)"
FERRULE="${FERRULE:-$FERRULE_ROOT/build/host/ferrule}"

ferrule() { "$FERRULE" "$@"; }

# Debian 12's OpenSSL has no ML-KEM or ML-DSA. Call need_new_openssl, which skips the test unless
# there is one that has, and then new_openssl in place of openssl.
need_new_openssl() {
  local folder="${FERRULE_OPENSSL_ENV:-${XDG_CACHE_HOME:-$HOME/.cache}/ferrule/openssl}"
  for NEW_OPENSSL in "$folder/bin/openssl" openssl; do
    if [[ $(new_openssl list -kem-algorithms 2>/dev/null) == *ML-KEM-768* ]]; then return; fi
  done
  skip "there is no OpenSSL 3.5 or later; ./run test installs one if micromamba is there"
}
new_openssl() { "$NEW_OPENSSL" "$@"; }

# The self-tests that the header declares, one a line: as functions, and as reports name them.
selftest_functions() {
  sed -nE 's/^Status (\w+)\(Route.*/\1/p' "$FERRULE_ROOT/include/ferrule/selftest/selftest.hpp"
}
selftest_names() { selftest_functions | tr _ -; }

common_setup() { cd "$BATS_TEST_TMPDIR" || return; }
setup() { common_setup; }
teardown() { stop_servers; }

# contains TEXT PART, and the opposite. They show the text when they fail.
contains() {
  [[ $1 == *"$2"* ]] || { printf 'expected to find: %s\nin: %s\n' "$2" "$1" && false; }
}
lacks() {
  [[ $1 != *"$2"* ]] || { printf 'expected not to find: %s\nin: %s\n' "$2" "$1" && false; }
}

# complains PART: standard error held it, in the last `run --separate-stderr`.
complains() { contains "${stderr-}" "$1"; }

# port_in_use PORT [STATE]. It reads the kernel's tables, since a probing connection would use up
# a server that serves once.
port_in_use() {
  grep -qsE "^ *[0-9]+: [0-9A-F]+:$(printf %04X "$1") [0-9A-F:]+ ${2-}" /proc/net/{tcp,udp}{,6}
}

# Prints a port that nothing uses, below the range from which the kernel gives ports to clients.
free_port() {
  local port
  while port=$((20000 + SRANDOM % 12000)) && port_in_use "$port"; do :; done
  echo "$port"
}

# start_server PORT COMMAND...: returns once the program listens. Sets server_pid and server_log,
# which holds both of its streams. Its input stays open and silent. Pass "$FERRULE", not `ferrule`.
start_server() {
  local port="$1" attempt input="$BATS_TEST_TMPDIR/server-input"
  shift
  server_log="$BATS_TEST_TMPDIR/server-$port.log"
  [[ -p $input ]] || mkfifo "$input"
  "$@" <>"$input" >"$server_log" 2>&1 3>&- &
  server_pid=$!
  server_pids+=("$server_pid")
  for ((attempt = 0; attempt < 600; ++attempt)); do
    if port_in_use "$port" '(0A|07)'; then return; fi
    kill -0 "$server_pid" 2>/dev/null || break
    sleep 0.05
  done
  echo "$1 did not listen on port $port:"
  cat "$server_log"
  return 1
}

# Waits up to 30 seconds for the last server to end by itself, and sets server_status.
wait_for_server() {
  timeout 30 tail --pid="$server_pid" --sleep-interval=0.05 --follow /dev/null || return
  server_status=0
  # shellcheck disable=SC2034 # For the test to read.
  wait "$server_pid" || server_status=$?
  unset 'server_pids[-1]'
}

stop_servers() {
  local pid
  for pid in "${server_pids[@]}"; do
    kill "$pid" 2>/dev/null || true
    wait "$pid" 2>/dev/null || true
  done
  server_pids=()
}
