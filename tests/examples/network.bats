#!/usr/bin/env bats
# The examples that use the network, under the sanitizers, against real servers on loopback.
# shellcheck disable=SC2154,SC2030,SC2031 # Set by partners.bash and by run.
load ../interop/partners
load ../interop/broker
load ../interop/services

setup_file() {
  bash -c 'source "$0" && build_preset test examples' "$FERRULE_ROOT/scripts/lib.sh"
  make_certificates
  issue device P-256 -CA ca.pem -CAkey ca.key
  issue observer P-256 -CA ca.pem -CAkey ca.key
  issue stranger P-256 -addext basicConstraints=CA:TRUE
  echo 'the first page' >index.html
  head -c 300000 /dev/urandom >firmware.bin
}

built="$FERRULE_ROOT/build/test/tests/examples"
export ASAN_OPTIONS=detect_leaks=0 # They read their files once, and keep them.

# client FOLDER/PROGRAM NAME CA [ARGUMENT...]
client() { "$built/$1" 127.0.0.1 "$port" "$2" "$3.pem" "${@:4}"; }

# refuses_impostors FOLDER/PROGRAM [ARGUMENT...]
refuses_impostors() {
  run -1 --separate-stderr client "$1" other.example ca "${@:2}"
  complains "the certificate is for another name"
  [ -z "$output" ]
  run -1 --separate-stderr client "$1" server.example stranger "${@:2}"
  complains "trust anchor"
  [ -z "$output" ]
}

# Lines that are neither blank nor comments, and are formatted as the project's are.
lines_of() {
  clang-format-14 --dry-run --Werror "$1" && grep -cvE '^ *($|//|/\*|\* )' "$1"
}

@test "the first client takes at most 20 lines of C and 15 of C++, with its includes" {
  [ "$(lines_of "$FERRULE_ROOT/examples/first_client/fetch.c")" -le 20 ]
  [ "$(lines_of "$FERRULE_ROOT/examples/first_client/fetch.cpp")" -le 15 ]
}

@test "the first client gets a page from nginx, and refuses a wrong name or CA" {
  nginx_server
  for program in first_client/first_client_{c,cpp}; do
    run -0 client "$program" server.example ca
    contains "$output" "the first page"
    refuses_impostors "$program"
  done
}

@test "no example has a default host" {
  for program in first_client/first_client_{c,cpp} \
    $(printf '%s\n' https_download mqtt_client coap_client echo_server secure_element | sed 's#.*#&/&#'); do
    run -2 "$built/$program"
    contains "$output" "ADDRESS PORT"
  done
}

download=https_download/https_download

@test "https_download: a file from nginx, and none for a wrong name, CA or path" {
  nginx_server
  refuses_impostors $download /firmware.bin got
  run -1 client $download server.example ca /absent got
  contains "$output" "not 200 OK"
  [ "$(echo got*)" = 'got*' ]

  client $download server.example ca /firmware.bin got
  cmp got "$BATS_FILE_TMPDIR/firmware.bin"
}

@test "https_download: a body that is shorter than its length is not kept" {
  printf 'HTTP/1.0 200 OK\r\nContent-Length: 5\r\n\r\nfour' >short
  printf 'HTTP/1.0 200 OK\r\n\r\nuntil the close' >unsized
  openssl_server p256 -HTTP -tls1_2
  run -1 client $download server.example ca /short got
  contains "$output" "not as long as it says"
  [ "$(echo got*)" = 'got*' ]
  client $download server.example ca /unsized got
  [ "$(cat got)" = 'until the close' ]
}

mqtt=mqtt_client/mqtt_client

@test "mqtt_client: mosquitto takes its certificate, and passes its messages on" {
  start_broker
  observe
  for message in 21.5C "$(printf 'long%.0s' {1..240})"; do
    client $mqtt server.example ca device.pem device.key t "$message"
    await heard "$message"
  done
  contains "$(cat "$broker_log")" "u'device'"
}

