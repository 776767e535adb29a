#!/usr/bin/env bats
# Runs the C API's cases, which are in NAME_test.c, on keys and certificates that OpenSSL makes.
load ../interop/partners

setup_file() {
  bash -c 'source "$0" && build_preset test c_tests' "$FERRULE_ROOT/scripts/lib.sh"
  make_certificates
  issue_server p256 P-256 ca -set_serial 0x1234 -addext extendedKeyUsage=serverAuth
  issue_server p521 P-521 ca
  issue_server ed25519 ed25519 ca
  issue_server rsa rsa:2048 ca
  issue narrow P-256 -addext basicConstraints=CA:TRUE \
    -addext 'nameConstraints=critical,permitted;DNS:inside.example'
  issue_server outsider P-256 narrow
  for name in *.pem; do
    openssl x509 -in "$name" -outform DER -out "${name%.pem}.der"
  done
  for name in p256 p384 p521 ed25519 rsa; do
    openssl pkey -in $name.key -pubout -outform DER -out $name.spki
  done
  openssl dgst -sha256 -binary -out p384.sha256 p384.der
  openssl dgst -sha256 -binary -out p256.pin p256.spki
  cat p256.pem ca.pem >both.pem

  printf 'R\t491231235959Z\t200101000000Z\t1234\tunknown\t/CN=p256\n' >index.txt
  printf '%s\n' '[own]' database=index.txt default_md=sha256 >ca.cnf
  openssl ca -config ca.cnf -name own -cert ca.pem -keyfile ca.key -gencrl -crldays 30 -out crl.pem
  openssl crl -in crl.pem -outform DER -out crl.der
}

cases_of() { cd "$BATS_FILE_TMPDIR" && "$FERRULE_ROOT/build/test/tests/c/c_tests" "$1"; }

@test "C API: TLS" { cases_of tls; }
@test "C API: DTLS" { cases_of dtls; }
@test "C API: the blocking helper" { cases_of blocking; }
@test "C API: certificates and trust" { cases_of certificates; }
@test "C API: keys and signers" { cases_of keys; }
@test "C API: a device, routes and counters" { cases_of device; }
@test "C API: random bytes" { cases_of random; }
@test "C API: with PSA Crypto" { cases_of psa; }
@test "C API: PSA keys that sign for TLS" { cases_of psa_signer; }
@test "C API: bad arguments" { cases_of arguments; }
@test "C API: self-tests and the fatal hook" { cases_of faults; }

@test "C API: every file of cases is run, and every call is in one" {
  for file in "$BATS_TEST_DIRNAME"/*_test.c; do
    grep -qF "{ cases_of $(basename "$file" _test.c); }" "$BATS_TEST_FILENAME"
  done
  cat "$FERRULE_ROOT"/include/ferrule/c/*.h | gcc -x c -fpreprocessed -E - 2>/dev/null |
    grep -oP '\bferrule_\w+(?<!_t)(?=\()' | sort -u >declared
  [ "$(wc -l <declared)" -gt 100 ]
  cat "$BATS_TEST_DIRNAME"/*.c | grep -oP '\bferrule_\w+' | sort -u >used
  run -0 comm -23 declared used
  [ -z "$output" ] || { echo "never called: $output" && false; }
}
