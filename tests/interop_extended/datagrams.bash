# shellcheck shell=bash
# What the tests behind ./run interop share: the partners' folders, and a relay that shows the wire.
# shellcheck disable=SC2034,SC2154 # The tests read these variables, and bats sets others.
load ../interop/partners

cache="${XDG_CACHE_HOME:-$HOME/.cache}/ferrule"
source_partners="${FERRULE_SOURCE_PARTNERS:-$cache/trixie}"
# No server has a certificate for this name, so only a pre-shared key can pass.
by_key_alone=(--name nobody.example)
as_device=(--cert device.pem --key device.key)

make_datagram_certificates() {
  make_certificates
  issue device P-256 -CA ca.pem -CAkey ca.key -addext extendedKeyUsage=clientAuth
  issue_server rsa rsa:2048 ca
}

# It has no certificate, so only the key can have served.
psk_server() {
  port="$(free_port)"
  start_server "$port" "$FERRULE" serve --listen "127.0.0.1:$port" "$@"
}

on_wire() { grep -qE "$1" "$wire" || { echo "no '$1' in:" && cat "$wire" && false; }; }
not_on_wire() { ! grep -E "$1" "$wire"; }

# longest client|server
longest() { awk -v side="$1" '$1 == side && $2 > most { most = $2 } END { print most }' "$wire"; }

# ask VERSION ANSWER [OPTION...]: ferrule connect sends "ping" and must get the answer. What it
# says of the connection is in `report`.
ask() {
  local status=0
  : >answer
  # shellcheck disable=SC2094 # The input ends once the output has the answer.
  { echo ping && await answer "$2"; } |
    connect --dtls "$1" --idle 0 "${@:3}" >answer 2>report || status=$?
  if ((status == 0)) && grep -qaF -- "$2" answer; then return; fi
  tail -n 30 report "$server_log" ${wire:+"$wire"}
  false
}

reported() { contains "$(cat report)" "$1"; }
served() { await "$server_log" "$1"; }

# with_each_loss N COMMAND...: runs the command N times, losing each of the first N datagrams in turn.
# The command starts a server, and passes "${loss[@]}" to the relay.
with_each_loss() {
  local number loss
  for ((number = 1; number <= $1; ++number)); do
    echo "losing datagram $number"
    loss=(--drop "$number")
    "${@:2}"
    on_wire lost
    stop_servers
  done
}
