# shellcheck shell=bash
# One way to start an echo server and to call it, for ferrule, OpenSSL and GnuTLS alike. They speak
# the version in `version`, such as dtls1.2.
# shellcheck disable=SC2034,SC2154 # The tests read these variables, and others set some.
load partners

partner_versions=(tls1.2 tls1.3 dtls1.2)
psk_key=000102030405060708090a0b0c0d0e0f
ferrule_psk=(--psk "$psk_key" --psk-id device-1)
openssl_psk=(-psk "$psk_key" -psk_identity device-1)
gnutls_psk=(--pskusername device-1 --pskkey "$psk_key")

# for_versions FUNCTION [VERSION...]: by default, all that the partners have.
for_versions() {
  local versions=("${@:2}") version
  if (($# == 1)); then versions=("${partner_versions[@]}"); fi
  for version in "${versions[@]}"; do
    echo "== $1, $version"
    "$1"
    stop_servers
  done
}

# Sets `speaks` to a program's options for the version. `priority` adds to GnuTLS's string.
options_for() {
  case $1 in
    ferrule) speaks=("--${version/1/=1}") ;;
    openssl) speaks=("-${version/./_}") ;;
    gnutls)
      speaks=(--priority "NORMAL:-VERS-ALL:+VERS-${version^^}${priority-}")
      if [[ $version == dtls* ]]; then speaks+=(--udp); fi
      ;;
  esac
}

# serve PROGRAM CERTIFICATE [OPTION...]: it takes the place of any server before.
serve() {
  stop_servers
  options_for "$1"
  case $1 in
    ferrule) ferrule_server "$2" "${speaks[@]}" "${@:3}" ;;
    gnutls) gnutls_server "$2" --echo --crlf "${speaks[@]}" "${@:3}" ;;
    openssl)
      port="$(free_port)"
      # It has no echo of its own, so each ping that it prints goes back to its input.
      # shellcheck disable=SC2016 # The inner shell expands it.
      start_server "$port" bash -c 'exec "$@" > >(sed -u "/^ping/w server-input")' - \
        openssl s_server -accept "127.0.0.1:$port" -cert "$2.pem" -key "$2.key" "${speaks[@]}" "${@:3}"
      ;;
  esac
}

run_client() {
  options_for "$1"
  case $1 in
    ferrule) timeout 60 "$FERRULE" connect "127.0.0.1:$port" --idle 0 "${speaks[@]}" "${@:2}" ;;
    gnutls) timeout 60 gnutls-cli --port "$port" --x509cafile ca.pem "${speaks[@]}" "${@:2}" 127.0.0.1 ;;
    openssl)
      timeout 60 openssl s_client -connect "127.0.0.1:$port" -CAfile ca.pem -verify_return_error \
        "${speaks[@]}" "${@:2}"
      ;;
  esac
}

# call PROGRAM [OPTION...]: sends a line, with `padding` after it, and ends the input when that has
# come back. Fails unless it does and the client succeeds. Sets `said` to all that the client printed.
call() {
  local line="ping${padding-}." client_status=0 client_pid printed
  [[ -p client-input ]] || mkfifo client-input
  exec {printed}< <(run_client "$@" <client-input 2>&1 3>&-)
  client_pid=$!
  said="$({ echo "$line" >&4 && sed -u '/^ping.*\.$/q'; } <&"$printed" 4<>client-input | tr -d '\0')"
  # Over UDP, s_client sleeps for half a second after it has closed. It ends by itself.
  if [[ $1/$version == openssl/dtls* && $said == *"$line" ]]; then
    sed -un '/^DONE/q' <&"$printed"
  else
    said+=$'\n'"$(tr -d '\0' <&"$printed")"
    wait "$client_pid" || client_status=$?
  fi
  exec {printed}<&-
  if ((client_status == 0)) && [[ $said == *"$line"* ]]; then return; fi
  printf '%s\n' "$* ended with status $client_status:" "$said" "The server:" "$(tail -n 30 "$server_log")"
  return 1
}

# refused PROGRAM [OPTION...]: the opposite of call.
refused() {
  if call "$@" >/dev/null; then echo "$* was served: $said" && return 1; fi
  lacks "$said" "ping${padding-}."
}

client_said() { contains "$said" "$1"; }
server_said() { await "$server_log" "$1"; }

# What ferrule serve said of its latest connection, after the version.
last_summary() { sed -nE 's/^[0-9.:]+: D?TLS 1\.[23], //p' "$server_log" | tail -n 1; }
