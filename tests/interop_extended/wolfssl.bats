#!/usr/bin/env bats
# DTLS 1.3 with Connection ID above all, against wolfSSL's example programs.
# shellcheck disable=SC2154,SC2317 # datagrams.bash sets the variables, and calls each `exchange`.
load datagrams
load ../interop/firmware

setup_file() { make_datagram_certificates; }

wolfssl="$source_partners/wolfssl"
greeting="I hear you"
declare -gA wolfssl_suite=([TLS_AES_128_GCM_SHA256]=TLS13-AES128-GCM-SHA256
  [TLS_AES_256_GCM_SHA384]=TLS13-AES256-GCM-SHA384 [TLS_AES_128_CCM_SHA256]=TLS13-AES128-CCM-SHA256
  [TLS_AES_128_CCM_8_SHA256]=TLS13-AES128-CCM-8-SHA256)
chacha=TLS13-CHACHA20-POLY1305-SHA256
# The key that is built into both programs.
with_psk=(--psk "$(printf '0123456789abcdef%.0s' 1 2 3 4)" --psk-id Client_identity)

# An option that is given again replaces these. Without -d it demands a certificate.
wolfssl_server() {
  ln -sfn "$wolfssl/certs" certs
  port="$(free_port)"
  start_server "$port" stdbuf -oL "$wolfssl/server" -u -v 4 -p "$port" -c p256.pem -k p256.key \
    -A ca.pem --cid SS "$@"
}

# It sends a greeting, and must get it back.
wolfssl_client() {
  ln -sfn "$wolfssl/certs" certs
  run timeout "${patience-60}" "$wolfssl/client" -u -v 4 -h 127.0.0.1 -p "$port" -A ca.pem \
    -c device.pem -k device.key --cid CC "$@"
  [[ $status == 0 && $output == *"hello wolfssl!"* ]] ||
    { tail -n 30 "$server_log" ${wire:+"$wire"} && false; }
}

# need_fixed_release FAULT: 5.7.2 has it, and 5.9.2 does not.
need_fixed_release() {
  local version
  version="$(<"$wolfssl/version")"
  printf '%s\n' 5.9.2 "$version" | sort -C -V || skip "wolfSSL $version $1; try --release sid"
}

cid_server() { ferrule_server p256 --dtls 1.3 --cid "$@"; }
ids_both_ways() { on_wire '^client.*cid' && on_wire '^server.*cid'; }

@test "wolfSSL's server: Connection ID with each AES suite" {
  for suite in "${!wolfssl_suite[@]}"; do
    wolfssl_server -d -l "${wolfssl_suite[$suite]}"
    relay
    ask 1.3 "$greeting" --cid --suite "$suite"
    reported "DTLS 1.3, $suite"
    served "CID extension was negotiated"
    ids_both_ways
  done
}

@test "wolfSSL's client: Connection ID with each AES suite" {
  for suite in "${!wolfssl_suite[@]}"; do
    cid_server --suite "$suite"
    relay
    wolfssl_client -l "${wolfssl_suite[$suite]}"
    served "DTLS 1.3, $suite"
    contains "$output" "CID extension was negotiated"
    ids_both_ways
  done
}

@test "wolfSSL: Connection ID with ChaCha20, in both roles" {
  need_fixed_release "cannot send data with ChaCha20 and an ID of 8 bytes, even to itself"
  wolfssl_server -d -l "$chacha"
  relay
  ask 1.3 "$greeting" --cid
  ids_both_ways
  cid_server
  relay
  wolfssl_client -l "$chacha"
  ids_both_ways
}

@test "wolfSSL: ChaCha20, and no Connection ID when Ferrule uses none, in both roles" {
  wolfssl_server -d -l "$chacha"
  relay
  ask 1.3 "$greeting"
  not_on_wire cid
  ferrule_server p256 --dtls 1.3
  relay
  wolfssl_client -l "$chacha"
  not_on_wire cid
}

@test "wolfSSL's client: the cookie comes with a change of group" {
  cid_server --group secp384r1
  wolfssl_client -J
  served secp384r1
}

@test "wolfSSL's client: its address changes, and only with Connection ID does the server follow" {
  cid_server
  relay --move
  wolfssl_client
  on_wire moved

  ferrule_server p256 --dtls 1.3
  relay --move
  if patience=3 wolfssl_client; then false; fi
  on_wire moved
  served "DTLS 1.3"
}

