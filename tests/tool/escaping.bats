#!/usr/bin/env bats
# Nothing that a certificate or a peer says reaches a terminal as anything but plain text.

load ../support/common
load certificates

# An escape sequence, a carriage return, a bell, a C1 control and a right-to-left override.
hostile=$'a\e[2J\r\a\xc2\x9b\xe2\x80\xaeb'
escaped='a\x1b[2J\x0d\x07\xc2\x9b\xe2\x80\xaeb'

is_plain() { ! LC_ALL=C grep -q '[^ -~]' <<<"$1"; }

hex_of() { printf %s "$1" | od -An -v -tx1 | tr -d ' \n'; }

serve() {
  port="$(free_port)"
  start_server "$port" "$FERRULE" serve --listen "127.0.0.1:$port" "$@"
}

@test "names in certificates, where they are shown and in each refusal" {
  local name
  name="$(printf '%02x' "$(printf %s "$hostile" | wc -c)")$(hex_of "$hostile")"
  issue root "/CN=$hostile" -addext basicConstraints=CA:TRUE
  issue other "/CN=$hostile 2" -addext basicConstraints=CA:TRUE
  issue odd "/O=$hostile" -CA root.pem -CAkey root.key \
    -addext "subjectAltName=DER:$(printf '30%02x' $((3 * (1 + ${#name} / 2))))82${name}81${name}86$name"
  list_by root odd.pem
  serve --cert odd.pem --key odd.key

  run -0 ferrule cert show odd.pem
  contains "$output" "DNS:$escaped, email:$escaped, URI:$escaped"
  is_plain "$output"
  for command in "cert verify --ca other.pem odd.pem" "cert verify --ca root.pem --name a.org odd.pem" \
    "cert verify --ca root.pem --time 2200-01-01 odd.pem" "cert verify --ca root.pem --crl root.crl odd.pem" \
    "connect 127.0.0.1:$port --ca root.pem"; do
    read -ra words <<<"$command"
    run -1 ferrule "${words[@]}" </dev/null
    contains "$output" 'a\x1b[2J'
    is_plain "$output"
  done
}

@test "a client's server name, protocol and key identity, in the server's log" {
  issue own /CN=Own
  serve --cert own.pem --key own.key --alpn mqtt --psk 00112233445566778899aabbccddeeff --psk-id device
  local client=(timeout 20 openssl s_client -connect "127.0.0.1:$port")
  run "${client[@]}" -servername "$hostile" </dev/null
  run "${client[@]}" -alpn "$hostile" </dev/null
  run "${client[@]}" -tls1_2 -cipher PSK -psk 00 -psk_identity "$hostile" </dev/null
  # shellcheck disable=SC2154 # Set by start_server.
  run cat "$server_log"
  contains "$output" "a value that the protocol forbids"
  contains "$output" "none of the listed ALPN protocols"
  contains "$output" "no pre-shared key that the server has"
  is_plain "$output"
}

@test "a peer's data is escaped on a terminal, and unchanged anywhere else" {
  local psk=(--psk 00112233445566778899aabbccddeeff --psk-id device)
  serve "${psk[@]}"
  printf '%s\r\n\tend\n' "$hostile" >sent
  local line="'$FERRULE' connect 127.0.0.1:$port ${psk[*]} --idle 0 <sent 2>/dev/null"
  bash -c "$line" | cmp - sent
  # The terminal itself puts a carriage return before each line feed.
  script --quiet --return --command "$line" /dev/null </dev/null | cmp - <(printf '%s\r\n\tend\r\n' "$escaped")
}
