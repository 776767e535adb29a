#!/usr/bin/env bats
# Mistakes in the options of connect and serve are named before any socket is opened.
load ../support/common

psk=(--psk 000102030405060708090a0b0c0d0e0f --psk-id device)

# both_refuse REASON OPTION...
both_refuse() {
  run -2 ferrule connect "127.0.0.1:$(free_port)" "${@:2}"
  contains "$output" "$1"
  run -2 timeout 20 "$FERRULE" serve --listen 127.0.0.1:0 "${@:2}"
  contains "$output" "$1"
}

@test "versions, and algorithms that do not go with them" {
  both_refuse "only 1.2 and 1.3" --dtls 1.0
  both_refuse "not both" --tls 1.2 --dtls 1.2
  both_refuse "is not for version 1.2" --tls 1.2 --suite TLS_AES_128_GCM_SHA256
  both_refuse "is not for version 1.3" --dtls 1.3 --suite TLS_PSK_WITH_AES_128_CCM
  both_refuse "is not for version 1.2" --tls 1.2 --group X25519MLKEM768
  both_refuse "need --dtls" --cid
  both_refuse "need --dtls" --mtu 500
}

@test "sizes out of range" {
  both_refuse "256 to 65507" --dtls 1.2 --mtu 255
  both_refuse "64 to 16384" --record-limit 63
  both_refuse "64 to 16384" --record-limit 65600
  both_refuse "1 to 4096" --export label:0
  for text in label :32 label:3x; do both_refuse LABEL:LENGTH --export "$text"; done
}

@test "credentials that are incomplete or malformed" {
  both_refuse "go together" --psk 00
  both_refuse "go together" --psk-id device
  for key in 0 0g "$(printf %0130d 0)"; do both_refuse hexadecimal --psk "$key" --psk-id device; done
  both_refuse "one --key for each --cert" --cert leaf.pem
  both_refuse "--crl needs --ca" --crl list.crl "${psk[@]}"
  run -2 ferrule serve --listen 127.0.0.1:0
  contains "$output" "give --cert and --key, or --psk"
}

@test "a key log that cannot be written" {
  SSLKEYLOGFILE=absent/log run -1 ferrule connect "127.0.0.1:$(free_port)" "${psk[@]}"
  contains "$output" "cannot open SSLKEYLOGFILE 'absent/log'"
}