@test "wolfSSL: certificates on both sides through an MTU of 256, in both roles" {
  wolfssl_server -c rsa.pem -k rsa.key -F
  relay
  ask 1.3 "$greeting" --cid --mtu 256 "${as_device[@]}"
  reported "client certificate"
  (($(longest client) <= 256))

  ferrule_server rsa --dtls 1.3 --cid --mtu 256 --ca ca.pem
  relay
  wolfssl_client
  served "Connection ID, client certificate"
  (($(longest server) <= 256))
}

@test "wolfSSL: a pre-shared key, in both roles" {
  wolfssl_server -s
  ask 1.3 "$greeting" --cid "${with_psk[@]}" "${by_key_alone[@]}"
  psk_server --dtls 1.3 --cid "${with_psk[@]}"
  wolfssl_client -s --openssl-psk -l TLS13-AES128-GCM-SHA256
  served "Connection ID"
}

@test "wolfSSL's server: resumption" {
  wolfssl_server -d -r
  ask 1.3 "$greeting" --cid --session session
  ask 1.3 "$greeting" --cid --session session
  reported resumed
}

@test "wolfSSL's client: resumption" {
  need_fixed_release "wants its legacy_session_id echoed, which RFC 9147, section 5, forbids"
  cid_server
  wolfssl_client -r
  contains "$output" "reused session id"
  served resumed
}

# The relay shows an epoch's low two bits, so the first new one is 0.
@test "wolfSSL: it updates its keys and asks Ferrule to, in both roles" {
  wolfssl_server -d -U -w
  relay
  { echo before && await "$wire" "epoch 0" && echo after; } | connect --dtls 1.3 --cid --idle 0 >answer
  contains "$(cat answer)" "$greeting"
  served "Bidirectional shutdown complete"
  on_wire '^server.*epoch 0'
  on_wire '^client.*epoch 0'
  cid_server
  relay
  wolfssl_client -I -w
  contains "$output" "Bidirectional shutdown complete"
  on_wire '^server.*epoch 0'
  on_wire '^client.*epoch 0'
}

@test "wolfSSL's server: any one datagram of the handshake is lost" {
  exchange() {
    wolfssl_server
    relay "${loss[@]}"
    ask 1.3 "$greeting" --cid "${as_device[@]}"
  }
  with_each_loss 11 exchange
}

@test "wolfSSL's client: any one datagram of the handshake is lost" {
  exchange() {
    cid_server --ca ca.pem
    relay "${loss[@]}"
    wolfssl_client
  }
  with_each_loss 8 exchange
}

@test "wolfSSL: DTLS 1.2 with Connection ID and a change of address, in both roles" {
  need_fixed_release "has no Connection ID in DTLS 1.2"
  wolfssl_server -v 3
  relay
  ask 1.2 "$greeting" --cid "${as_device[@]}"
  ids_both_ways
  ferrule_server p256 --dtls 1.2 --cid --ca ca.pem
  relay --move
  wolfssl_client -v 3
  ids_both_ways
  on_wire moved
}

@test "wolfSSL's server: the firmware completes DTLS 1.3 with it, offloaded" {
  wolfssl_server -d -e -l TLS13-AES128-GCM-SHA256
  run -0 firmware_client 'DTLS 1.3'
  was_offloaded 'DTLS 1.3' 'from the firmware'
}

@test "wolfSSL's server: it has neither size extension, so the error gives the size needed (K9)" {
  ln -s "$wolfssl/certs" certs
  port="$(free_port)"
  start_server "$port" "$wolfssl/server" -v 4 -p "$port" -c p256.pem -k p256.key -d -e
  printf '%010000d' 0 >text
  run -1 --separate-stderr connect --record-limit $((2048 - 29)) <text
  complains "expected at least $((5 + 10000 + 1 + 16)) bytes, found 2048"
}

@test "wolfSSL: ECDHE with a pre-shared key and AES-GCM (RFC 8442) in DTLS 1.2, in both roles" {
  ln -s "$wolfssl/certs" certs
  local theirs=(-u -v 3 -s -l ECDHE-PSK-AES128-GCM-SHA256)
  local ours=(--psk 1a2b3c4d --psk-id Client_identity --suite TLS_ECDHE_PSK_WITH_AES_128_GCM_SHA256)
  port="$(free_port)"
  start_server "$port" "$wolfssl/server" -p "$port" "${theirs[@]}"
  ask 1.2 "$greeting" "${ours[@]}"
  psk_server --dtls 1.2 "${ours[@]}"
  run -0 timeout 60 "$wolfssl/client" -h 127.0.0.1 -p "$port" "${theirs[@]}"
  contains "$output" "hello wolfssl!"
}
