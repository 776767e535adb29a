#!/usr/bin/env bats
# DTLS 1.3 against NSS: Debian's tstclnt on newer libraries, since Debian 12's speak only a draft.
# shellcheck disable=SC2154,SC2317 # datagrams.bash sets the variables, and calls each `exchange`.
load datagrams
load ../interop/firmware

libraries="${FERRULE_NSS_ENV:-$cache/nss}/lib"
psk=000102030405060708090a0b0c0d0e0f

setup_file() {
  make_datagram_certificates
  mkdir db
  certutil -N -d sql:db --empty-password
  certutil -A -d sql:db -n ca -t CT,, -i ca.pem
  for name in p256 rsa device; do
    openssl pkcs12 -export -in "$name.pem" -inkey "$name.key" -name "$name" -passout pass: -out p12
    pk12util -i p12 -d sql:db -W '' >/dev/null
  done
}

# nss ROLE OPTION...: its output is in `nss.log`, and what is written to `nss-input` is sent. It
# never ends by itself, and spins if its input does.
nss() {
  [[ -f $libraries/libssl3.so ]] || skip "there is no NSS 3.118; ./run interop installs it if micromamba is there"
  rm -f nss-input nss.log && mkfifo nss-input
  LD_LIBRARY_PATH="$libraries" stdbuf -oL tstclnt -P "$1" -h 127.0.0.1 -p "$port" \
    -d "sql:$BATS_FILE_TMPDIR/db" -V tls1.3:tls1.3 "${@:2}" <>nss-input >nss.log 2>&1 3>&- &
  server_pid=$!
  server_pids+=("$server_pid")
}

nss_server() {
  port="$(free_port)" server_log=nss.log
  nss server -n "$@"
  until port_in_use "$port"; do kill -0 "$server_pid" && sleep 0.02; done
}

# The server may be given its answer only after the handshake.
ask_nss() {
  { await nss.log ping && echo pong >nss-input; } 3>&- &
  ask 1.3 pong "$@"
  wait $!
}

nss_client() {
  nss client "$@"
  served "DTLS 1.3" # Data that overtakes the Finished may be dropped.
  echo "there and back" >nss-input
  await nss.log "there and back" || { tail -n 30 "$server_log" ${wire:+"$wire"} && false; }
}

declare -gA code_of=([TLS_AES_128_GCM_SHA256]=1301 [TLS_AES_256_GCM_SHA384]=1302
  [TLS_CHACHA20_POLY1305_SHA256]=1303)
declare -gA nss_group=([x25519]=x25519 [secp256r1]=P256 [secp384r1]=P384 [secp521r1]=P521)

@test "NSS: each suite, in both roles" {
  for suite in "${!code_of[@]}"; do
    nss_server p256 -c ":${code_of[$suite]}"
    ask_nss
    reported "DTLS 1.3, $suite"
    ferrule_server p256 --dtls 1.3
    nss_client -c ":${code_of[$suite]}"
    served "DTLS 1.3, $suite"
    stop_servers
  done
}

@test "NSS: each curve, asked for by the server, in both roles" {
  for group in "${!nss_group[@]}"; do
    nss_server p256 -I "${nss_group[$group]}"
    ask_nss
    reported "$group"
    ferrule_server p256 --dtls 1.3 --group "$group"
    nss_client -I x25519,P256,P384,P521
    served "$group"
    stop_servers
  done
}

@test "NSS's server: X25519MLKEM768, with the ClientHello in fragments" {
  for mtu in 1200 256; do
    nss_server p256
    relay
    ask_nss --group X25519MLKEM768 --mtu "$mtu"
    reported X25519MLKEM768
    (($(longest client) <= mtu))
    [[ $(sed -n 2p "$wire") == client* ]]
  done
}

@test "NSS's client: X25519MLKEM768, with the ClientHello in fragments" {
  for mtu in 1200 256; do
    ferrule_server p256 --dtls 1.3 --group X25519MLKEM768 --mtu "$mtu"
    relay
    nss_client
    served X25519MLKEM768
    (($(longest server) <= mtu))
    # Its second hello, with the cookie, is too long for one datagram.
    [[ $(uniq -c -w 6 "$wire" | awk 'NR == 3 { print $1 }') -ge 2 ]]
  done
}

@test "NSS: an RSA server, and its client's certificate" {
  nss_server rsa
  ask_nss --mtu 256
  ferrule_server rsa --dtls 1.3 --ca ca.pem --mtu 256
  nss_client -n device
  served "client certificate"
}

@test "NSS: a pre-shared key, in both roles" {
  nss_server p256 -z "0x$psk:sensor"
  ask_nss --psk "$psk" --psk-id sensor "${by_key_alone[@]}"
  psk_server --dtls 1.3 --psk "$psk" --psk-id sensor
  nss_client -z "0x$psk:sensor"
}

@test "NSS: both sides export the same keys, in both roles" {
  exported() { sed -n 's/.*Exported: //p' "$1"; }
  by_nss() { tr -d ' :\n' <nss.log; }
  nss_server p256 -x EXPORTER-test:32
  ask_nss --export EXPORTER-test:32
  reported Exported
  contains "$(by_nss)" "$(exported report)"
  ferrule_server p256 --dtls 1.3 --export EXPORTER-test:32
  nss_client -x EXPORTER-test:32
  served Exported
  contains "$(by_nss)" "$(exported "$server_log")"
}

@test "NSS: it keeps to record_size_limit, in both roles" {
  nss_server rsa
  ask_nss --record-limit 200
  ferrule_server p256 --dtls 1.3 --ca ca.pem --record-limit 200
  nss_client -n device
}

@test "NSS's server: any one datagram of the handshake is lost" {
  exchange() {
    nss_server rsa
    relay "${loss[@]}"
    ask_nss --group X25519MLKEM768
  }
  with_each_loss 6 exchange
}

# It never sends its second hello again, to its own server either, so its hellos are spared.
@test "NSS's client: any one datagram of the handshake but its hellos is lost" {
  exchange() {
    ferrule_server rsa --dtls 1.3 --ca ca.pem --mtu 600
    relay "${loss[@]}" --among 'server|epoch'
    nss_client -n device
  }
  with_each_loss 7 exchange
}

@test "NSS's server: firmware on the STM32F437 completes DTLS 1.3, offloaded" {
  nss_server p256
  firmware_converses 'DTLS 1.3' nss-input
}
