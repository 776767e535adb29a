#!/usr/bin/env bats
# K10: with the smallest work budget, no call of TLS or DTLS takes over 200,000 modelled cycles.
# FERRULE_SLOW_TESTS=1 adds the cases that take minutes.
# shellcheck disable=SC2154 # Set by run.
load partners

# make_chain NAME KEY_TYPE [OPTION...]: NAME.pem holds a leaf and its issuer, under NAME-root.pem.
make_chain() {
  local is_ca=(-addext basicConstraints=CA:TRUE)
  issue "$1-root" "${@:2}" "${is_ca[@]}"
  issue "$1-ca" "${@:2}" "${is_ca[@]}" -CA "$1-root.pem" -CAkey "$1-root.key"
  issue_server "$1" "$2" "$1-ca" "${@:3}"
  cat "$1-ca.pem" >>"$1.pem"
}

setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  make_chain p384 P-384 -sha384
  make_chain rsa4096 rsa:4096 -sha384
}

# holds_ceiling SETTING...: `chain=NAME` stands for that chain's three files.
holds_ceiling() {
  local setting options=() sides=8 longest
  for setting; do
    case "$setting" in
      chain=*) options+=(--set-file "$setting.pem" --set-file "key=${setting#*=}.key"
        --set-file "ca=${setting#*=}-root.pem") ;;
      version=*) options+=(--set "$setting") sides=2 ;;
      *) options+=(--set "$setting") ;;
    esac
  done
  run "$FERRULE_ROOT/run" board stm32f437 budget -- "${options[@]}"
  echo "$*: $output"
  ((status == 0))
  mapfile -t longest < <(sed -nE "s/.*'s calls +([0-9]+) cycles.*/\1/p" <<<"$output" | sort -rn)
  ((${#longest[@]} == sides && longest[0] <= 200000))
}

@test "each AEAD keeps to the ceiling with a pre-shared key, full records and key updates" {
  for suite in AES_128_GCM AES_256_GCM CHACHA20 AES_128_CCM; do holds_ceiling "suite=$suite"; done
  for version in 'TLS 1.2' 'DTLS 1.2'; do holds_ceiling suite=AES_256_CCM_8 "version=$version"; done
}

@test "P-384 keeps to the ceiling, with a chain from each side" {
  holds_ceiling suite=SHA384 group=secp384r1 chain=p384 mutual=yes
  contains "$output" "TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384, secp384r1"
}

@test "an RSA-4096 chain and X25519MLKEM768 keep to the ceiling" {
  for version in 'TLS 1.3' 'DTLS 1.3'; do
    holds_ceiling "version=$version" suite=SHA384 group=MLKEM chain=rsa4096
    contains "$output" "TLS_AES_256_GCM_SHA384, X25519MLKEM768, resumed"
  done
  holds_ceiling 'version=TLS 1.2' suite=SHA384 chain=rsa4096
}

@test "every key and group keeps to the ceiling, against a peer with a budget and without" {
  [[ -n ${FERRULE_SLOW_TESTS-} ]] || skip "it takes minutes; set FERRULE_SLOW_TESTS=1"
  make_chain p256 P-256
  make_chain p521 P-521 -sha512
  make_chain ed25519 ed25519
  for pair in p256:secp256r1 p384:secp384r1 p521:secp521r1 rsa4096:x25519; do
    holds_ceiling suite=SHA384 "chain=${pair%:*}" "group=${pair#*:}" mutual=yes resume=no
  done
  holds_ceiling suite=SHA384 chain=ed25519 resume=no
  for version in 'TLS 1.3' 'DTLS 1.3'; do
    for suite in SHA384 AES_128_CCM CHACHA20; do
      holds_ceiling "version=$version" "suite=$suite" group=MLKEM chain=ed25519 mutual=yes resume=no
    done
  done
}

@test "the published scratch sizes hold a leaf of 3 KiB and two RSA-4096 issuers" {
  [[ -n ${FERRULE_SLOW_TESTS-} ]] || skip "it makes more RSA keys; set FERRULE_SLOW_TESTS=1"
  issue second rsa:4096 -addext basicConstraints=CA:TRUE -CA rsa4096-ca.pem -CAkey rsa4096-ca.key
  issue wide rsa:2048 -CA second.pem -CAkey second.key \
    -addext "subjectAltName=DNS:server.example$(printf ',DNS:host-number-%s.example.com' {1..80})"
  cat second.pem rsa4096-ca.pem >>wide.pem
  cp rsa4096-root.pem wide-root.pem
  holds_ceiling 'version=TLS 1.2' group=secp521r1 chain=wide mutual=yes
  holds_ceiling 'version=DTLS 1.3' group=MLKEM chain=wide mutual=yes
}
