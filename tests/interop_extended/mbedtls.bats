#!/usr/bin/env bats
# DTLS 1.2 with Connection ID, against Mbed TLS's ssl_server2 and ssl_client2.
# shellcheck disable=SC2154,SC2317 # datagrams.bash sets the variables, and calls each `exchange`.
load datagrams

setup_file() { make_datagram_certificates; }

psk=000102030405060708090a0b0c0d0e0f
ciphers=(AES_128_GCM_SHA256 AES_256_GCM_SHA384 CHACHA20_POLY1305_SHA256 AES_128_CCM AES_128_CCM_8)
page="Successful connection using"

# An option that is given again replaces these.
mbedtls_server() {
  port="$(free_port)"
  start_server "$port" stdbuf -oL "$source_partners/mbedtls/ssl_server2" dtls=1 \
    server_addr=127.0.0.1 server_port="$port" crt_file=p256.pem key_file=p256.key crt_file2=none \
    key_file2=none ca_file=ca.pem cid=1 cid_val=beef hs_timeout=250-8000 "$@"
}

# It sends a request, and must get it back.
mbedtls_client() {
  run timeout 60 "$source_partners/mbedtls/ssl_client2" dtls=1 server_addr=127.0.0.1 \
    server_port="$port" server_name=server.example auth_mode=required ca_file=ca.pem \
    crt_file=device.pem key_file=device.key cid=1 cid_val=cafe hs_timeout=250-8000 "$@"
  [[ $status == 0 && $output == *$'bytes read\n\nGET / HTTP/1.0'* ]]
}

cid_server() { ferrule_server p256 --dtls 1.2 --cid "$@"; }
ids_both_ways() { on_wire '^client.*cid' && on_wire '^server.*cid'; }

@test "Mbed TLS's server: Connection ID with each cipher" {
  for cipher in "${ciphers[@]}"; do
    mbedtls_server
    relay
    suite="TLS_ECDHE_ECDSA_WITH_$cipher"
    ask 1.2 "$page: ${suite//_/-}" --cid --suite "$suite"
    served "Use of Connection ID has been negotiated"
    ids_both_ways
  done
}

@test "Mbed TLS's client: Connection ID with each cipher" {
  for cipher in "${ciphers[@]}"; do
    cid_server
    relay
    suite="TLS_ECDHE_ECDSA_WITH_$cipher"
    mbedtls_client force_ciphersuite="${suite//_/-}"
    served "$suite"
    ids_both_ways
  done
}

@test "Mbed TLS: an empty ID and one of 32 bytes, in both roles" {
  for id in '' "$psk$psk"; do
    mbedtls_server cid_val="$id"
    relay
    ask 1.2 "$page" --cid
    on_wire '^server.*cid'
    if [[ -n $id ]]; then on_wire '^client.*cid'; else not_on_wire '^client.*cid'; fi

    cid_server
    relay
    mbedtls_client cid_val="$id"
    on_wire '^client.*cid'
    if [[ -n $id ]]; then on_wire '^server.*cid'; else not_on_wire '^server.*cid'; fi
  done
}

@test "Mbed TLS: when either side declines Connection ID, both go without" {
  mbedtls_server cid=0
  relay
  ask 1.2 "$page" --cid
  not_on_wire cid
  ferrule_server p256 --dtls 1.2
  relay
  mbedtls_client
  not_on_wire cid
}

@test "Mbed TLS's client: its address changes, and only with Connection ID does the server follow" {
  cid_server
  relay --move
  mbedtls_client exchanges=3
  on_wire moved

  cid_server
  relay --move
  if mbedtls_client cid=0 read_timeout=1000; then false; fi
  on_wire moved
  contains "$output" timeout
}

@test "Mbed TLS: certificates on both sides through an MTU of 256, in both roles" {
  mbedtls_server mtu=256 auth_mode=required crt_file=rsa.pem key_file=rsa.key
  relay
  ask 1.2 "$page" --cid --mtu 256 "${as_device[@]}"
  served "CN=device"
  (($(longest client) <= 256))

  ferrule_server rsa --dtls 1.2 --cid --mtu 256 --ca ca.pem
  relay
  mbedtls_client mtu=512
  served "Connection ID, client certificate"
  (($(longest server) <= 256))
}

@test "Mbed TLS: max_fragment_length, in both roles" {
  mbedtls_server crt_file=rsa.pem key_file=rsa.key response_size=512
  ask 1.2 "$page" --cid --record-limit 512
  served "Maximum outgoing record payload length is 512"
  ferrule_server rsa --dtls 1.2 --cid
  mbedtls_client max_frag_len=512 request_size=512
  contains "$output" "512 bytes read"
}

@test "Mbed TLS: a pre-shared key, alone and with ECDHE, in both roles" {
  for suite in TLS_PSK_WITH_AES_128_CCM_8 TLS_ECDHE_PSK_WITH_CHACHA20_POLY1305_SHA256; do
    mbedtls_server psk="$psk" psk_identity=sensor
    ask 1.2 "$page: ${suite//_/-}" --cid --psk "$psk" --psk-id sensor --suite "$suite"
    reported "Connection ID"
    cid_server --psk "$psk" --psk-id sensor
    mbedtls_client psk="$psk" psk_identity=sensor force_ciphersuite="${suite//_/-}"
    served "$suite"
  done
}

@test "Mbed TLS: resumption with new IDs, in both roles" {
  for tickets in 1 0; do
    mbedtls_server tickets="$tickets"
    ask 1.2 "$page" --cid --session "session-$tickets"
    ask 1.2 "$page" --cid --session "session-$tickets"
    reported "resumed, Connection ID"
  done
  cid_server
  mbedtls_client reconnect=1
  served "resumed, Connection ID"
}

@test "Mbed TLS's client: it restarts on the same port without closing" {
  cid_server
  mbedtls_client reconnect_hard=1 exchanges=1
  [ "$(grep -c 'bytes read' <<<"$output")" = 2 ]
}

@test "Mbed TLS's server: any one datagram of the handshake is lost" {
  exchange() {
    mbedtls_server auth_mode=required
    relay "${loss[@]}"
    ask 1.2 "$page" --cid "${as_device[@]}"
  }
  with_each_loss 6 exchange
}

@test "Mbed TLS's client: any one datagram of the handshake is lost" {
  exchange() {
    cid_server --ca ca.pem
    relay "${loss[@]}"
    mbedtls_client
  }
  with_each_loss 6 exchange
}
