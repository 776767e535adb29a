#!/usr/bin/env bats
# ferrule connect against an nginx of the tests' own.
# shellcheck disable=SC2154 # Set by partners.bash and by run.
load partners
load services

setup_file() {
  make_certificates
  issue device P-256 -CA ca.pem -CAkey ca.key
  head -c 1048576 /dev/urandom >firmware.bin
}

download() { get /firmware.bin "$@" >reply; }
downloaded() { tail -c 1048576 reply | cmp - "$BATS_FILE_TMPDIR/firmware.bin"; }

@test "nginx: HTTPS in both versions, with the server name and a client certificate" {
  nginx_server 'ssl_verify_client on; ssl_client_certificate ca.pem;'
  for version in 1.2 1.3; do
    run -0 get /about --tls "$version" --name server.example --cert device.pem --key device.key
    contains "$output" "TLSv$version name=server.example client=CN=device "
    run -0 get /about --tls "$version"
    contains "$output" "No required SSL certificate was sent"
  done
}

@test "nginx: a saved session is resumed in both versions" {
  nginx_server
  for version in 1.2 1.3; do
    run -0 get /about --tls "$version" --session "session-$version"
    contains "$output" "resumed=."
    run -0 get /about --tls "$version" --session "session-$version"
    contains "$output" "resumed=r"
  done
}

@test "nginx: a megabyte arrives in full records" {
  nginx_server
  for version in 1.2 1.3; do
    download --tls "$version"
    downloaded
  done
}

# The command's receive buffer is the limit and tls::record_overhead, which is 29 bytes.
@test "nginx: a megabyte arrives through a receive buffer of 2 KiB (K9)" {
  nginx_server
  for version in 1.2 1.3; do
    download --tls "$version" --record-limit $((2048 - 29))
    downloaded
  done
}

# nginx has no record_size_limit, and max_fragment_length cannot ask for less than 512 bytes.
@test "nginx: when neither size extension holds, the error gives the size needed (K9)" {
  nginx_server
  # A header and a tag, with the explicit nonce in one version and the content type in the other.
  local -A needed=([1.2]=$((5 + 8 + 16384 + 16)) [1.3]=$((5 + 16384 + 1 + 16)))
  for version in 1.2 1.3; do
    run -1 --separate-stderr download --tls "$version" --record-limit 511
    complains "receive buffer is too small"
    complains "${needed[$version]}"
    complains $((511 + 29))
    download --tls "$version" --record-limit 16384
    downloaded
  done
}
