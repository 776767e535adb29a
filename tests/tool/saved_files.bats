#!/usr/bin/env bats
# Every command gives the same result for a file however it was saved, and names one of another kind.
# shellcheck disable=SC2030,SC2031 # Each test has its own output.
load ../support/common
load certificates

setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  issue_chain
  list_by middle
  list_by root
  issue own /CN=Own -pkeyopt ec_paramgen_curve:P-256 -CA middle.pem -CAkey middle.key \
    -addext subjectAltName=DNS:example.com
  # What is needed comes last, so that losing a part shows.
  cat other.pem root.pem >roots.pem
  cat root.crl middle.crl >lists.pem
  cat own.pem own.key middle.pem >own-and-key.pem
  openssl dgst -sha256 -sign own.key -out signature roots.pem
}

setup() {
  common_setup
  cp "$BATS_FILE_TMPDIR"/{*.pem,*.key,signature} .
}

crlf() { sed 's/$/\r/'; }
cr() { tr '\n' '\r'; }
byte_order_marks() { sed 's/^-----BEGIN/\xef\xbb\xbf&/'; }
utf16() { { echo "もも Schlüssel" && cat; } | crlf | iconv -f UTF-8 -t UTF-16; }
utf16_big_endian() { iconv -f UTF-8 -t UTF-16BE; }
# As PowerShell's >> leaves it: the first block is as it was.
utf16_added() { sed -u '/^-----END/q' && iconv -f UTF-8 -t UTF-16LE; }
no_final_newline() { head -c -1; }
trailing_nul() { cat && printf '\0'; }
indented() { sed 's/^/ \t  /; s/$/ /'; }
one_line_each() { sed -z 's/\([^-]\)\n\([^-]\)/\1\2/g'; }
narrow() { sed '/^-/!s/.\{7\}/&\n/g'; }
with_text() { sed 's/^-----BEGIN/0 s:CN = é\n----------\nBag Attributes\n&/; $a bye'; }
ways=(crlf cr byte_order_marks utf16 utf16_big_endian utf16_added no_final_newline trailing_nul
  indented one_line_each narrow with_text)

# save_by WAY: writes the files ca, crl and own.
save_by() {
  "$1" <roots.pem >ca
  "$1" <lists.pem >crl
  "$1" <own-and-key.pem >own
}

use_files() {
  ferrule cert show own
  ferrule cert embed ca
  ferrule cert verify --ca ca --crl crl --crl-required all --name example.com own
  ferrule cert request --key own --subject CN=Own | openssl req -verify -noout -pubkey 2>&1
  ferrule key public own
  ferrule verify --key own --signature signature roots.pem
  ferrule sign --key own roots.pem >ours
  ferrule verify --key own.pem --signature ours roots.pem
}

@test "the commands on keys and certificates" {
  save_by cat
  use_files >expected
  [[ $(grep -c '^Subject\|; until\|OK' expected) == 8 ]]
  for way in "${ways[@]}"; do
    echo "$way"
    save_by "$way"
    use_files >found
    diff expected found
  done
}

@test "connect and serve" {
  local files=(--ca ca --crl crl --cert own --key own)
  for way in "${ways[@]}"; do
    echo "$way"
    save_by "$way"
    port="$(free_port)"
    start_server "$port" "$FERRULE" serve --listen "127.0.0.1:$port" --once "${files[@]}"
    run -0 ferrule connect "127.0.0.1:$port" --name example.com --idle 0 "${files[@]}" <<<hello
    contains "$output" "client certificate"
    contains "$output" hello
  done
}

# names FILE COMPLAINT COMMAND...: each command, with the file for %, fails and says so.
names() {
  local command words
  for command in "${@:3}"; do
    echo "$command"
    read -ra words <<<"${command//%/$1}"
    run -1 --separate-stderr timeout 20 "$FERRULE" "${words[@]}"
    complains "$1"
    complains "$2"
    [[ -z $output ]]
  done
}

@test "an encrypted key, a PKCS #12 file and a key for a certificate are named, with what to do" {
  local serve="serve --listen 127.0.0.1:0" connect
  connect="connect 127.0.0.1:$(free_port)"
  local want_key=("key public %" "sign --key % ca" "verify --key % --signature signature ca"
    "cert request --key % --subject CN=a" "$serve --cert own --key %" "$connect --ca ca --cert own --key %")
  local want_certificate=("cert show %" "cert embed %" "cert verify --ca % own" "cert verify --ca ca %"
    "$serve --cert % --key own" "$serve --ca % --cert own --key own" "$connect --ca %")
  save_by cat

  openssl pkcs8 -topk8 -in own.key -passout pass:word | utf16 >locked.pem
  openssl pkcs8 -topk8 -in own.key -passout pass:word -outform DER -out locked.der
  openssl ec -in own.key -aes128 -passout pass:word 2>/dev/null | cat own.pem - | crlf >older.pem
  for file in locked.pem locked.der older.pem; do
    names "$file" "encrypted private key; decrypt it with: openssl pkey" "${want_key[@]}"
  done

  openssl pkcs12 -export -in own.pem -inkey own.key -passout pass:word -out own.p12
  names own.p12 "PKCS #12 file; convert it with: openssl pkcs12" "${want_key[@]}" \
    "${want_certificate[@]}" "cert verify --ca ca --crl % own"

  openssl pkey -in own.key -outform DER -out key.der
  for file in own.key key.der locked.pem; do
    names "$file" "private key, where a certificate belongs; pass its" "${want_certificate[@]}"
  done
}

@test "the conversions that those messages give work" {
  openssl pkcs12 -export -in own.pem -inkey own.key -passout pass:word -out own.p12
  openssl pkcs12 -nodes -in own.p12 -passin pass:word >converted
  ferrule cert show converted | cmp - <(ferrule cert show own.pem)
  ferrule sign --key converted roots.pem | ferrule verify --key own.pem --signature - roots.pem
}
