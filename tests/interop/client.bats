#!/usr/bin/env bats
# ferrule connect against OpenSSL's and GnuTLS's servers.
# shellcheck disable=SC2154 # Set by partners.bash and by run.
load partners

setup_file() {
  make_certificates
  issue other P-256 -addext basicConstraints=CA:TRUE
  issue rsa-root rsa:4096 -addext basicConstraints=CA:TRUE
  issue rsa-middle rsa:2048 -CA rsa-root.pem -CAkey rsa-root.key -sha384 -addext basicConstraints=CA:TRUE
  issue_server rsa rsa:2048 rsa-middle -sigopt rsa_padding_mode:pss -sigopt rsa_pss_saltlen:digest
  issue_server rsa1024 rsa:1024 ca
  issue_server sha1 P-256 ca -sha1
  cat rsa-root.pem >>ca.pem
}

@test "both: an RSA chain with PKCS #1 and PSS signatures, and each PSS hash in the handshake" {
  for hash in SHA256 SHA384 SHA512; do
    openssl_server rsa -www -cert_chain rsa-middle.pem -sigalgs "RSA-PSS+$hash"
    run -0 get /
    contains "$output" "Shared Signature Algorithms: RSA-PSS+$hash"
  done
  cat rsa-middle.pem >>rsa.pem
  gnutls_server rsa --http
  run -0 get /
  contains "$output" RSA-PSS-RSAE-SHA256
}

@test "both: a HelloRetryRequest" {
  openssl_server p256 -www -groups secp384r1
  run -0 get /
  contains "$output" "Connected: TLS 1.3, TLS_AES_128_GCM_SHA256, secp384r1"
  gnutls_server p256 --http --priority "$(gnutls_priority "${suites[1]}" secp256r1)"
  run -0 get /
  contains "$output" "(ECDHE-SECP256R1)"
}

@test "both: the server name and ALPN arrive, and an address is not sent" {
  gnutls_server p256 --http --alpn h2 --alpn http/1.1
  run -0 get / --name server.example --alpn mqtt --alpn http/1.1
  contains "$output" "Server Name: server.example"
  contains "$output" "ALPN http/1.1"
  run -0 get /
  lacks "$output" "Server Name"
  openssl_server p256 -www -alpn h2
  run -0 get / --alpn h2
  contains "$output" "ALPN h2"
  openssl_server p256 -www -servername server.example -servername_fatal -cert2 p384.pem -key2 p384.key
  run -0 get / --name server.example
  run -1 get / --name other.example
  contains "$output" unrecognized_name
}

@test "OpenSSL: a megabyte arrives whole, in full, small and padded records, after many tickets" {
  head -c 1048576 /dev/urandom >file
  for options in "-num_tickets 20" "-max_send_frag 512" "-record_padding 4096"; do
    # shellcheck disable=SC2086 # Two words.
    openssl_server p256 -WWW $options
    get /file >reply
    tail -c 1048576 reply | cmp - file
  done
}

@test "GnuTLS: a long text is echoed" {
  seq 20000 >text
  gnutls_server p256 --echo --crlf --quiet
  # shellcheck disable=SC2094 # Both only read it.
  connect --idle 1 <text | cmp - text
}

@test "OpenSSL: its key updates are absorbed and answered" {
  openssl_server p256 -msg
  say() { echo "$1" >"$BATS_TEST_TMPDIR/server-input"; }
  converse() {
    await "$server_log" "CIPHER is"
    say K
    await "$server_log" "<<< TLS 1.3, Handshake [length 0005], KeyUpdate"
    say "under new keys"
    await reply "under new keys"
    echo "so is this"
    await "$server_log" "so is this"
  }
  # shellcheck disable=SC2094 # It waits for the reply.
  converse | connect --idle 0 >reply
  [ "$(cat reply)" = "under new keys" ]
  await "$server_log" "so is this"
}

@test "a wrong CA or name, or a weak certificate, is named, and the server gets its alert" {
  openssl_server p256 -www
  run -1 --separate-stderr ferrule connect "127.0.0.1:$port" --ca other.pem </dev/null
  complains CN=ca
  complains CN=other
  await "$server_log" "alert unknown ca"
  run -1 --separate-stderr get / --name wrong.example
  complains wrong.example
  complains server.example
  [[ -z $output ]]
  await "$server_log" "alert bad certificate"

  openssl_server rsa1024 -www -cipher @SECLEVEL=0:ALL
  run -1 get /
  contains "$output" "2048 bits"
  openssl_server sha1 -www -cipher @SECLEVEL=0:ALL
  run -1 get /
  contains "$output" "SHA-1"
}

@test "a server's refusals are told apart" {
  openssl_server p256 -www -tls1_2
  run -1 get / --tls 1.3
  contains "$output" protocol_version
  openssl_server p256 -www -Verify 1
  run -1 get /
  contains "$output" "demands a client certificate"
  openssl_server p256 -www -ciphersuites "${suites[0]}" -alpn h2
  run -1 get / --suite "${suites[1]}"
  contains "$output" handshake_failure
  run -1 get / --alpn mqtt
  contains "$output" no_application_protocol
}

@test "a server that dies without close_notify is a truncation" {
  openssl_server p256
  hang_up() {
    echo hello
    await "$server_log" hello
    kill -KILL "$server_pid"
  }
  cut_off() { hang_up | connect --idle 30; }
  run -1 cut_off
  contains "$output" "without the peer's close_notify"
}

@test "bad addresses and options are refused with a reason" {
  port="$(free_port)"
  run -1 connect
  contains "$output" "Connection refused"
  for address in 127.0.0.1 127.0.0.1:https 127.0.0.1:65536 ::1:443 https://127.0.0.1:443; do
    run -2 ferrule connect "$address" --ca ca.pem
    contains "$output" "is not HOST:PORT"
  done
  run -2 connect --suite RC4
  contains "$output" "${suites[0]}"
  run -2 connect --idle -1
  run -2 connect --tls 1.0
  run -1 ferrule connect "127.0.0.1:$port" --ca ca.key
  contains "$output" "private key"
}
