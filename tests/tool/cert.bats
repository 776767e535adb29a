#!/usr/bin/env bats
# ferrule cert show and ferrule cert verify, on files that the openssl command makes.

load ../support/common
load certificates

setup_file() { cd "$BATS_FILE_TMPDIR" && issue_chain; }

setup() {
  common_setup
  cp "$BATS_FILE_TMPDIR"/*.{pem,key} .
}

# refuses PART ARGUMENT...: the command fails, says PART, and prints no data.
refuses() {
  run -1 --separate-stderr ferrule cert "${@:2}"
  # shellcheck disable=SC2154 # Set by run.
  contains "$stderr" "$1"
  [[ -z $output ]]
}

end_of() { date -u -d "$(openssl x509 -in "$1" -noout -enddate | cut -d= -f2) ${2-}" +%FT%TZ; }

@test "cert show prints what OpenSSL put in each certificate" {
  run -0 ferrule cert show chain.pem
  [[ $(grep '^Subject:' <<<"$output") == $'Subject: CN=Leaf\nSubject: CN=Middle' ]]
  contains "$output" 'Issuer: O=Example\, Inc., CN=Root'
  contains "$output" "Not after: $(end_of leaf.pem)"
  contains "$output" "Key: P-256"
  contains "$output" "Signature: ECDSA with SHA-256"
  contains "$output" "CA: yes, path length 0"
  contains "$output" "Names: DNS:example.com, IP:192.0.2.1, IP:2001:db8::1"
  contains "$output" "$(openssl x509 -in leaf.pem -outform DER | sha256sum | cut -c-64)"
}

@test "cert show reads every root of Debian's ca-certificates" {
  local roots=(/usr/share/ca-certificates/mozilla/*.crt)
  [[ -f ${roots[0]} ]] || skip "SKIPPED: ca-certificates is not installed"
  cat "${roots[@]}" >roots.pem
  run -0 ferrule cert show roots.pem
  [[ $(grep -c '^Subject: .' <<<"$output") == "${#roots[@]}" ]]
}

@test "cert show reads algorithms that Ferrule does not have" {
  openssl req -x509 -newkey ed448 -nodes -keyout odd.key -subj /CN=Odd -out odd.pem 2>/dev/null
  run -0 ferrule cert show odd.pem
  contains "$output" "Key: Ed448"
  contains "$output" "Signature: unknown 1.3.101.113"
  issue koblitz /CN=Odd -pkeyopt ec_paramgen_curve:secp256k1
  run -0 ferrule cert show koblitz.pem
  contains "$output" "Key: unknown 1.3.132.0.10"
}

@test "cert show escapes what a terminal would act on" {
  issue odd $'/CN=a\e[2J\nSubject: b'
  run -0 ferrule cert show odd.pem
  [[ ${lines[0]} == 'Subject: CN=a\x1b[2J\x0aSubject: b' ]]
}

@test "cert show goes on past a malformed certificate, and then fails" {
  openssl x509 -in leaf.pem -outform DER | LC_ALL=C sed 's/\x17\x0d[0-9]/\x17\x0dx/' >both.der
  openssl x509 -in root.pem -outform DER >>both.der
  run -1 --separate-stderr ferrule cert show both.der
  contains "$output" "CN=Root"
  contains "$stderr" "certificate 0: the certificate is not well-formed"
}

@test "DER, UTF-16 and standard input give the same result as plain PEM" {
  ferrule cert show chain.pem >expected
  der_of leaf.pem middle.pem >chain.der
  ferrule cert show chain.der | cmp - expected
  for encoding in UTF-16 UTF-16LE UTF-16BE; do
    { echo "Schlüssel – 鍵" && cat leaf.key chain.pem; } | sed 's/$/\r/' |
      iconv -f UTF-8 -t $encoding | ferrule cert show - | cmp - expected
  done
}

@test "a file of another kind is named, with a way to convert it" {
  openssl pkcs12 -export -in leaf.pem -inkey leaf.key -passout pass: -out leaf.p12
  refuses "openssl pkcs12" show leaf.p12
  refuses "a private key, where a certificate belongs" show leaf.key
  for form in PEM DER; do
    openssl crl2pkcs7 -nocrl -certfile chain.pem -outform $form -out chain.p7b
    refuses "openssl pkcs7" show chain.p7b
    openssl req -new -key leaf.key -subj /CN=Leaf -outform $form -out leaf.csr
    refuses "certificate request" show leaf.csr
  done
  : >empty.pem
  refuses "empty.pem: the file is empty" show empty.pem
  refuses "absent.pem" show absent.pem
}

@test "damage to a PEM file is reported with its line" {
  sed '3s/^./!/' chain.pem >damaged.pem
  refuses "damaged.pem, line 3: a PEM block holds something other than base64" show damaged.pem
  head -n -1 chain.pem >cut.pem
  refuses "cut.pem, line $(($(wc -l <leaf.pem) + 1)): a PEM block has no matching END" show cut.pem
}

@test "cert verify accepts a good chain, and says whether it checked a name" {
  cat other.pem root.pem >roots.pem
  for name in example.com EXAMPLE.com. 192.0.2.1 2001:db8:0::1; do
    run -0 ferrule cert verify --ca roots.pem --name $name chain.pem
    [[ $output == "chain.pem: OK for $name" ]]
  done
  run -0 ferrule cert verify --ca root.pem chain.pem
  contains "$output" "no name was checked"
}

@test "cert verify says what it expected and what it found" {
  refuses "issuer O=Example\\, Inc., CN=Root; found only the anchor CN=Other" \
    verify --ca other.pem chain.pem
  refuses "expected the issuer CN=Middle" verify --ca root.pem leaf.pem
  refuses "expected Leaf; found DNS:example.com" verify --ca root.pem --name Leaf chain.pem
  refuses "not a DNS name" verify --ca root.pem --name "" chain.pem
  refuses "expected clientAuth" verify --ca root.pem --purpose client chain.pem
  refuses "up to $(end_of leaf.pem) for CN=Leaf; found 2200-01-01T00:00:00Z" \
    verify --ca root.pem --time 2200-01-01 chain.pem
  refuses "not yet valid" verify --ca root.pem --time 2001-01-01T00:00:00Z chain.pem
  refuses "clock is not set" verify --ca root.pem --time 1970-01-01T00:00:00Z chain.pem
}

@test "--time takes the forms of ISO 8601, and refuses others" {
  for time in 2200-03-01T00:30:00Z "2200-03-01 00:30" 22000301T003000Z 2200-03-01T00:30:00.75Z \
    2200-03-01T02:00:00+01:30 2200-02-28T19:30-05; do
    refuses "found 2200-03-01T00:30:00Z" verify --ca root.pem --time "$time" chain.pem
  done
  for time in "" now 1893456000 2200-02-29 2200-1-1 01/02/2200 2200-01-01T25:00 2200-01-01T10:00+; do
    run -2 ferrule cert verify --ca root.pem --time "$time" chain.pem
    contains "$output" "is not a time"
  done
}

@test "cert verify --crl refuses a revoked leaf or CA, from PEM or DER" {
  list_by middle && list_by root
  ferrule cert verify --ca root.pem --crl middle.crl chain.pem
  ferrule cert verify --ca root.pem --crl middle.crl --crl root.crl --crl-required all chain.pem

  list_by root middle.pem
  cat middle.crl root.crl >both.crl
  refuses "certificate 1: the certificate has been revoked" verify --ca root.pem --crl both.crl chain.pem
  list_by middle leaf.pem
  openssl crl -in middle.crl -outform DER -out middle.der
  refuses "(the leaf): the certificate has been revoked" verify --ca root.pem --crl middle.der chain.pem
}

@test "cert verify --crl names a list that is missing, stale or no list at all" {
  list_by middle && list_by other
  refuses "expected a list from CN=Middle" verify --ca root.pem --crl other.crl chain.pem
  refuses "none for CN=Middle" verify --ca root.pem --crl middle.crl --crl-required all chain.pem
  refuses "the CRL is out of date" \
    verify --ca root.pem --crl middle.crl --time "$(date -u -d '8 days' +%FT%TZ)" chain.pem
  refuses "no certificate revocation list here" verify --ca root.pem --crl root.pem chain.pem
  refuses "this is a certificate revocation list" verify --ca middle.crl chain.pem
}

@test "cert verify --pin takes the digest of a key on the path, as cert show prints it" {
  pin_of() { openssl pkey -in "$1.key" -pubout -outform DER | sha256sum | cut -c-64; }
  contains "$(ferrule cert show middle.pem)" "Key pin: $(pin_of middle)"
  ferrule cert verify --ca root.pem --pin "$(pin_of other)" --pin "$(pin_of middle)" chain.pem
  refuses "no key on the path" verify --ca root.pem --pin "$(pin_of other)" chain.pem
  run -2 ferrule cert verify --ca root.pem --pin abcd chain.pem
}
