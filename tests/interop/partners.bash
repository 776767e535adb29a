# shellcheck shell=bash
# Certificates and servers for the tests against other TLS libraries. All listen on loopback.
# shellcheck disable=SC2034,SC2154 # The tests read these variables, and bats sets others.
load ../support/common

suites=(TLS_AES_128_GCM_SHA256 TLS_AES_256_GCM_SHA384 TLS_CHACHA20_POLY1305_SHA256)
groups=(x25519 secp256r1 secp384r1)
declare -gA gnutls_cipher=([TLS_AES_128_GCM_SHA256]=AES-128-GCM [TLS_AES_256_GCM_SHA384]=AES-256-GCM
  [TLS_CHACHA20_POLY1305_SHA256]=CHACHA20-POLY1305)

# issue NAME KEY_TYPE [OPTION...]: writes NAME.pem and NAME.key.
issue() {
  local key=(-newkey "$2")
  if [[ $2 == P-* ]]; then key=(-newkey ec -pkeyopt "ec_paramgen_curve:$2"); fi
  openssl req -x509 -config /dev/null "${key[@]}" -nodes -days 30 -subj "/CN=$1" \
    -out "$1.pem" -keyout "$1.key" "${@:3}" 2>/dev/null
}

# issue_server NAME KEY_TYPE CA [OPTION...]
issue_server() {
  issue "$1" "$2" -CA "$3.pem" -CAkey "$3.key" \
    -addext subjectAltName=DNS:server.example,IP:127.0.0.1 "${@:4}"
}

# Makes the root `ca`, and under it the servers `p256` and `p384`.
make_certificates() {
  cd "$BATS_FILE_TMPDIR" || return
  issue ca P-256 -addext basicConstraints=CA:TRUE
  issue_server p256 P-256 ca
  issue_server p384 P-384 ca
}

setup() {
  common_setup
  cp "$BATS_FILE_TMPDIR"/*.{pem,key} .
}

# Each of these takes a certificate's name and further options, and sets `port`.
openssl_server() {
  port="$(free_port)"
  start_server "$port" openssl s_server -accept "127.0.0.1:$port" -cert "$1.pem" -key "$1.key" "${@:2}"
}

gnutls_server() {
  port="$(free_port)"
  start_server "$port" env LD_PRELOAD="$FERRULE_ROOT/build/test/tests/interop/libloopback_only.so" \
    gnutls-serv --port "$port" --x509certfile "$1.pem" --x509keyfile "$1.key" "${@:2}"
}

ferrule_server() {
  port="$(free_port)"
  start_server "$port" "$FERRULE" serve --listen "127.0.0.1:$port" --cert "$1.pem" --key "$1.key" "${@:2}"
}

# relay [OPTION...]: stands before the last server, whose `port` it replaces. See relay.pl.
relay() {
  local server_port="$port" partner_log="$server_log" partner_pid="$server_pid"
  port="$(free_port)"
  start_server "$port" "$FERRULE_ROOT/tests/interop/relay.pl" "$port" "$server_port" "$@"
  wire="$server_log" server_log="$partner_log" server_pid="$partner_pid"
}

connect() { ferrule connect "127.0.0.1:$port" --ca ca.pem "$@"; }

# get PATH [OPTION...]
get() { printf 'GET %s HTTP/1.0\r\n\r\n' "$1" | connect --idle 30 "${@:2}"; }

# gnutls_priority SUITE GROUP
gnutls_priority() {
  echo "NORMAL:-VERS-ALL:+VERS-TLS1.3:-CIPHER-ALL:+${gnutls_cipher[$1]}:-GROUP-ALL:+GROUP-${2^^}"
}

# await FILE TEXT: waits up to 30 seconds for the text to appear.
await() {
  local attempt
  for ((attempt = 0; attempt < 1500; ++attempt)); do
    if grep -qsaF -- "$2" "$1"; then return; fi
    sleep 0.02
  done
  echo "never saw '$2' in:" && cat "$1" && false
} >&2
