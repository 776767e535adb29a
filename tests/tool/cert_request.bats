#!/usr/bin/env bats
# ferrule cert request, judged by the openssl command.

load ../support/common

# OpenSSL 3.0 exits with 0 even if the signature is wrong.
openssl_verifies() { contains "$(openssl req -verify -noout "$@" 2>&1)" "verify OK"; }

@test "a request by each type of key verifies, and holds that key" {
  openssl genpkey -algorithm ed25519 -out ed25519.key
  openssl genrsa -traditional -out rsa.key 2048
  for curve in P-256 P-384 P-521; do
    openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:$curve -out $curve.key
  done
  for key in *.key; do
    ferrule cert request --key "$key" --subject CN=device-1 >request.pem
    openssl_verifies -in request.pem
    [[ $(openssl req -in request.pem -noout -subject -nameopt RFC2253) == subject=CN=device-1 ]]
    openssl req -in request.pem -noout -pubkey | cmp - <(openssl pkey -in "$key" -pubout)
  done
}

@test "a CA signs a request, and the certificate passes for the names asked for" {
  openssl req -x509 -newkey ed25519 -nodes -keyout ca.key -subj /CN=CA -out ca.pem 2>/dev/null
  ferrule key generate p256 >device.key
  ferrule cert request --key device.key --subject 'O=Example\, Inc., CN=device-1' --der \
    --name '*.example.com' --name 2001:db8::1 >request.der
  openssl_verifies -in request.der -inform DER
  openssl x509 -req -in request.der -inform DER -CA ca.pem -CAkey ca.key -copy_extensions copy \
    -out device.pem
  contains "$(ferrule cert show device.pem)" 'Subject: O=Example\, Inc., CN=device-1'
  ferrule cert verify --ca ca.pem --name a.example.com device.pem
  ferrule cert verify --ca ca.pem --name 2001:db8::1 device.pem
}

# shellcheck disable=SC2154 # run sets stderr.
@test "a wrong subject, name or key is named, and nothing is printed" {
  ferrule key generate p256 >device.key
  run -2 --separate-stderr ferrule cert request --key device.key --subject device-1
  contains "$stderr" "such as CN=device-1"
  [[ -z $output ]]
  run -2 ferrule cert request --key device.key --subject CN=a --name https://example.com
  contains "$output" "is not a DNS name"
  ferrule key generate x25519 >agreeing.key
  run -1 --separate-stderr ferrule cert request --key agreeing.key --subject CN=a
  contains "$stderr" "the key's type is X25519"
  [[ -z $output ]]
}
