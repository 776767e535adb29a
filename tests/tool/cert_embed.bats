#!/usr/bin/env bats
# ferrule cert embed: its output is compiled, as C and as C++.

load ../support/common
load certificates

strict=(-Wall -Wextra -Wpedantic -Wconversion -Wtrigraphs -Werror)

setup_file() { cd "$BATS_FILE_TMPDIR" && issue_chain; }

setup() {
  common_setup
  cp "$BATS_FILE_TMPDIR"/*.{pem,key} .
}

# bytes_in SOURCE SYMBOL: the array, as a C99 program that only declares it finds it.
bytes_in() {
  gcc -std=c99 "${strict[@]}" -o dump "$1" -x c - <<END && ./dump
#include <stdint.h>
#include <stdio.h>
extern const uint8_t $2[];
extern const size_t $2_size;
int main(void) { return fwrite($2, 1, $2_size, stdout) == 0; }
END
}

@test "compiled alone, as C99 or C++, it holds the certificates' DER and no key, in read-only memory" {
  cat other.pem root.key root.pem | ferrule cert embed - --symbol my_roots >roots.c
  bytes_in roots.c my_roots | cmp - <(der_of other.pem root.pem)
  g++ -std=c++11 "${strict[@]}" -c -x c++ roots.c -o roots.o
  bytes_in roots.o my_roots | cmp - <(der_of other.pem root.pem)
  [[ $(nm roots.o | cut -d' ' -f2-) == $'R my_roots\nR my_roots_size' ]]
  grep -q 'O=Example\\, Inc., CN=Root; P-256; until 2' roots.c
}

@test "included in C++, it makes a constant policy that verifies a chain" {
  cat other.pem root.pem | ferrule cert embed - >anchors.h
  g++ -std=c++20 "${strict[@]}" -I. -I"$FERRULE_ROOT/include" -o verify -x c++ - \
    -x none "$(dirname "$FERRULE")/libferrule.a" <<'END'
#include <cstdio>
#include "anchors.h"
#include "ferrule/pki/chain_verifier.hpp"
using namespace ferrule;
constexpr std::array schemes{&pki::ecdsa_p256_sha256};
constexpr pki::ChainPolicy policy{pki::TrustAnchors{trust_anchors}, schemes, pki::TimePolicy::unchecked()};
int main() {
  static std::uint8_t chain[4096], workspace[pki::ChainVerifier::workspace_for(schemes, 3)];
  const pki::Bundle bundle{Bytes{chain, std::fread(chain, 1, sizeof chain, stdin)}};
  std::puts(message(pki::verify_chain(policy, "example.com", bundle, workspace)));
}
END
  [[ $(der_of leaf.pem middle.pem | ./verify) == success ]]
  issue stranger /CN=Leaf -addext subjectAltName=DNS:example.com
  contains "$(der_of stranger.pem | ./verify)" "not a trust anchor"
}

@test "no subject gets out of its comment" {
  local subject subjects=('*\/ 1, \/*' '*\/*\/' $'a*\\\\\n\\/ 2,' $'a*??\\/\n\\/ 3,' '???)' $'\xe2\x80\xae\e[2J\r' "a\\\\")
  for subject in "${subjects[@]}"; do
    issue odd "/CN=$subject"
    cat odd.pem >>all.pem
    der_of odd.pem >>all.der
  done
  ferrule cert embed all.pem >odd.c
  bytes_in odd.c trust_anchors | cmp - all.der
  [[ $(grep -c '^    /\* CN=.* \*/$' odd.c) == "${#subjects[@]}" ]]
  run -1 env LC_ALL=C grep '[^ -~]\|??' odd.c
}

@test "a symbol that is no C name, and a certificate that cannot be read, write nothing" {
  for symbol in "" 1st my-roots 'a[1]; int b' é; do
    run -2 --separate-stderr ferrule cert embed root.pem --symbol "$symbol"
    complains "is not a C name"
    [[ -z $output ]]
  done
  { der_of root.pem && der_of leaf.pem | LC_ALL=C sed 's/\x17\x0d[0-9]/\x17\x0dx/'; } >both.der
  run -1 --separate-stderr ferrule cert embed both.der
  complains "certificate 1: the certificate is not well-formed"
  [[ -z $output ]]
}
