#!/usr/bin/env bats
# ferrule serve against OpenSSL's and GnuTLS's clients, and against ferrule connect.
# shellcheck disable=SC2154 # Set by partners.bash and by run.
load partners

setup_file() { make_certificates; }

# Sends a line, and ends the input once its echo is in the file `reply`.
ping() { echo "${1-ping}" && await reply "${1-ping}"; }

# openssl_client INPUT_COMMAND [OPTION...]
openssl_client() {
  : >reply
  "$1" | timeout 60 openssl s_client -connect "127.0.0.1:$port" -CAfile ca.pem -verify_return_error \
    -verify_hostname server.example "${@:2}" >reply 2>&1
}

gnutls_client() {
  : >reply
  "$1" | timeout 60 gnutls-cli --port "$port" --x509cafile ca.pem 127.0.0.1 "${@:2}" >reply 2>&1
}

replied() { contains "$(cat reply)" "$1"; }

closed_in_order() {
  wait_for_server
  [ "$server_status" = 0 ] || { cat "$server_log" && false; }
}

@test "both: a HelloRetryRequest, the server name, ALPN and an orderly close" {
  ferrule_server p256 --once --group secp384r1 --alpn mqtt
  openssl_client ping -servername server.example -alpn h2,mqtt -groups X25519:secp384r1 -msg
  [ "$(grep -c ', ClientHello' reply)" = 2 ]
  replied "ALPN protocol: mqtt"
  closed_in_order
  await "$server_log" "secp384r1, ALPN mqtt, for server.example"

  ferrule_server p256 --once --group secp384r1 --alpn mqtt
  gnutls_client ping --sni-hostname server.example --alpn mqtt --single-key-share \
    --priority "$(gnutls_priority "${suites[0]}" x25519):+GROUP-SECP384R1"
  replied "Application protocol: mqtt"
  closed_in_order
  await "$server_log" "secp384r1, ALPN mqtt, for server.example"
}

@test "both: key updates are absorbed and answered" {
  ferrule_server p256 --once
  update_then_ping() { ping one && echo K && await reply KEYUPDATE && ping two; }
  openssl_client update_then_ping -msg
  replied "<<< TLS 1.3, Handshake [length 0005], KeyUpdate"
  closed_in_order

  ferrule_server p256 --once
  rekey_then_ping() { ping one && echo '^rekey^' && await reply "Rekey was completed" && ping two; }
  gnutls_client rekey_then_ping --inline-commands
  replied $'\ntwo'
  closed_in_order
}

@test "OpenSSL: without middlebox compatibility, and with another server's session and early data" {
  openssl_server p256 -early_data
  saved() { await session "END SSL SESSION"; }
  openssl_client saved -sess_out session
  echo early >early
  for group in x25519 secp256r1; do
    ferrule_server p256 --once --group "$group"
    openssl_client ping -sess_in session -early_data early
    replied "Early data was rejected"
    closed_in_order
  done
  ferrule_server p256 --once
  openssl_client ping -no_middlebox
  closed_in_order
}

@test "a client's mistakes and refusals are named, and end that connection only" {
  ferrule_server p256 --suite "${suites[0]}"
  run ! openssl_client true -tls1_2
  replied "alert protocol version"
  await "$server_log" "expected TLS 1.3, found TLS 1.2"
  run ! openssl_client true -ciphersuites "${suites[1]}" -tls1_3
  await "$server_log" "none of the listed cipher suites"
  run ! openssl_client true -verify_hostname wrong.example
  await "$server_log" bad_certificate
  printf 'GET / HTTP/1.0\r\n\r\n' >"/dev/tcp/127.0.0.1/$port"
  await "$server_log" "does not speak TLS here"
  openssl_client ping
}

@test "a stalled client delays no other, and is dropped after --timeout" {
  ferrule_server p256 --timeout 3
  exec {stalled}<>"/dev/tcp/127.0.0.1/$port"
  [ "$(connect --idle 0.5 --timeout 2 <<<hello)" = hello ]
  await "$server_log" "longer than --timeout"
  exec {stalled}>&-
}

@test "ten megabytes of any bytes come back through connect, and both close in order" {
  head -c 10485760 /dev/urandom >file
  ferrule_server p384 --once
  connect --idle 1 <file >reply
  cmp reply file
  closed_in_order
}

@test "a key that TLS cannot sign with is refused before listening" {
  for name in x25519 rsa1024 brainpoolP256r1; do
    ferrule key generate "$name" >unfit.key
    run -1 ferrule serve --listen 127.0.0.1:0 --cert p256.pem --key unfit.key
    contains "$output" "this needs P-256"
  done
}

@test "a key that is not the certificate's is refused before listening" {
  run -1 ferrule serve --listen 127.0.0.1:0 --cert p256.pem --key ca.key
  lacks "$output" Listening
  contains "$output" "not the one that the certificate was issued for"
}
