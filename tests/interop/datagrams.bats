#!/usr/bin/env bats
# How ferrule serve and ferrule connect handle UDP: many clients, lost datagrams, and new addresses.
# shellcheck disable=SC2034,SC2154,SC2317 # exchange.bash shares variables, and calls each check.
load exchange

setup_file() { make_certificates; }

both_versions=(dtls1.2 dtls1.3)

# stay NAME [OPTION...]: a client that stays connected. It sends what is written to the file NAME,
# and prints to NAME.out.
stay() {
  mkfifo "$1"
  options_for ferrule
  "$FERRULE" connect "127.0.0.1:$port" --ca ca.pem "${speaks[@]}" "${@:2}" <>"$1" >"$1.out" 2>&1 3>&- &
  server_pids+=($!)
  await "$1.out" Connected
}

# echoes NAME TEXT
echoes() { echo "$2" >"$1" && await "$1.out" "$2"; }

@test "several clients at a time each get their own echo, with and without Connection ID" {
  check() {
    serve ferrule p256 --cid
    stay "one-$version" --cid
    stay "two-$version"
    stay "three-$version" --cid
    for name in three one two; do echoes "$name-$version" "from $name"; done
    [ "$(cat ./*"-$version.out" | grep -c from)" = 3 ]
    [ "$(grep -c "Connection ID" "$server_log")" = 2 ]
  }
  for_versions check "${both_versions[@]}"
}

@test "with Connection ID, the answer follows the client to a new port" {
  check() {
    serve ferrule p256 --cid
    relay --move
    call ferrule --ca ca.pem --cid
    client_said "Connection ID"
    grep moved "$wire"
  }
  for_versions check "${both_versions[@]}"
}

@test "a client that restarts at the same address is served, and one that fails displaces nobody" {
  check() {
    serve ferrule p256
    relay
    stay "first-$version"
    refused ferrule --ca ca.pem --name wrong.example
    echoes "first-$version" "still here"
    server_said bad_certificate
    call ferrule --ca ca.pem
  }
  for_versions check "${both_versions[@]}"
}

@test "the input waits for a lost last flight, so it is not lost too" {
  version=dtls1.3
  serve ferrule p256
  relay --drop 1 --among "client.*epoch 2"
  call ferrule --ca ca.pem
  grep lost "$wire"
}

@test "a lost last flight is made good with OpenSSL and GnuTLS, in either role" {
  version=dtls1.2
  for partner in openssl gnutls; do
    serve "$partner" p256
    relay --drop 3 --among client
    call ferrule --ca ca.pem
    grep lost "$wire"
    serve ferrule p256
    relay --drop 3 --among server
    call "$partner"
    grep lost "$wire"
  done
}

@test "a long input comes back whole, in datagrams within --mtu" {
  seq 10000 >text
  check() {
    serve ferrule p256 --mtu 300 --once
    relay
    # shellcheck disable=SC2094 # The input ends once the output is whole.
    { cat text && await reply 10000; } | run_client ferrule --ca ca.pem --mtu 400 >reply
    cmp text reply
    [ "$(awk '$1 == "server" { print $2 }' "$wire" | sort -n | tail -n 1)" = 300 ]
    [ "$(awk '$1 == "client" { print $2 }' "$wire" | sort -n | tail -n 1)" = 400 ]
    rm reply
  }
  for_versions check "${both_versions[@]}"
}

@test "a hello in fragments, a saved session, and CCM-8 only by name" {
  version=dtls1.3
  serve ferrule p256 --suite TLS_AES_128_CCM_8_SHA256
  call ferrule --ca ca.pem --suite TLS_AES_128_CCM_8_SHA256 --group X25519MLKEM768 --mtu 256 --session session
  client_said X25519MLKEM768
  call ferrule --ca ca.pem --suite TLS_AES_128_CCM_8_SHA256 --session session
  client_said resumed
  refused ferrule --ca ca.pem
  server_said "none of the listed cipher suites"
}

@test "with --once the server ends with its client, or closes one that is idle" {
  version=dtls1.2
  serve ferrule p256 --once
  call ferrule --ca ca.pem
  wait_for_server
  [ "$server_status" = 0 ]
  serve ferrule p256 --once --idle 0.2
  run -0 timeout 60 "$FERRULE" connect "127.0.0.1:$port" --dtls 1.2 --ca ca.pem --idle 100 </dev/null
  serve ferrule p256 --once
  version=dtls1.3 refused ferrule --ca ca.pem
  wait_for_server
  [ "$server_status" = 1 ]
}

@test "a closed or silent port is reported, and stray datagrams do not end the server" {
  version=dtls1.3 port="$(free_port)"
  run -1 run_client ferrule --ca ca.pem
  contains "$output" "Connection refused"
  serve ferrule p256 --once
  echo "GET /" >"/dev/udp/127.0.0.1/$port"
  call ferrule --ca ca.pem
  relay
  run -1 run_client ferrule --ca ca.pem --timeout 0.3
  contains "$output" "no answer at ServerHello"
}
