#!/usr/bin/env bats
# Every suite, group and type of key, against OpenSSL and GnuTLS, in each version and role.
# shellcheck disable=SC2030,SC2031,SC2034,SC2154,SC2317 # exchange.bash shares these, and calls check.
load exchange

key_types=(p256 p384 p521 rsa ed25519)
curves=(x25519 secp256r1 secp384r1 secp521r1)

setup_file() {
  make_certificates
  issue_server p521 P-521 ca
  issue_server rsa rsa:2048 ca
  issue_server ed25519 ed25519 ca
}

# The suites of `version` that ferrule lists, less the three of RFC 8442, which neither partner has.
shared_suites() {
  local filter=(-e _WITH_)
  if [[ $version == *1.3 ]]; then filter+=(-v); fi
  ferrule connect --help | grep -oE 'TLS_\w+' | grep "${filter[@]}" | grep -v ECDHE_PSK_WITH_AES
}

# each_suite FUNCTION: calls it with `suite` set.
each_suite() {
  local count=0
  for suite in $(shared_suites); do
    "$1"
    count=$((count + 1))
  done
  if [[ $version == *1.3 ]]; then ((count >= 5)); else ((count >= 18)); fi
}

ferrule_asks_for_suite() {
  if [[ $suite == *PSK* ]]; then
    call ferrule --suite "$suite" "${ferrule_psk[@]}"
  else
    call ferrule --suite "$suite" --ca ca.pem
  fi
  client_said ", $suite, "
}

openssl_asks_for_suite() {
  if [[ $version == *1.3 ]]; then
    call openssl -ciphersuites "$suite"
  else
    call openssl -cipher "$(awk -v name="$suite" '$1 == name { print $3 }' openssl-names)" "${openssl_psk[@]}"
  fi
  contains "$(last_summary)" "$suite, "
}

gnutls_asks_for_suite() {
  if [[ $suite == *ECDHE_PSK* ]]; then return; fi # The skipped test below.
  local cipher="${suite#*_WITH_}" exchange="${suite%_WITH_*}" priority
  cipher="${cipher#TLS_}" exchange="${exchange#TLS_}"
  cipher="${cipher%_SHA*}"
  priority=":-CIPHER-ALL:+${cipher//_/-}"
  if [[ $version == *1.3 ]]; then
    call gnutls
  else
    priority+=":-KX-ALL:+${exchange//_/-}"
    call gnutls "${gnutls_psk[@]}"
  fi
  contains "$(last_summary)" "$suite, "
}

@test "every suite: OpenSSL serves" {
  check() {
    serve openssl p256 -dcert rsa.pem -dkey rsa.key "${openssl_psk[@]}" -cipher ALL \
      -ciphersuites "$(version=tls1.3 shared_suites | paste -sd:)"
    each_suite ferrule_asks_for_suite
  }
  for_versions check
}

@test "every suite: GnuTLS serves" {
  echo "device-1:$psk_key" >psks
  check() {
    priority=:+AES-128-CCM-8:+AES-256-CCM-8:+PSK:+ECDHE-PSK \
      serve gnutls p256 --x509certfile rsa.pem --x509keyfile rsa.key --pskpasswd psks
    each_suite ferrule_asks_for_suite
  }
  for_versions check
}

@test "every suite: OpenSSL and GnuTLS call" {
  openssl ciphers -stdname ALL >openssl-names
  check() {
    serve ferrule p256 --cert rsa.pem --key rsa.key "${ferrule_psk[@]}"
    each_suite openssl_asks_for_suite
    each_suite gnutls_asks_for_suite
  }
  for_versions check
}

@test "ECDHE with a pre-shared key in version 1.2: GnuTLS calls" {
  skip "gnutls-cli 3.7.9 crashes as it describes such a session, with OpenSSL's server too"
}

