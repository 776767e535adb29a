#!/usr/bin/env bats
# X25519MLKEM768 against an OpenSSL that has it.
# shellcheck disable=SC2154 # Set by partners.bash and by run.
load partners

setup_file() { make_certificates; }

hybrid_server() {
  need_new_openssl
  port="$(free_port)"
  start_server "$port" "$NEW_OPENSSL" s_server -accept "127.0.0.1:$port" -cert p256.pem \
    -key p256.key -www -groups X25519MLKEM768
}

# hybrid_client GROUPS [OPTION...]: its output is in `reply`.
hybrid_client() {
  : >reply
  # shellcheck disable=SC2094 # The input ends once the output has the echo.
  { echo "there and back" && await reply "there and back"; } |
    timeout 60 "$NEW_OPENSSL" s_client -connect "127.0.0.1:$port" -CAfile ca.pem \
      -verify_return_error -groups "$1" -msg "${@:2}" >reply 2>&1
  contains "$(cat reply)" "there and back"
  contains "$(cat reply)" "Negotiated TLS1.3 group: X25519MLKEM768"
}

hellos_sent() { grep -c '>>>.*ClientHello' reply; }

@test "X25519MLKEM768: the client, with its share sent at once or asked for" {
  hybrid_server
  for first in X25519MLKEM768 x25519; do
    run -0 --separate-stderr get / --group "$first" --group X25519MLKEM768
    contains "$output" "New, TLSv1.3"
    complains ", X25519MLKEM768"
  done
}

@test "X25519MLKEM768: the client resumes, and takes the server's share in small records" {
  hybrid_server
  for outcome in New Reused; do
    run -0 --separate-stderr get / --group X25519MLKEM768 --session session --record-limit 512
    contains "$output" "$outcome, TLSv1.3"
    complains ", X25519MLKEM768"
  done
}

@test "X25519MLKEM768: the server, with the share sent at once or asked for" {
  need_new_openssl
  ferrule_server p256 --group X25519MLKEM768
  hybrid_client X25519MLKEM768
  [ "$(hellos_sent)" = 1 ]
  hybrid_client X25519:X25519MLKEM768
  [ "$(hellos_sent)" = 2 ]
}

@test "X25519MLKEM768: the server resumes, and keeps to small records" {
  need_new_openssl
  ferrule_server p256 --group X25519MLKEM768
  hybrid_client X25519MLKEM768 -maxfraglen 512 -sess_out session
  hybrid_client X25519MLKEM768 -maxfraglen 512 -sess_in session
  contains "$(cat reply)" "Reused, TLSv1.3"
}
