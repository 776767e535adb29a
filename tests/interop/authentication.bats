#!/usr/bin/env bats
# Who gets in, and who does not: client certificates, pre-shared keys, CRLs and server names.
# shellcheck disable=SC2034,SC2154,SC2317 # exchange.bash shares variables, and calls each check.
load exchange

setup_file() {
  make_certificates
  issue stranger P-256
  issue second P-256 -CA ca.pem -CAkey ca.key -addext subjectAltName=DNS:second.example
  issue_server ed25519 ed25519 ca
}

@test "a client without a certificate, or with a stranger's, is refused" {
  check() {
    serve ferrule p256 --ca ca.pem
    refused openssl
    server_said "the client sent no certificate"
    refused gnutls --x509certfile stranger.pem --x509keyfile stranger.key
    server_said CN=stranger
  }
  for_versions check
}

@test "a partner's refusal of our certificate, or of none, is reported" {
  check() {
    serve openssl p256 -CAfile ca.pem -Verify 1 -verify_return_error
    refused ferrule --ca ca.pem --cert stranger.pem --key stranger.key
    client_said unknown_ca
    serve openssl p256 -CAfile ca.pem -Verify 1 -verify_return_error
    refused ferrule --ca ca.pem
    client_said "client certificate"
  }
  for_versions check
}

@test "a certificate is shown only when asked for, and version 1.2 passes over an Ed25519 one" {
  version=tls1.2
  serve openssl p256
  call ferrule --ca ca.pem --cert p384.pem --key p384.key
  lacks "$said" "client certificate"
  serve openssl p256 -CAfile ca.pem -Verify 1 -verify_return_error
  call ferrule --ca ca.pem --cert ed25519.pem --key ed25519.key --cert p384.pem --key p384.key
  server_said "subject=CN = p384"
}

@test "version 1.3 with a pre-shared key: the partners serve and call" {
  version=tls1.3
  echo "device-1:$psk_key" >psks
  serve openssl stranger "${openssl_psk[@]}"
  call ferrule "${ferrule_psk[@]}"
  serve openssl stranger "${openssl_psk[@]}" -groups P-384
  call ferrule "${ferrule_psk[@]}"
  client_said secp384r1
  priority=:+ECDHE-PSK serve gnutls stranger --pskpasswd psks
  call ferrule "${ferrule_psk[@]}"

  # The partners would refuse this certificate, so only the key can have let them in.
  serve ferrule stranger "${ferrule_psk[@]}"
  call openssl "${openssl_psk[@]}"
  priority=:+ECDHE-PSK call gnutls "${gnutls_psk[@]}"
  client_said "PSK authentication. Connected as 'device-1'"
  priority=:-KX-ALL:+PSK call gnutls "${gnutls_psk[@]}"
  serve ferrule stranger "${ferrule_psk[@]}" --group secp384r1
  call openssl "${openssl_psk[@]}"
}

@test "version 1.2 passes over a hint for the pre-shared key" {
  check() {
    serve openssl stranger "${openssl_psk[@]}" -psk_hint "use device-1"
    call ferrule "${ferrule_psk[@]}" --suite TLS_PSK_WITH_AES_128_GCM_SHA256
    call ferrule "${ferrule_psk[@]}" --suite TLS_ECDHE_PSK_WITH_CHACHA20_POLY1305_SHA256
  }
  for_versions check tls1.2 dtls1.2
}

@test "a wrong pre-shared key or identity is refused, both ways" {
  check() {
    port="$(free_port)"
    options_for ferrule
    start_server "$port" "$FERRULE" serve --listen "127.0.0.1:$port" "${speaks[@]}" "${ferrule_psk[@]}"
    refused openssl -psk "ff$psk_key" -psk_identity device-1
    server_said "pre-shared key"
    refused openssl -psk "$psk_key" -psk_identity device-2
    server_said "check the identity"
    serve openssl stranger "${openssl_psk[@]}"
    refused ferrule --psk "ff$psk_key" --psk-id device-1
    client_said "pre-shared key"
  }
  for_versions check tls1.2 tls1.3
}

@test "the server picks its certificate by the name asked for" {
  check() {
    serve ferrule p256 --cert second.pem --key second.key
    call openssl -servername second.example -verify_hostname second.example
    call gnutls --sni-hostname second.example --verify-hostname second.example
    contains "$(last_summary)" "for second.example"
    call openssl -servername unknown.example
    client_said "subject=CN = p256"
    serve openssl p256 -servername second.example -cert2 second.pem -key2 second.key
    call ferrule --ca ca.pem --name second.example
  }
  for_versions check
}

@test "a revoked certificate is refused in either role" {
  version=tls1.3
  printf '[ca]\ndefault_ca=own\n[own]\ndatabase=index\ndefault_md=sha256\n' >ca.conf
  : >index
  for action in "-revoke p384.pem" "-gencrl -crldays 1 -out list.crl"; do
    # shellcheck disable=SC2086 # Several words.
    openssl ca -config ca.conf -cert ca.pem -keyfile ca.key $action
  done
  serve ferrule p256 --ca ca.pem --crl list.crl
  call openssl -cert p256.pem -key p256.key
  refused openssl -cert p384.pem -key p384.key
  client_said "certificate revoked"
  serve openssl p384
  refused ferrule --ca ca.pem --crl list.crl
  server_said "certificate revoked"
}
