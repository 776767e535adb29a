#!/usr/bin/env bats
# Against OpenSSL and GnuTLS: negotiation, exporters, the key log, renegotiation, and limits on size.
# shellcheck disable=SC2034,SC2154,SC2317 # exchange.bash shares variables, and calls each check.
load exchange

setup_file() {
  make_certificates
  # Longer than any of the limits below.
  issue_server large P-256 ca -addext "nsComment=$(printf %02500d 0)"
}

# The one value of 40 bytes in a text.
material_in() { grep -aoiE '(Exported|material): [0-9a-f]{80}$' <<<"$1" | tr A-F a-f | grep -oE '\w{80}'; }

same_material() {
  local clients servers
  clients="$(material_in "$said")"
  servers="$(material_in "$(cat "$server_log")")"
  [ "$clients" = "$servers" ]
}

# The longest record that OpenSSL's -msg has shown arriving, without its header.
longest_record_in() {
  perl -ne 'if (/^<<< .*(RecordHeader|content_type=256)/) {
    $size = hex join "", (split " ", <>)[-2, -1];
    $most = $size if $size > $most;
  } END { print $most // "none" }' "$1"
}

@test "with no version named, the newest that the partner has is spoken" {
  for version in tls1.2 tls1.3; do
    for partner in openssl gnutls; do
      serve "$partner" p256
      contains "$(connect --idle 0 </dev/null 2>&1)" "Connected: TLS ${version#tls}"
      stop_servers
      ferrule_server p256
      call "$partner"
      server_said "TLS ${version#tls}"
    done
  done
  openssl_server p256 -www
  contains "$(get /)" "New, TLSv1.3"
  contains "$(get / --suite TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256)" "New, TLSv1.2"
}

@test "a fallback from a version that both have is refused" {
  version=tls1.2
  ferrule_server p256
  refused openssl -fallback_scsv
  client_said "inappropriate fallback"
}

@test "exported keys equal the partner's" {
  local ferrule=(--export EXPORTER-test:40) openssl=(-keymatexport EXPORTER-test -keymatexportlen 40)
  local gnutls=(--keymatexport EXPORTER-test --keymatexportsize 40)
  check() {
    serve openssl p256 "${openssl[@]}"
    call ferrule --ca ca.pem "${ferrule[@]}"
    same_material
    serve ferrule p256 "${ferrule[@]}"
    call openssl "${openssl[@]}"
    same_material
    priority=:-CIPHER-ALL:+AES-256-GCM
    serve ferrule p256 "${ferrule[@]}"
    call gnutls "${gnutls[@]}"
    same_material
  }
  for_versions check
}

@test "without the extended master secret, version 1.2 connects but neither exports nor resumes" {
  version=tls1.2 priority=:%NO_SESSION_HASH
  serve gnutls p256
  call ferrule --ca ca.pem --session session
  [ ! -s session ]
  refused ferrule --ca ca.pem --export EXPORTER-test:40
  client_said "extended master secret"
  serve ferrule p256
  call gnutls --resume
  lacks "$(last_summary)" resumed
}

@test "the key log equals OpenSSL's" {
  same_logs() {
    grep -q CLIENT_ ours
    diff <(sort ours) <(grep -v '^#' theirs | sort)
    rm ours theirs
  }
  check() {
    serve openssl p256 -keylogfile theirs
    SSLKEYLOGFILE=ours call ferrule --ca ca.pem
    [ "$(stat -c %a ours)" = 600 ]
    same_logs
    SSLKEYLOGFILE=ours serve ferrule p256
    call openssl -keylogfile theirs
    same_logs
  }
  for_versions check
}

@test "renegotiation is refused, in either role" {
  ask_the_server() { echo ping && await reply ping && echo R && await reply "no renegotiation"; }
  ask_the_client() {
    echo ping
    await reply ping
    echo r >server-input
    server_said "no renegotiation"
  }
  # shellcheck disable=SC2094 # They wait for the reply.
  check() {
    serve ferrule p256
    : >reply
    ask_the_server | run_client openssl >reply 2>&1 || true
    grep -q "no renegotiation" reply
    [ "$(grep -c TLS_ "$server_log")" = 1 ]

    serve openssl p256
    : >reply
    ask_the_client | run_client ferrule --ca ca.pem >reply 2>&1 || true
    grep -q "no renegotiation" "$server_log"
  }
  for_versions check tls1.2 dtls1.2
}

@test "max_fragment_length: OpenSSL keeps to ours, and we to its, in the handshake too" {
  padding="$(printf %03000d 0)"
  check() {
    serve openssl large -CAfile ca.pem -Verify 1 -msg -msgfile messages
    call ferrule --ca ca.pem --cert large.pem --key large.key --record-limit 512
    serve ferrule large
    call openssl -maxfraglen 512 -msg -msgfile messages
    # The fragment, with at most a nonce and a tag.
    (($(longest_record_in messages) > 512 && $(longest_record_in messages) <= 512 + 24))
  }
  for_versions check tls1.2 tls1.3
  version=dtls1.2 padding=
  serve openssl large
  call ferrule --ca ca.pem --record-limit 512
  serve ferrule large
  call openssl -maxfraglen 512
}

@test "record_size_limit: GnuTLS keeps to ours, and we to its" {
  # Either side ends the connection at a record that is over its limit. gnutls-cli sends no more of
  # a line than one record holds, so in its case only the certificates of version 1.3 are long.
  check() {
    local padding
    serve ferrule large --record-limit 700 --ca ca.pem
    call gnutls --x509certfile large.pem --x509keyfile large.key
    call gnutls --x509certfile large.pem --x509keyfile large.key --recordsize 600
    padding="$(printf %03000d 0)"
    serve gnutls large
    call ferrule --ca ca.pem --record-limit 700
    serve gnutls large --recordsize 700
    call ferrule --ca ca.pem --cert large.pem --key large.key
  }
  for_versions check
}

@test "a megabyte arrives through a 2 KiB buffer, and a limit that is ignored names the size needed" {
  head -c 1048576 /dev/urandom >file
  openssl_server p256 -WWW
  for number in 1.2 1.3; do
    get /file --tls "$number" --record-limit 2048 | tail -c 1048576 | cmp - file
  done
  # max_fragment_length cannot ask for so little.
  run -1 get /file --tls 1.2 --record-limit 500
  contains "$output" "expected at least 16413 bytes"
}

@test "DTLS with the smallest MTUs, and long certificates both ways" {
  version=dtls1.2
  local ferrule=(--mtu 256 --ca ca.pem --cert large.pem --key large.key)
  serve openssl large -mtu 256 -CAfile ca.pem -Verify 1 -verify_return_error
  call ferrule "${ferrule[@]}"
  serve gnutls large --mtu 256 --x509cafile ca.pem --require-client-cert --verify-client-cert
  call ferrule "${ferrule[@]}"
  serve ferrule large --mtu 256 --ca ca.pem
  call openssl -mtu 256 -cert large.pem -key large.key
  call gnutls --mtu 256 --x509certfile large.pem --x509keyfile large.key
}

@test "DTLS goes on without Connection ID when the partner has none" {
  version=dtls1.2
  for partner in openssl gnutls; do
    serve "$partner" p256
    call ferrule --ca ca.pem --cid
    lacks "$said" "Connection ID"
    serve ferrule p256 --cid
    call "$partner"
    lacks "$(last_summary)" "Connection ID"
  done
}