@test "mqtt_client: a wrong name, CA, key or client certificate publishes nothing" {
  start_broker
  refuses_impostors $mqtt device.pem device.key t 21.5C
  run -1 client $mqtt server.example ca device.pem observer.key t 21.5C
  contains "$output" "observer.key: "
  run -1 client $mqtt server.example ca stranger.pem stranger.key t 21.5C
  lacks "$(cat "$broker_log")" PUBLISH
}

coap=coap_client/coap_client

@test "coap_client: a GET from libcoap, and none for a wrong name, CA or path" {
  for library in openssl gnutls; do
    coap_server "$library" -c p256.pem -j p256.key -n
    run -0 client $coap server.example ca /
    [[ $output == "This is a test server made with libcoap"* ]]
    run -0 client $coap server.example ca /.well-known/core
    [[ $output == "</>;title="* ]]
    run -1 client $coap server.example ca /a/segment-of-more-than-13-bytes
    [ "$output" = "the server answered 4.04" ]
    refuses_impostors $coap /
  done
}

@test "coap_client: a request that is lost is sent again" {
  coap_server openssl -c p256.pem -j p256.key -n
  # Only the request has 13 bytes of header, 8 of nonce, 4 of CoAP and 16 of tag.
  relay --among '^client 41\b' --drop 1
  run -0 client $coap server.example ca /
  contains "$output" libcoap
  [ "$(grep -c '^client 41\b' "$wire")" -eq 2 ]
}

# echoed FILE [OPTION...]: OpenSSL's client sends the file, and gets it back.
echoed() {
  # shellcheck disable=SC2094 # The input ends once the output has its last line.
  { cat "$1" && await "$1.back" "$(tail -1 "$1")"; } |
    openssl s_client -connect "127.0.0.1:$port" -CAfile ca.pem -verify_return_error -quiet \
      -no_ign_eof -nocommands "${@:2}" >"$1.back" 2>/dev/null
  cmp "$1" "$1.back"
}

@test "echo_server: both versions are served, past a client that is silent and one that is not TLS" {
  port="$(free_port)"
  start_server "$port" "$built/echo_server/echo_server" 127.0.0.1 "$port" p256.pem p256.key
  exec {silent}<>"/dev/tcp/127.0.0.1/$port"
  printf 'GET / HTTP/1.0\r\n\r\n' >"/dev/tcp/127.0.0.1/$port"
  await "$server_log" "TLS"
  for round in 1 2 3; do # More clients than seats.
    for version in 2 3; do
      seq 20000 >"text$round$version"
      echoed "text$round$version" "-tls1_$version"
    done
  done
  exec {silent}>&-
}

@test "echo_server: a key that is not the certificate's is refused at the start" {
  run -1 "$built/echo_server/echo_server" 127.0.0.1 "$(free_port)" p256.pem device.key
  contains "$output" "device.key: "
}

element="$built/secure_element/secure_element"

@test "secure_element: OpenSSL certifies the chip's key, and nginx knows the device by it" {
  openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out chip.key
  "$element" chip.key CN=sensor-7 >request.pem
  openssl x509 -req -in request.pem -CA ca.pem -CAkey ca.key -out chip.pem
  # shellcheck disable=SC2016 # The variable is nginx's.
  nginx_server 'ssl_verify_client on; ssl_client_certificate ca.pem;' \
    'location = / { return 200 "hello $ssl_client_s_dn"; }'
  run -0 "$element" chip.key chip.pem 127.0.0.1 "$port" server.example ca.pem
  contains "$output" "hello CN=sensor-7"

  run -1 "$element" chip.key chip.pem 127.0.0.1 "$port" other.example ca.pem
  contains "$output" "the certificate is for another name"
  run -1 "$element" chip.key chip.pem 127.0.0.1 "$port" server.example stranger.pem
  contains "$output" "trust anchor"
  run -1 "$element" absent.key CN=sensor-7
  contains "$output" "provisioned"
}
