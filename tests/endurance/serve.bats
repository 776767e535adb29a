#!/usr/bin/env bats
# ferrule serve with many clients at once, some of them stalled. ./run endurance has the full crowd.
# shellcheck disable=SC2154 # The helpers set port and server_log.
load ../interop/partners

crowd_size=30
[[ -z ${FERRULE_ENDURANCE-} ]] || crowd_size=500

setup_file() { make_certificates; }

# stall PROTOCOL [OPTION...]: leaves a client connected that has stopped hearing the server.
stall() {
  local deaf_port
  deaf_port="$(free_port)"
  start_server "$deaf_port" "$BATS_TEST_DIRNAME/deaf_relay.pl" "$1" "$deaf_port" "$port"
  "$FERRULE" connect "127.0.0.1:$deaf_port" --ca ca.pem "${@:2}" </dev/zero &>/dev/null 3>&- &
  server_pids+=("$!")
  await "$server_log" stalled
}

# await_count COUNT TEXT FILE
await_count() {
  local attempt
  for ((attempt = 0; attempt < 600; ++attempt)); do
    if (($(grep -c -- "$2" "$3") >= $1)); then return; fi
    sleep 0.1
  done
  echo "fewer than $1 lines have '$2' in:" && tail "$3" && false
}

# Says a line, and a second one when it gets a line from the gate.
member() {
  { echo "first $1" && read -r -t 200 <&"$gate" && echo "second $1" && read -r -t 200 <&"$exit_gate"; } |
    "$FERRULE" connect "127.0.0.1:$port" --ca ca.pem --idle 0 --timeout 120 "${@:2}" |
    sed -u "s/\$/ to $1/" >>echoes
}

open_gate() { yes "" | head -n "$crowd_size" >&"$1"; }

# crowd [OPTION...]: no client says its second line until all have had their first echoed.
crowd() {
  local number members=()
  mkfifo gate exit-gate
  exec {gate}<>gate {exit_gate}<>exit-gate
  : >echoes
  for ((number = 0; number < crowd_size; ++number)); do
    member "$number" "$@" 2>>complaints 3>&- &
    members+=("$!")
  done
  local status=0
  await_count "$crowd_size" ^first echoes || status=1
  open_gate "$gate"
  ((status != 0)) || await_count "$crowd_size" ^second echoes || status=1
  open_gate "$exit_gate"
  ((status == 0))
  wait "${members[@]}"
  [[ $(sort -u echoes | grep -cE '^(first|second) ([0-9]+) to \2$') == $((2 * crowd_size)) ]]
  run -1 grep -v ^Connected complaints
}

@test "TLS: a crowd is served at once, beside clients that are silent or never read" {
  port="$(free_port)"
  # It starts with leave to open fewer files than it has clients.
  start_server "$port" prlimit --nofile=20: "$FERRULE" serve --listen "127.0.0.1:$port" \
    --cert p256.pem --key p256.key --timeout 600
  stall tcp
  exec {silent}<>"/dev/tcp/127.0.0.1/$port" {halting}<>"/dev/tcp/127.0.0.1/$port"
  printf '\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03' >&"$halting" # The start of a ClientHello.

  crowd
  # The server has not got rid of them: there is no end of file to read.
  run ! read -r -t 0 <&"$silent"
  run ! read -r -t 0 <&"$halting"
}

@test "DTLS: a crowd is served at once, beside a client that falls silent in its handshake" {
  ferrule_server p256 --dtls 1.3 --timeout 600
  stall udp --dtls 1.3
  crowd --dtls 1.3
}
