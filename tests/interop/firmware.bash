# shellcheck shell=bash
# Runs the `client` firmware on the STM32F437 against the server that was started last.
# shellcheck disable=SC2154 # Set by start_server and by run.

# firmware_client VERSION
firmware_client() {
  local options=(--link "127.0.0.1:$port" --set "version=$1" --set 'text=from the firmware')
  if [[ $1 == DTLS* ]]; then options+=(--datagrams); fi
  "$FERRULE_ROOT/run" board stm32f437 client -- "${options[@]}" \
    --set name=server.example --set-file ca=ca.pem
}

# was_offloaded VERSION REPLY: for the output of the last run.
was_offloaded() {
  local line
  for line in "handshake +$1, TLS_" "reply +$2\$" \
    'hashes offloaded +[1-9][0-9]* sha256 jobs in hardware, 0 in software' \
    'records offloaded +[1-9][0-9]* aes-gcm jobs in hardware, 0 in software'; do
    grep -E "^  ok +$line" <<<"$output" || { echo "no '$line' in: $output" && return 1; }
  done
}

# firmware_converses VERSION [FIFO]: with a server that prints what it gets, and sends its input.
firmware_converses() {
  "$FERRULE_ROOT/run" board stm32f437 client -- --help >/dev/null # Builds it before the wait starts.
  { await "$server_log" 'from the firmware' && echo 'from the partner' 1<>"${2-server-input}"; } 3>&- &
  local answerer=$!
  run -0 firmware_client "$1"
  wait "$answerer"
  was_offloaded "$1" 'from the partner'
}