@test "every group: the partners serve, with a P-256 certificate" {
  check() {
    for partner in openssl gnutls; do
      serve "$partner" p256
      for group in "${curves[@]}"; do
        call ferrule --ca ca.pem --group "$group"
        client_said ", $group"
      done
    done
  }
  for_versions check
}

@test "every group: the partners call" {
  check() {
    serve ferrule rsa
    for group in "${curves[@]}"; do
      call openssl -groups "${group/x/X}"
      contains "$(last_summary)" ", $group"
      priority=":-GROUP-ALL:+GROUP-${group^^}" call gnutls
      contains "$(last_summary)" ", $group"
    done
  }
  for_versions check
}

@test "a curve that is listed only for the certificate is never used for the key exchange" {
  version=tls1.2
  serve openssl rsa -groups P-256:P-384 -serverpref
  call ferrule --ca ca.pem --group secp384r1
  client_said "trying without"
  client_said ", secp384r1"
  serve openssl p256 -groups P-256
  refused ferrule --ca ca.pem --group x25519
  client_said "trying without"
  client_said handshake_failure

  serve ferrule p256
  call ferrule --ca ca.pem --group secp384r1
  lacks "$said" "trying without"
}

# Version 1.2 would have an Ed25519 client sign the whole transcript, which Ferrule does not keep.
client_key_for() { if [[ $1 == ed25519 && $version == *1.2 ]]; then echo p256; else echo "$1"; fi; }

@test "every type of key, for server and client: the partners serve" {
  check() {
    for type in "${key_types[@]}"; do
      own="$(client_key_for "$type")"
      serve gnutls "$type" --x509cafile ca.pem --require-client-cert --verify-client-cert
      call ferrule --ca ca.pem --cert "$own.pem" --key "$own.key"
      client_said "client certificate"
      if [[ $type/$version == ed25519/dtls1.2 ]]; then continue; fi # The skipped test below.
      serve openssl "$type" -CAfile ca.pem -Verify 1 -verify_return_error
      call ferrule --ca ca.pem --cert "$own.pem" --key "$own.key"
      client_said "client certificate"
      server_said "subject=CN = $own"
    done
  }
  for_versions check
}

@test "an Ed25519 certificate in DTLS 1.2: OpenSSL serves" {
  skip "OpenSSL 3.0 finds no suite for it, with its own client too"
}

@test "every type of key, for server and client: the partners call" {
  check() {
    for type in "${key_types[@]}"; do
      own="$(client_key_for "$type")"
      serve ferrule "$type" --ca ca.pem
      call openssl -cert "$own.pem" -key "$own.key"
      client_said "subject=CN = $type"
      contains "$(last_summary)" "client certificate"
      call gnutls --x509certfile "$own.pem" --x509keyfile "$own.key"
      client_said "subject \`CN=$type'"
      contains "$(last_summary)" "client certificate"
    done
  }
  for_versions check
}

@test "version 1.2 with RSA PKCS #1 signatures, and with the SHA-384 transcript, both ways" {
  version=tls1.2
  for scheme in RSA+SHA256 RSA+SHA384 RSA+SHA512; do
    serve openssl rsa -sigalgs "$scheme"
    call ferrule --ca ca.pem
    serve ferrule rsa
    call openssl -sigalgs "$scheme"
    client_said "Peer signing digest: ${scheme#*+}"
  done
  for type in p256 rsa; do
    serve openssl p256 -cipher ECDHE-ECDSA-AES256-GCM-SHA384 -CAfile ca.pem -Verify 1 \
      -verify_return_error -client_sigalgs RSA+SHA384:ECDSA+SHA384
    call ferrule --ca ca.pem --cert "$type.pem" --key "$type.key"
    server_said "Peer signing digest: SHA384"
    serve ferrule p256 --ca ca.pem --suite TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384
    call openssl -cert "$type.pem" -key "$type.key" -client_sigalgs RSA+SHA384:ECDSA+SHA384
    call gnutls --x509certfile "$type.pem" --x509keyfile "$type.key"
  done
}
