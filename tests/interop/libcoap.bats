#!/usr/bin/env bats
# CoAP over DTLS 1.2, against libcoap's programs on OpenSSL and on GnuTLS.
# shellcheck disable=SC2154 # Set by partners.bash and by run.
load partners
load services

setup_file() {
  make_certificates
  issue device P-256 -CA ca.pem -CAkey ca.key
}

secret=0123456789abcdef
with_psk=(--psk 30313233343536373839616263646566 --psk-id sensor)

# RFC 7252, section 3: a confirmable GET of "/", which is acknowledged with 2.05 Content.
coap_get() {
  : >reply
  # shellcheck disable=SC2094 # The input ends once the output has the answer.
  { printf '\x40\x01id' && await reply libcoap; } |
    ferrule connect "127.0.0.1:$port" --dtls 1.2 --idle 0 "$@" >reply 2>report
  [ "$(head -c 4 reply)" = $'\x60\x45id' ]
}

# coap_put LIBRARY OPTION...: an echo is no answer in CoAP, so the client ends up waiting. Its log
# shows that its request came back to it, decrypted.
coap_put() {
  stdbuf -oL "coap-client-$1" -v 7 -B 60 -N -m put -e 21.5C "${@:2}" "coaps://127.0.0.1:$port/t" \
    >client.log 2>&1 3>&- &
  server_pids+=($!)
  await client.log "DTLS: received"
  await client.log "c:4.04"
  [ "$(grep -c "c:PUT .*21.5C" client.log)" -ge 2 ]
}

@test "libcoap's server: a GET with a pre-shared key, in CoAP's mandatory suite too" {
  for library in openssl gnutls; do
    coap_server "$library" -k "$secret"
    coap_get "${with_psk[@]}"
    coap_get "${with_psk[@]}" --suite TLS_PSK_WITH_AES_128_CCM_8
  done
}

@test "libcoap's server: a GET with certificates on both sides, in CoAP's mandatory suite too" {
  for library in openssl gnutls; do
    coap_server "$library" -c p256.pem -j p256.key -C ca.pem
    for suite in AES_128_GCM_SHA256 AES_128_CCM_8; do
      coap_get --ca ca.pem --cert device.pem --key device.key --suite "TLS_ECDHE_ECDSA_WITH_$suite"
      contains "$(cat report)" "client certificate"
    done
  done
}

@test "libcoap's client: a PUT with a pre-shared key" {
  for library in openssl gnutls; do
    port="$(free_port)"
    start_server "$port" "$FERRULE" serve --listen "127.0.0.1:$port" --dtls 1.2 "${with_psk[@]}"
    coap_put "$library" -k "$secret" -u sensor
    await "$server_log" _PSK_WITH_
  done
}

@test "libcoap's client: a PUT with certificates on both sides" {
  for library in openssl gnutls; do
    ferrule_server p256 --dtls 1.2 --ca ca.pem
    coap_put "$library" -c device.pem -j device.key -C ca.pem
    await "$server_log" "client certificate"
  done
}
