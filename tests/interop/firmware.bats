#!/usr/bin/env bats
# TLS firmware in the simulator: with itself, and through its UART with a partner.
# shellcheck disable=SC2154 # Set by partners.bash and by run.
load partners
load firmware

setup_file() {
  make_certificates
  issue other P-256 -addext basicConstraints=CA:TRUE
  issue_server rsa rsa:2048 ca
}

# fetch [SIMULATOR OPTION...]: earlier settings win.
fetch() {
  "$FERRULE_ROOT/run" board stm32f437 https -- --link "127.0.0.1:$port" "$@" \
    --set name=server.example --set-file ca=ca.pem
}

@test "a client and a server on each part offload all that the part can do" {
  for part in stm32f437 stm32h753; do
    run -0 --separate-stderr "$FERRULE_ROOT/run" board "$part" tls --json
    jq -e '.passed >= 11 and .failed == 0 and .hardware["aes-gcm"] > 1000 and .hardware.sha256 > 100
      and .hardware.random > 0 and .hardware.sha512 == 0' <<<"$output"
  done
}

@test "ten thousand reconnects, dropped at every step, leave the same memory working" {
  run -0 "$FERRULE_ROOT/run" board stm32f437 tls -- --set reconnects=20
  contains "$output" "ok      reconnects"
  run -0 env FERRULE_reconnects=10000 "$FERRULE_ROOT/build/host/tls.elf"
  contains "$output" "ok      reconnects"
}

@test "the firmware fetches full records from OpenSSL, with an RSA certificate too" {
  seq 10000 >file
  for certificate in p256 rsa; do
    openssl_server "$certificate" -WWW
    run -0 fetch --set path=/file
    contains "$output" "Subject: CN=$certificate"
    contains "$output" "$(cat file)"
  done
}

@test "a wrong CA, a wrong name, an expired certificate and an unset clock are four errors" {
  openssl_server p256 -www
  run -1 fetch --set-file ca=other.pem
  contains "$output" "neither in the chain nor a trust anchor"
  run -1 fetch --set name=wrong.example
  contains "$output" "for another name"
  run -1 fetch --time "$(date -d '+60 days' +%s)"
  contains "$output" "has expired"
  run -1 fetch --time 0
  contains "$output" "clock is not set"
  lacks "$output" HTTP/1.0
}

@test "the firmware completes TLS 1.2, TLS 1.3 and DTLS 1.2 with OpenSSL, offloaded" {
  for version in 'TLS 1.2' 'TLS 1.3' 'DTLS 1.2'; do
    openssl_server p256 "-$(tr 'A-Z.' 'a-z_' <<<"${version/ /}")"
    firmware_converses "$version"
    stop_servers
  done
}

@test "the firmware completes DTLS 1.3 with ferrule serve, offloaded" {
  ferrule_server p256 --dtls 1.3
  run -0 firmware_client 'DTLS 1.3'
  was_offloaded 'DTLS 1.3' 'from the firmware'
}

@test "the demo shows its four parts" {
  run -0 "$FERRULE_ROOT/run" demo
  for part in "Jobs that each engine ran" ratio "${suites[@]}" "Subject: O=Ferrule, CN=demo.example" \
    "Hello, STM32" "All four parts passed"; do
    contains "$output" "$part"
  done
}
