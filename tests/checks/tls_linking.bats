#!/usr/bin/env bats
# A firmware links only the versions, roles and suites that it lists. Each part is seen in one program
# and missed in another, so no pattern is dead.
load ../support/common
load arm

setup_file() { "$FERRULE_ROOT/run" build stm32f437; }

declare -gA parts=(
  [1.2]='::v12::|tls12_prf|Tls12Prf|Records12|format_12'
  [1.3]='::v13::|KeySchedule|[hH]kdf|State13|format_13|::(send|read|write)_ack'
  [streams]='StreamChannel|Record(Reader|Writer)'
  [datagrams]='Datagram(Channel|Reader|Writer)|Retransmitter|Reassembly|Flight'
  [client]='ClientHandshake'
  [server]='ServerHandshake|ClientHello::parse'
  [gcm]='[gG]cm|[gG]hash'
  [ccm]='[cC]cm'
  [chacha20]='[cC]ha[cC]ha20|[pP]oly1305'
  [sha384]='sha512_compress|sha384'
  [x509]='pki::Certificate::|ChainVerifier|PublicKeyInfo::'
  [chains]='ChainVerifier'
  [ecc]='p256_|P256|25519|Ecd(sa|h)'
)
# What none of the programs lists.
never='weierstrass|ed25519::|MlKem|ml_kem|modexp|Rsa[A-Z]|SessionKeeper::|TicketSealer::seal'

# holds PROGRAM [FLAG...]: the parts that it links, in order. It must need no heap either.
holds() {
  local part found=()
  link_firmware stm32f437 "$@"
  "$FERRULE_ROOT/scripts/checks/no_runtime.sh" firmware.elf
  arm-none-eabi-nm --demangle firmware.elf | cut -c12- >names
  for part in $(printf '%s\n' "${!parts[@]}" | LC_ALL=C sort); do
    if grep -qE "${parts[$part]}" names; then found+=("$part"); fi
  done
  echo "${found[*]}"
  grep -E "$never" names || true
}

# expect PARTS PROGRAM [FLAG...]
expect() {
  run -0 holds "${@:2}"
  [ "$output" = "$1" ] || { printf 'expected: %s\nfound: %s\n' "$1" "$output" && false; }
}

@test "a TLS client holds one version, one AEAD, and no server or DTLS" {
  expect '1.3 chains client ecc gcm streams x509' tls_client.cpp
  expect '1.3 chacha20 chains client ecc streams x509' tls_client.cpp \
    -DSUITE=tls13_chacha20_poly1305_sha256
  expect '1.2 chains client ecc gcm sha384 streams x509' tls_client.cpp \
    -DVERSION=tls12_client -DSUITE=ecdhe_ecdsa_aes256_gcm_sha384
}

@test "a DTLS client with a pre-shared key holds one version, and no X.509, curve or TLS" {
  expect '1.2 ccm client datagrams' dtls_psk_client.cpp
  expect '1.3 ccm client datagrams' dtls_psk_client.cpp \
    -DVERSION=dtls13_client -DSUITE=tls13_aes128_ccm_sha256
}

@test "a server holds no client, and checks no chain unless it has a policy" {
  expect '1.3 ecc gcm server streams x509' tls_server.cpp
  expect '1.2 ecc gcm server streams x509' tls_server.cpp \
    -DVERSION=tls12_server -DSUITE=ecdhe_ecdsa_aes128_gcm_sha256
}

@test "firmware in C holds only what it lists too" {
  expect '1.3 chains client ecc gcm streams x509' c_client.c
  expect '1.2 chacha20 chains client ecc streams x509' c_client.c \
    -DVERSION=ferrule_tls12_client -DSUITE=ferrule_ecdhe_ecdsa_chacha20_poly1305_sha256
  expect '1.2 ccm client datagrams' c_dtls_psk_client.c
  expect '1.3 ecc gcm server streams x509' c_server.c
}

@test "C firmware holds no check, text or signing that it does not name" {
  local optional='add_pins|CrlSearch|name_constraints|ferrule::message\(|EcdsaSign<|Failure::describe' pattern
  arm-none-eabi-nm --demangle "$FERRULE_ROOT/build/stm32f437/libferrule.a" >all
  for pattern in ${optional//|/ }; do grep -qE "$pattern" all; done
  expect '1.3 chains client ecc gcm streams x509' c_client.c
  run -1 grep -E "$optional" names
  expect '1.3 ecc gcm server streams x509' c_server.c
  run -1 grep -E "$optional" names
  grep -q CallbackSigning names
}

@test "a connection that firmware_uses does not cover is refused by name" {
  "$FERRULE_ROOT/run" build host
  g++ -std=c++20 -I"$FERRULE_ROOT/include" "$BATS_TEST_DIRNAME/programs/only_datagrams.cpp" \
    "$FERRULE_ROOT/build/host/libferrule.a" -o program
  [ "$(./program | xargs)" = 'ok feature_trimmed' ]
}
